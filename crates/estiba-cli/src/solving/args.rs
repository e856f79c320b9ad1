//! The command line of the solver.

use std::path::PathBuf;
use std::time::Duration;

use estiba_rules::boxes::Metric;

use crate::args::{Levels, Output};
use crate::selection::Shard;
use crate::values::{self, choice};

#[derive(clap::Args)]
pub struct Effort {
    /// Seconds for each level [default: 30, or no limit with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time: Option<Duration>,
    /// Positions to expand for each level
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Megabytes for the whole command
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    pub memory: u32,
    /// Threads for each level
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: u16,
    /// Levels to solve at the same time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: u16,
}

#[derive(clap::Args)]
pub struct Solve {
    /// Level files
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub levels: Levels,
    /// Find a solution with the fewest pushes or moves, and prove that it has
    #[arg(long, value_name = "SCORE", value_parser = choice(Metric::ALL.map(|m| (m.name(), m))))]
    pub optimal: Option<Metric>,
    #[command(flatten)]
    pub effort: Effort,
    /// Give the solution as it was found, instead of shortening it for a tenth of the work
    #[arg(long)]
    pub no_tidy: bool,
    /// Take only every Nth level, beginning with the Ith (from 1)
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub output: Output,
}
