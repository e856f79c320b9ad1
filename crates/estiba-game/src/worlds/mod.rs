//! Tile worlds in the middle layer.

mod controls;
mod describe;
mod game;
mod keeping;
mod report;
mod route;
mod rules;
mod scene;

pub use describe::describe_symbol;
pub use game::{Event, WorldGame};
pub use rules::WorldRules;
pub use scene::{Layer, Scene, View};
