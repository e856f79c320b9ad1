//! `estiba progress` and its subcommands, which work on the player's stored progress.

mod backup;
mod export;
mod import;
mod list;

use std::path::PathBuf;

use estiba_rules::Message;

use crate::files::output::Output;
use crate::options::global::GlobalOptions;
use crate::printing::console::Console;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    all: bool,
    #[command(subcommand)]
    command: Option<ProgressCommand>,
}

#[derive(clap::Subcommand)]
enum ProgressCommand {
    Backup(Output),
    Import {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    Export(Output),
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) -> Result<(), Message> {
    match &args.command {
        None => list::run(console, global, args.all),
        Some(ProgressCommand::Backup(output)) => backup::run(console, output),
        Some(ProgressCommand::Export(output)) => export::run(console, global, output),
        Some(ProgressCommand::Import { files }) => import::run(console, global, files),
    }
}
