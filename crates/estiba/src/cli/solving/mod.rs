//! The commands that run the solver.

mod args;
mod batch;
mod bench;
mod earlier;
mod optimize;
mod solve;
mod solved_file;

pub use args::{Command, Effort};
pub use batch::{Batch, News};

use super::args::Common;
use super::console::Console;

pub fn run(console: &mut Console, common: &Common, command: &Command) {
    match command {
        Command::Solve(args) => solve::run(console, common, args),
        Command::Optimize(args) => optimize::run(console, common, args).unwrap_or_default(),
        Command::Bench => bench::run(console),
    }
}
