//! The commands. Each turns its results into records, and the [`console`] prints them.

mod args;

mod authoring;
mod check;
mod command_line;
mod console;
mod convert;
mod copies;
mod diagnostic;
mod edited_file;
mod input;
mod interruption;
mod list;
mod local_page;
mod local_server;
mod manual;
mod new;
mod output;
mod overwrite;
mod play;
mod play_web;
mod progress;
mod publish;
mod record;
mod render;
mod sealing;
mod selection;
mod site;
mod solving;
mod static_site;
mod table;
mod values;
mod verify;

use std::process::ExitCode;

use estiba_store::settings::Settings;

use command_line::{Args, Command};
use console::Console;

pub fn run() -> ExitCode {
    let Args { mut common, play, command } = Args::from_command_line();
    let language = common.lang.unwrap_or_else(|| Settings::load().0.language());
    let mut console = Console::new(language, common.json);
    if let Err(message) = common.settle() {
        console.fail(message);
        return console.finish();
    }
    match &command.unwrap_or(Command::Play(play)) {
        Command::Play(args) if args.web => {
            play_web::run(&mut console, &common, args).unwrap_or_default()
        }
        Command::Publish(args) => publish::run(&mut console, &common, args).unwrap_or_default(),
        Command::Render(args) => render::run(&mut console, &common, args).unwrap_or_default(),
        Command::Play(args) => play::run(&mut console, &common, args),
        Command::List(args) => list::run(&mut console, &common, args),
        Command::Check(args) => check::run(&mut console, &common, args),
        Command::Verify(args) => verify::run(&mut console, &common, args),
        Command::Convert(args) => convert::run(&mut console, &common, args).unwrap_or_default(),
        Command::Solving(command) => solving::run(&mut console, &common, command),
        Command::Authoring(command) => authoring::run(&mut console, &common, command),
        Command::Site(command) => site::run(&mut console, &common, command).unwrap_or_default(),
        Command::Progress { action, all } => {
            progress::run(&mut console, &common, action.as_ref(), *all)
        }
        Command::New { name, force } => {
            new::run(&mut console, name, force.force).unwrap_or_default()
        }
        Command::Seal(args) => sealing::seal(&mut console, &common, args).unwrap_or_default(),
        Command::Unseal(args) => sealing::unseal(&mut console, &common, args).unwrap_or_default(),
        Command::Key { action } => sealing::key(&mut console, action.as_ref()).unwrap_or_default(),
        Command::Completions { shell } => manual::completions(&mut console, *shell),
        Command::Man { output, force } => {
            manual::pages(&mut console, output.as_deref(), force.force).unwrap_or_default()
        }
    }
    console.finish()
}
