//! The middle layer: history, selection, replay, keymaps, the scene to draw, and the messages.
//!
//! A face forwards input and elapsed time, draws what it is shown, and carries out the events: it
//! runs the searches and stores the records.

mod attempt;
pub mod boxes;
mod camera;
mod help;
mod history;
mod keymap;
mod language;
mod orientation;
pub mod picture;
mod playback;
mod report;
mod rule_set;
mod stored;
pub mod worlds;

pub use attempt::Attempt;
pub use camera::Camera;
pub use history::Stride;
pub use keymap::{Action, BINDINGS, Binding, Key, Keymap};
pub use language::Language;
pub use orientation::Orientation;
pub use playback::Playback;
pub use report::{Fact, Headline, Tone};
pub use rule_set::{Input, RuleSet, Status};

/// The sets that come with the program, each with a name that never changes.
pub const BUILT_IN_SETS: [(&str, &str); 3] = [
    ("starter", include_str!("../levels/starter.sok")),
    ("night-watch", include_str!("../levels/night-watch.world")),
    ("gull-haven", include_str!("../levels/gull-haven.world")),
];

/// The commented game that an author starts from.
pub const NEW_WORLD: &str = include_str!("../levels/new.world");
