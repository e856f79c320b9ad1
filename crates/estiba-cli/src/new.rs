//! `estiba new`

use std::path::{Path, PathBuf};

use estiba_game::NEW_WORLD;
use estiba_rules::msg;
use estiba_system::printable::printable;

use super::args::Output;
use super::console::Console;
use super::overwrite::Product;

const ENDING: &str = "world";

pub fn run(console: &mut Console, name: &Path, force: bool) -> Option<()> {
    let has_ending = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING));
    let path: PathBuf = if has_ending { name.into() } else { name.with_added_extension(ENDING) };
    let title = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    let text = NEW_WORLD.replacen("title: My game", &format!("title: {title}"), 1);
    Output::to(&path, force)
        .claim(console, Product::Bytes(text.as_bytes()))?
        .write(console, &text)
        .then_some(())?;
    console.print_line(&msg!("summary.new", path = path.display()));
    Some(())
}
