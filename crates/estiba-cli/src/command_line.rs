//! The whole command line. Help, the manual page and completions all come from here.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use super::args::{Common, Convert, Force, Key, List, Play, Progress, Seal, Unseal, Verify};
use super::check::Check;
use super::publish::Publish;
use super::render::Render;
use super::{authoring, site, solving};

const DETAILS: &str = "\
Files are recognised by their content, and - is standard input.

Exit status: 0 for yes; 1 for a negative answer (an invalid level, a wrong solution, a level not \
solved); 2 if the job could not be done.

Environment: ESTIBA_HOME replaces the folders for progress and settings. ESTIBA_PASSPHRASE \
replaces the prompt for a passphrase. ESTIBA_ADMIN_TOKEN is the token of a site's owner. NO_COLOR \
turns colour off.";

/// A workbench for Sokoban and tile games: play, check, convert, solve, seal and publish their levels
#[derive(Parser)]
#[command(name = "estiba", version, after_long_help = DETAILS, max_term_width = 100)]
pub struct Args {
    #[command(flatten)]
    pub play: Play,
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub command: Option<Command>,
}

impl Args {
    pub fn from_command_line() -> Self {
        let args = Self::parse();
        if args.command.is_some()
            && (args.play.level.is_some() || args.play.keys.is_some() || args.play.web)
        {
            Self::command()
                .error(
                    ErrorKind::ArgumentConflict,
                    "--level, --keys and --web go after the command",
                )
                .exit();
        }
        args
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in the terminal (the default), or in the browser
    Play(Play),
    /// List the levels of files, valid or not
    List(List),
    /// Validate levels and replay their solutions
    Check(Check),
    /// Replay moves on a level, or all the solutions and saved games of a file
    Verify(Verify),
    /// Rewrite a file in another format
    Convert(Convert),
    #[command(flatten)]
    Solving(solving::Command),
    #[command(flatten)]
    Authoring(authoring::Command),
    /// Make a page or a static site on which anyone can play the levels
    Publish(Publish),
    /// Draw a level as PNG or SVG, or a solution as an animated GIF
    Render(Render),
    /// List the levels you have solved, or back up, import or export your progress
    Progress {
        /// Also list the levels that were won only with hints or by the solver
        #[arg(long)]
        all: bool,
        #[command(subcommand)]
        action: Option<Progress>,
    },
    /// Write NAME.world, a commented maze game to start from
    New {
        name: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// Encrypt and sign a level file, so that anyone can play it and nobody can change it unnoticed
    Seal(Seal),
    /// Get the level file back out of a pack that you sealed
    Unseal(Unseal),
    /// Show, export or import the key that signs your packs
    Key {
        #[command(subcommand)]
        action: Option<Key>,
    },
    #[command(flatten)]
    Site(site::Command),
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Print the manual page
    Man {
        /// Write it to this folder, with a page for each command
        #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        output: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
}
