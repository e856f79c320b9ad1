//! Searches for solutions. They touch no clock or thread: the caller hands out work, a slice at a
//! time, and decides when to stop.

pub mod analysis;
mod astar;
mod board;
mod deadlock;
mod features;
mod floor_graph;
mod frontier;
mod generator;
mod hashing;
mod optimizer;
mod portfolio;
mod search;
mod team;
mod terrain;
mod turns;
mod worlds;

pub use generator::{Generated, Generator, Recipe};
pub use optimizer::{BothScores, Optimizer};
pub use portfolio::Solver;
pub use search::{Bug, Limit, Limits, Outcome, Search};
pub use worlds::WorldSolver;
