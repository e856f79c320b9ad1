//! `estiba completions` and `estiba man`

use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Output;
use super::command_line::Args;
use super::console::Console;
use super::output::succeeded;
use super::overwrite::Product;

pub fn completions(console: &mut Console, shell: Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "estiba", &mut script);
    console.print(&String::from_utf8_lossy(&script));
}

pub fn pages(console: &mut Console, folder: Option<&Path>, force: bool) -> Option<()> {
    let mut command = Args::command().disable_help_subcommand(true);
    let Some(folder) = folder else {
        console.print(&String::from_utf8_lossy(&page(&Man::new(command))));
        return Some(());
    };
    succeeded(console, folder, fs::create_dir_all(folder)).then_some(())?;
    command.build();
    let (mut pending, mut claims) = (vec![command], Vec::new());
    while let Some(command) = pending.pop() {
        pending.extend(command.get_subcommands().cloned());
        let manual = Man::new(command);
        let output = Output::to(&folder.join(manual.get_filename()), force);
        claims.push((output.claim(console, Product::ManualPage)?, page(&manual)));
    }
    claims.into_iter().all(|(mut claim, page)| claim.write(console, page)).then_some(())
}

fn page(manual: &Man) -> Vec<u8> {
    let mut page = Vec::new();
    manual.render(&mut page).expect("memory can be written");
    page
}
