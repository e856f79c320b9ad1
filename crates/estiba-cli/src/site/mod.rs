//! The commands of the community site: running it, submitting to it, and looking after it.

mod admin;
mod args;
mod backup;
mod client;
mod serve;
mod submit;

use std::env;

use estiba_rules::{Message, msg};

pub use args::Command;

use super::args::Common;
use super::console::Console;

pub fn run(console: &mut Console, common: &Common, command: &Command) -> Option<()> {
    let outcome = match command {
        Command::Serve(args) => serve::run(console, common, args),
        Command::Submit(args) => return submit::run(console, common, args),
        Command::Admin(args) => admin::run(console, args),
        Command::Backup(args) => backup::run(console, args),
        Command::Restore(args) => backup::restore(console, args),
    };
    outcome.map_err(|message| console.fail(message)).ok()
}

fn admin_token() -> Result<Option<String>, Message> {
    let token = env::var_os("ESTIBA_ADMIN_TOKEN").unwrap_or_default();
    match token.to_string_lossy().trim() {
        "" => Ok(None),
        token if token.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
            Ok(Some(token.to_owned()))
        }
        _ => Err(msg!("site.odd-token")),
    }
}
