//! Sokoban in the middle layer.

mod advice;
mod controls;
mod game;
mod keeping;
mod notation;
mod recordings;
mod records;
mod report;
mod rules;
mod saved;
mod scene;
mod searches;

pub use advice::{Answer, Grade, Purpose};
pub use game::{BoxGame, Event, Win};
pub use recordings::{Recording, RecordingKind};
pub use records::Records;
pub use report::secondary_scores;
pub use rules::BoxRules;
pub use saved::SavedGame;
pub use scene::{Look, Mark, describe_tile};
