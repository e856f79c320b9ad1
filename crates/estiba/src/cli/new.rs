//! `estiba new`

use std::io;
use std::path::{Path, PathBuf};

use estiba_game::NEW_WORLD;
use estiba_rules::msg;

use super::console::Console;
use super::output::succeeded;
use crate::output_file;
use crate::printable::printable;

const ENDING: &str = "world";

pub fn run(console: &mut Console, name: &Path) {
    let has_ending = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING));
    let path: PathBuf = if has_ending { name.into() } else { name.with_added_extension(ENDING) };
    let title = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    match output_file::write_new(
        &path,
        NEW_WORLD.replacen("title: My game", &format!("title: {title}"), 1).as_bytes(),
    ) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            console.fail(msg!("output.exists", path = path.display()))
        }
        written => {
            if succeeded(console, &path, written) {
                console.print_line(&msg!("summary.new", path = path.display()));
            }
        }
    }
}
