//! The `estiba` command.

mod cli;
mod home;
mod level_file;
mod output_file;
mod printable;
mod searching;
mod settings;
mod store;
mod tui;

fn main() -> std::process::ExitCode {
    cli::run()
}
