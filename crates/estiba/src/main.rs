//! The `estiba` command.

fn main() -> std::process::ExitCode {
    estiba_cli::run()
}
