//! Sokoban in the middle layer.

mod advice;
mod controls;
mod game;
mod notation;
mod recordings;
mod records;
mod report;
mod rules;
mod scene;
mod searches;

pub use advice::{Answer, Grade, Purpose};
pub use game::{BoxGame, Event, SavedGame};
pub use recordings::{Origin, Recording};
pub use records::Records;
pub use report::secondary_scores;
pub use rules::BoxRules;
pub use scene::{Look, Mark, describe_tile};
