//! The commands that run the solver.

mod args;
mod batch;
mod bench;
mod earlier;
mod optimize;
mod solve;
mod solved_file;
mod solved_set;

pub use args::Effort;
pub use batch::{Batch, News};

use super::args::Common;
use super::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find solutions, or prove that there are none
    Solve(args::Solve),
    /// Shorten solutions
    Optimize(optimize::Optimize),
    /// Solve a fixed set of levels, and print the speed and the node count
    Bench,
}

pub fn run(console: &mut Console, common: &Common, command: &Command) {
    match command {
        Command::Solve(args) => solve::run(console, common, args),
        Command::Optimize(args) => optimize::run(console, common, args).unwrap_or_default(),
        Command::Bench => bench::run(console),
    }
}
