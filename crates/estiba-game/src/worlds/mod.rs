//! Playing a tile world.

mod controls;
mod describe;
mod game;
mod resume;
mod route;
mod rules;
mod saved;
mod squares;
mod status;

pub use describe::describe_symbol;
pub use game::{Event, WorldGame};
pub use rules::WorldRules;
pub use squares::{Appearance, WorldSquare, WorldSquares};
