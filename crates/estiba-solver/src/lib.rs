//! Searches for solutions. They touch no clock or thread: the caller hands out work, a slice at a
//! time, and decides when to stop.
//!
//! [`Solver`] runs the `optimal` searches for a shortest solution. For any solution it runs the
//! `portfolio`, on the whole level and on the parts that the `division` cuts out of it.

pub mod analysis;
mod any_solution;
mod bit_level;
mod board;
mod context;
mod deadlock;
mod distance_table;
mod division;
mod features;
mod fewest_moves;
mod frontier;
mod generator;
mod hashing;
mod head_start;
mod optimal;
mod optimizer;
mod oracle;
mod portfolio;
mod reduced_level;
mod round_robin;
mod search;
mod short_solutions;
mod solver;
#[cfg(test)]
mod soundness_tests;
mod steps_from;
mod tree;
mod widths;
mod world_solver;

pub use generator::{GeneratedLevel, Generator, GeneratorOptions, RoomFiller, fast_level};
pub use optimizer::{Optimizer, OptimizerPair};
pub use oracle::{Allowance, GoalDistances, NoAnswer};
pub use search::{Bug, GoesOn, Limit, Limits, Outcome, Search};
pub use solver::{MOST_THREADS, Solver};
pub use world_solver::WorldSolver;
