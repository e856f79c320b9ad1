//! The commands for making and improving levels.

mod duplicates;
mod edit;
mod generate;

use super::args::Common;
use super::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Draw and arrange levels in the browser, and save them to a file
    Edit(edit::Edit),
    /// Make new levels, each with a solution
    Generate(generate::Generate),
    /// Find levels that are the same, or nearly, however they are turned or decorated
    Duplicates(duplicates::Duplicates),
}

pub fn run(console: &mut Console, common: &Common, command: &Command) {
    match command {
        Command::Edit(args) => edit::run(console, common, args).unwrap_or_default(),
        Command::Generate(args) => generate::run(console, common, args),
        Command::Duplicates(args) => duplicates::run(console, common, args),
    }
}
