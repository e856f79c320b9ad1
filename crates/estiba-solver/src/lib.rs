//! Searches for solutions. They touch no clock or thread: the caller hands out work, a slice at a
//! time, and decides when to stop.

mod astar;
mod board;
mod deadlock;
mod features;
mod frontier;
mod portfolio;
mod search;
mod team;
mod terrain;
mod turns;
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
