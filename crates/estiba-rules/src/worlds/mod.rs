//! The rule set of tile worlds.
//!
//! A [`Map`] is what an author draws, with its [`Legend`] and [`Settings`]. Validation makes it a
//! [`World`]. A seed places what was asked for by number, which gives a [`Stage`], and each input
//! then takes a [`State`] one tick on.
//!
//! Everything here uses integers and our own random numbers, so a [`Run`] replays the same on every
//! platform. A change to any outcome needs a new [`RULES_VERSION`], with the old rules kept.

mod enemies;
mod flaw;
mod identity;
mod layout;
mod legend;
mod looks;
mod map;
mod reach;
mod run;
mod stage;
mod state;
mod tick;
mod world;

pub use flaw::Flaw;
pub use legend::{Kind, Legend, Manner, Speed, Terrain, Thing};
pub use looks::{Colour, Looks, Sprite};
pub use map::{Goal, Map, Pace, Settings, Start};
pub use run::{Run, RunReplay, Terms, WinningRun};
pub use stage::Stage;
pub use state::{Ending, Sight, State};
pub use tick::{Event, Referee};
pub use world::{Validation, World};

/// The version of these rules, which every stored run names.
pub const RULES_VERSION: u32 = 1;

/// The seed of any game that is given none.
pub const DEFAULT_SEED: u64 = 1;
