//! The arguments that say which levels, and which moves, a command reads.

use std::path::PathBuf;

use super::selection::LevelSelection;

#[derive(clap::Args)]
pub struct LevelFiles {
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[arg(long, value_name = "LEVELS")]
    pub level: Option<LevelSelection>,
}

#[derive(clap::Args)]
pub struct FileAndMoves {
    pub file: PathBuf,
    #[arg(long, value_name = "LEVELS")]
    pub level: Option<LevelSelection>,
    #[arg(long, value_name = "TEXT", conflicts_with = "solutions")]
    pub moves: Option<String>,
    #[arg(long, value_name = "FILE")]
    pub solutions: Option<PathBuf>,
}
