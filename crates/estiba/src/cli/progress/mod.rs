//! `estiba progress`

mod export;
mod import;
mod list;

use super::args::{Common, Progress};
use super::console::Console;

pub fn run(console: &mut Console, common: &Common, action: Option<&Progress>) {
    let done = match action {
        None => list::run(console, common),
        Some(Progress::Export(output)) => export::run(console, common, output),
        Some(Progress::Import { files }) => import::run(console, common, files),
    };
    if let Err(error) = done {
        console.fail(error.message());
    }
}
