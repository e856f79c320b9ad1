//! Tile worlds in the middle layer.

mod game;
mod rules;
mod scene;

pub use game::{Event, HighScore, Phase, WorldGame};
pub use rules::WorldRules;
pub use scene::{Layer, Scene, View};
