//! `estiba progress`

mod backup;
mod export;
mod import;
mod list;

use super::args::{Common, Progress};
use super::console::Console;

pub fn run(console: &mut Console, common: &Common, action: Option<&Progress>, all: bool) {
    let done = match action {
        None => list::run(console, common, all),
        Some(Progress::Backup(output)) => backup::run(console, output),
        Some(Progress::Export(output)) => export::run(console, common, output),
        Some(Progress::Import { files }) => import::run(console, common, files),
    };
    if let Err(message) = done {
        console.fail(message);
    }
}
