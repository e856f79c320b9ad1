//! What an author wants to know of a level besides whether it can be solved.

mod difficulty;
mod duplicates;
mod shape;
mod usage;

pub use difficulty::Difficulty;
pub use duplicates::{Likeness, NEAR_COPY, Twins};
pub use shape::Shape;
pub use usage::{Usage, redundant_walls};
