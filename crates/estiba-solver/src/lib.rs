//! Searches for solutions. They touch no clock or thread: the caller hands out work, a slice at a
//! time, and decides when to stop.

mod best_first;
mod bitboard;
mod corral;
mod distances;
mod frontier;
mod matching;
mod nodes;
mod portfolio;
mod reach;
mod search;
mod terrain;
mod worlds;

pub use portfolio::Solver;
pub use search::{Limit, Limits, Outcome, Search};
pub use worlds::WorldSolver;

pub mod analysis;
mod floor_graph;
mod generator;
mod optimizer;

pub use generator::{Generated, Generator, Recipe};
pub use optimizer::Optimizer;
