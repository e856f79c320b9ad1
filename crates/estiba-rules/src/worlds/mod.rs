//! The rule set of tile worlds.
//!
//! A [`Map`] is what an author draws, with its [`Legend`] and [`Settings`]. Validation makes it a
//! [`World`]. A seed places what was asked for by number, which gives a [`SeededWorld`], and each input
//! then takes a [`State`] one tick on.
//!
//! Everything here uses integers and our own random numbers, so a [`Run`] replays the same on every
//! platform. A change to any outcome needs a new [`RULES_VERSION`], with the old rules kept.

mod enemy_kinds;
mod enemy_moves;
mod identity;
mod layout;
mod looks;
mod map;
mod reachability;
mod run;
mod seeded_world;
mod simulator;
mod state;
mod tile_effects;
mod tile_kinds;
mod world;

pub use enemy_kinds::{Movement, Speed};
pub use looks::{Colour, Looks, Sprite};
pub use map::{Goal, Map, Pace, Settings, Start};
pub use run::{Run, RunReplay, Terms, WinningRun};
pub use seeded_world::SeededWorld;
pub use simulator::Simulator;
pub use state::{Ending, SquareContents, State};
pub use tile_effects::Event;
pub use tile_kinds::{Legend, Terrain, Thing, TileKind};
pub use world::{Validation, World};

/// The version of these rules, which every stored run names.
pub const RULES_VERSION: u32 = 1;

/// The seed of any game that is given none.
pub const DEFAULT_SEED: u64 = 1;
