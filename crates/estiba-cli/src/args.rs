//! The options that commands share, and those of the smaller commands.

use std::path::PathBuf;

use clap::Subcommand;
use estiba_formats::{Counts, Format, ReadOptions, Spelling};
use estiba_game::{Keymap, Language};
use estiba_rules::Message;
use estiba_rules::worlds::DEFAULT_SEED;
use estiba_system::level_file::Access;

use super::selection::Selection;
use super::values::{self, choice};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Print one JSON object a line instead of a table
    #[arg(long, global = true)]
    pub json: bool,
    /// Read files in this encoding, such as windows-1252 or gbk, instead of detecting it
    #[arg(long, global = true, value_name = "NAME")]
    encoding: Option<String>,
    /// Read boards in other symbols, such as wall=X,box=*,player=& (also floor, goal, box-on-goal
    /// and player-on-goal)
    #[arg(long, global = true, value_name = "NAME=SYMBOL,...")]
    symbols: Vec<String>,
    #[arg(skip)]
    pub options: ReadOptions,
    /// The language of messages, instead of the locale's
    #[arg(long, global = true, value_parser = choice(Language::ALL.map(|l| (l.code(), l))))]
    pub lang: Option<Language>,
    /// Where the counts in moves stand (3r or r3), instead of letting the board decide
    #[arg(long, global = true, value_name = "WHERE", value_parser = choice(values::COUNTS))]
    pub read_counts: Option<Counts>,
    /// How to write moves: rrr, 3r or r3
    #[arg(long, global = true, value_name = "WHERE", default_value = "none", value_parser = choice(values::SPELLINGS))]
    pub write_counts: Spelling,
    /// The seed that places things in worlds, and steers their wanderers [default: 1]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

impl Common {
    /// Reads the options whose mistakes are told in the user's language.
    pub fn settle(&mut self) -> Result<(), Message> {
        self.options = ReadOptions {
            encoding: self.encoding.clone(),
            symbols: self.symbols.join(",").parse()?,
        };
        Ok(())
    }

    pub fn access(&self, language: Language) -> Access<'_> {
        Access { options: Some(&self.options), asks_in: Some(language) }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }
}

#[derive(clap::Args)]
pub struct Play {
    /// Level files or folders of them, which are remembered
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The level to begin with
    #[arg(long, value_name = "N")]
    pub level: Option<Selection>,
    /// The letters that move; the arrow keys always do
    #[arg(long, value_parser = choice(Keymap::ALL.map(|k| (k.name(), k))))]
    pub keys: Option<Keymap>,
    /// Play in the browser, with the same progress
    #[arg(long, conflicts_with = "keys")]
    pub web: bool,
    /// With --web: the port on this computer [default: a free one]
    #[arg(long, value_name = "N", requires = "web")]
    pub port: Option<u16>,
    /// With --web: only print the address
    #[arg(long, requires = "web")]
    pub no_open: bool,
}

#[derive(clap::Args)]
pub struct Levels {
    /// Only these levels, such as 3 or 1,5-9
    #[arg(long, value_name = "LEVELS")]
    pub level: Option<Selection>,
}

#[derive(clap::Args)]
pub struct Beside {
    /// A SOK file, or one solution a line: "N: moves", or bare and in level order
    #[arg(long, value_name = "FILE")]
    pub solutions: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Replace an existing file even if something in it would be lost
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct Force {
    /// Replace an existing file even if something in it would be lost
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct List {
    /// Level files
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub levels: Levels,
}

#[derive(clap::Args)]
pub struct Verify {
    /// A level file
    pub file: PathBuf,
    #[command(flatten)]
    pub levels: Levels,
    /// The moves to replay, in LURD
    #[arg(long, value_name = "TEXT", conflicts_with = "solutions")]
    pub moves: Option<String>,
    #[command(flatten)]
    pub beside: Beside,
}

#[derive(clap::Args)]
pub struct Convert {
    /// A level file
    pub file: PathBuf,
    /// The format to write [default: by the ending of OUT, or else sok or world]
    #[arg(long, value_name = "FORMAT", value_parser = choice(Format::NAMED))]
    pub to: Option<Format>,
    #[command(flatten)]
    pub levels: Levels,
    #[command(flatten)]
    pub beside: Beside,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Subcommand)]
pub enum Progress {
    /// Write all of your progress, pasted sets and drafts to one file
    Backup(Output),
    /// Add a backup, or every solution and saved game that replays in another program's files
    Import {
        /// Backups, SOK files, or folders of them
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Write solutions and saved games as SOK, for other programs
    Export(Output),
}

#[derive(clap::Args)]
pub struct Seal {
    /// A level file
    pub file: PathBuf,
    /// The pack to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Also lock the pack with a passphrase, which is asked for or taken from ESTIBA_PASSPHRASE
    #[arg(long)]
    pub passphrase: bool,
    /// Keep the stored solutions in the pack
    #[arg(long, alias = "with-solutions")]
    pub keep_solutions: bool,
    /// Keep the e-mail address that is inside the set
    #[arg(long)]
    pub show_email: bool,
    #[command(flatten)]
    pub force: Force,
}

#[derive(clap::Args)]
pub struct Unseal {
    /// A sealed pack
    pub file: PathBuf,
    /// The level file to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub force: Force,
}

#[derive(Subcommand)]
pub enum Key {
    /// Copy the key to a new file, to keep safe or to take to another computer
    Export {
        /// The file to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// Sign with an exported key from now on
    Import {
        /// An exported key
        file: PathBuf,
        /// Set aside the key that is there already
        #[arg(long)]
        force: bool,
    },
}
