//! The middle layer: history, selection, replay, keymaps, the scene to draw, and the messages.
//!
//! A face forwards input and elapsed time, draws what it is shown, and carries out the events: it
//! runs the searches and stores the records.

pub mod boxes;
mod camera;
mod catalogue;
mod history;
mod keymap;
mod orientation;
mod playback;
mod rule_set;
mod run;
pub mod worlds;

pub use camera::Camera;
pub use catalogue::Language;
pub use history::Stride;
pub use keymap::{Action, BINDINGS, Binding, Key, Keymap};
pub use orientation::Orientation;
pub use playback::Playback;
pub use rule_set::{Input, RuleSet, Status};
pub use run::Run;

/// The Sokoban levels that come with the program, as a SOK file.
pub const STARTER_SET: &str = include_str!("../levels/starter.sok");

/// The worlds that come with the program, each with a name that never changes.
pub const BUILT_IN_WORLDS: [(&str, &str); 2] = [
    ("night-watch", include_str!("../levels/night-watch.world")),
    ("gull-haven", include_str!("../levels/gull-haven.world")),
];

/// The commented game that an author starts from.
pub const NEW_WORLD: &str = include_str!("../levels/new.world");
