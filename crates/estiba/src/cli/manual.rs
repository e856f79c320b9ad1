//! `estiba completions` and `estiba man`

use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::command_line::Args;
use super::console::Console;
use super::output::succeeded;

pub fn completions(console: &mut Console, shell: Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "estiba", &mut script);
    console.print(&String::from_utf8_lossy(&script));
}

pub fn pages(console: &mut Console, folder: Option<&Path>) {
    let command = Args::command().disable_help_subcommand(true);
    if let Some(folder) = folder {
        let written =
            fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder));
        succeeded(console, folder, written);
        return;
    }
    let mut page = Vec::new();
    if succeeded(console, Path::new("-"), clap_mangen::Man::new(command).render(&mut page)) {
        console.print(&String::from_utf8_lossy(&page));
    }
}
