//! Sokoban in the middle layer.

mod advice;
mod game;
mod records;
mod rules;
mod scene;

pub use advice::{Answer, Purpose};
pub use game::{BoxGame, Event, SavedGame};
pub use records::Records;
pub use rules::BoxRules;
pub use scene::{Look, Mark};
