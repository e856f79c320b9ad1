//! The arguments of `estiba play`, which `estiba` takes without a command too.

use std::path::PathBuf;

use estiba_game::Keymap;

use crate::options::selection::LevelSelection;
use crate::options::values::choice;

#[derive(clap::Args)]
pub struct PlayArgs {
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[arg(long, value_name = "N")]
    pub level: Option<LevelSelection>,
    #[arg(long, value_parser = choice(Keymap::ALL.map(|k| (k.name(), k))))]
    pub keys: Option<Keymap>,
    #[arg(long, conflicts_with = "keys")]
    pub web: bool,
    #[arg(long, value_name = "N", requires = "web")]
    pub port: Option<u16>,
    #[arg(long, requires = "web")]
    pub no_open: bool,
}
