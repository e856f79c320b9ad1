//! The `estiba` command.

mod author_key;
mod backup;
mod cli;
mod clock;
mod drafts;
mod edited_file;
mod home;
mod level_file;
mod output_file;
mod passphrase;
mod printable;
mod searching;
mod settings;
mod store;
mod tui;
mod web;

fn main() -> std::process::ExitCode {
    cli::run()
}
