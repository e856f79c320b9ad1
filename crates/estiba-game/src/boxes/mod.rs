//! Sokoban in the middle layer.

mod controls;
mod game;
mod hints;
mod keeping;
mod notation;
mod recordings;
mod records;
mod report;
mod rules;
mod saved;
mod scene;
mod searches;

pub use game::{BoxGame, Event, Win};
pub use hints::{Grade, Purpose};
pub use recordings::{Recording, RecordingKind};
pub use records::Records;
pub use rules::BoxRules;
pub use saved::SavedGame;
pub use scene::{Look, Mark, describe_tile};
