//! `estiba play`: everything that should be said before the screen is taken over, and after.

use std::io::{self, IsTerminal};

use estiba_formats::Entry;
use estiba_rules::{Message, msg};
use estiba_system::level_file::LevelFile;
use estiba_terminal::{Launch, built_in_sets, set_of_file, sets_at};

use super::args::PlayArgs;
use crate::options::global::GlobalOptions;
use crate::printing::console::Console;

pub fn run(console: &mut Console, global: &GlobalOptions, args: &PlayArgs) -> Result<(), Message> {
    let (options, access) = (&global.read_options, global.file_access(console.language));
    let mut sets = Vec::new();
    for path in &args.files {
        if path.is_dir() {
            let before = sets.len();
            sets.extend(sets_at(path, path, options));
            if sets.len() == before {
                console.fail(msg!("no-level.folder", path = path.display()));
            }
        } else if let Some(file) = console.or_fail(LevelFile::read(path, access)) {
            console.report_all(&file.source, None, &file.collection.problems);
            if sets.is_empty() && !is_playable(console, &file, args) {
                return Ok(());
            }
            sets.push(set_of_file(path, path, options, file));
        }
    }
    if sets.is_empty() && !args.files.is_empty() {
        return Ok(());
    }
    let built_in = Vec::from_iter(built_in_sets());
    let level = args.first_level(sets.first().unwrap_or(&built_in[0]).entries())?;
    if !io::stdout().is_terminal() {
        return Err(msg!("play.no-terminal"));
    }
    let shows_list = level.is_none() && args.files.first().is_some_and(|first| first.is_dir());
    let (seed, language) = (global.seed(), global.lang);
    let launch = Launch { seed, sets, level, shows_list, keymap: args.keys, language };
    estiba_terminal::play(launch)?.into_iter().for_each(|warning| console.warn(warning));
    Ok(())
}

/// Whether any of the levels asked for can be played. If none can, shows why.
fn is_playable(console: &mut Console, file: &LevelFile, args: &PlayArgs) -> bool {
    let is_wanted = |entry: &&Entry| args.level.as_ref().is_none_or(|it| it.contains(entry.number));
    let wanted: Vec<_> = file.collection.entries.iter().filter(is_wanted).collect();
    if wanted.is_empty()
        || args.level.is_none() && args.files.len() > 1
        || wanted.iter().any(|entry| !entry.has_errors())
    {
        return true;
    }
    for entry in wanted {
        console.report_all(&file.source, Some(entry.number), &entry.problems);
    }
    console.answer(false);
    false
}
