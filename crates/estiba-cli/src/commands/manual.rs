//! `estiba completions` and `estiba man` describe the command line to a shell and to `man`.

use std::fs;
use std::path::PathBuf;

use clap::{Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use estiba_rules::Message;

use crate::files::output::{Output, check_io};
use crate::files::overwrite::NewContent;
use crate::help::translation::translate;
use crate::printing::console::Console;

#[derive(clap::Args)]
pub struct ManArgs {
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: Option<PathBuf>,
    #[arg(long)]
    force: bool,
}

pub fn completions(console: &mut Console, command: Command, shell: Shell) {
    let mut command = translate(command, console.language);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "estiba", &mut script);
    console.print(&String::from_utf8_lossy(&script));
}

pub fn pages(console: &mut Console, command: Command, args: &ManArgs) -> Result<(), Message> {
    let command = translate(command.disable_help_subcommand(true), console.language);
    let Some(folder) = &args.output else {
        console.print(&String::from_utf8_lossy(&page(&Man::new(command))));
        return Ok(());
    };
    check_io(folder, fs::create_dir_all(folder))?;
    let (mut pending, mut permits) = (vec![command], Vec::new());
    while let Some(command) = pending.pop() {
        pending.extend(command.get_subcommands().cloned());
        let manual = Man::new(command);
        let output = Output::to(&folder.join(manual.get_filename()), args.force);
        permits.push((output.permit(console, NewContent::ManualPage)?, page(&manual)));
    }
    permits.into_iter().try_for_each(|(mut permit, page)| permit.write(console, page))
}

fn page(manual: &Man) -> Vec<u8> {
    let mut page = Vec::new();
    manual.render(&mut page).expect("memory can be written");
    page
}
