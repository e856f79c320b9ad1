//! What an author wants to know of a level besides whether it can be solved.

mod difficulty;
mod likeness;
mod shape;
mod usage;

pub use difficulty::Difficulty;
pub use likeness::{Likeness, NEAR_COPY, Twins};
pub use shape::Shape;
pub use usage::{Usage, redundant_walls};
