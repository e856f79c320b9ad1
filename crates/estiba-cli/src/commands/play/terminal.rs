//! `estiba play`: everything that should be said before the screen is taken over, and after.

use std::io::{self, IsTerminal};

use estiba_formats::Problem;
use estiba_rules::msg;
use estiba_system::level_file::LevelFile;
use estiba_terminal::{Launch, built_in_sets, set_of_file, sets_at};

use super::args::PlayArgs;
use crate::files::input::or_fail;
use crate::options::global::GlobalOptions;
use crate::printing::console::{Console, Exit};

pub fn run(console: &mut Console, global: &GlobalOptions, args: &PlayArgs) {
    let options = &global.read_options;
    let mut sets = Vec::new();
    for path in &args.files {
        if path.is_dir() {
            let before = sets.len();
            sets.extend(sets_at(path, path, options));
            if sets.len() == before {
                console.fail(msg!("no-level.folder", path = path.display()));
            }
        } else if let Some(file) =
            or_fail(console, LevelFile::read(path, global.file_access(console.language)))
        {
            if sets.is_empty() && !is_playable(console, &file, args) {
                return;
            }
            file.collection
                .problems
                .iter()
                .for_each(|problem| console.report(Some(&file.source), None, problem));
            sets.push(set_of_file(path, path, options, file));
        }
    }
    if sets.is_empty() && !args.files.is_empty() {
        return;
    }
    let built_in = Vec::from_iter(built_in_sets());
    let entries = sets.first().unwrap_or(&built_in[0]).entries();
    if let Some(Err(message)) = args.level.as_ref().map(|level| level.check(entries)) {
        return console.fail(message);
    }
    if !io::stdout().is_terminal() {
        return console.fail(msg!("play.no-terminal"));
    }
    let level = args
        .level
        .as_ref()
        .and_then(|level| entries.iter().position(|entry| level.contains(entry.number)));
    let shows_list = level.is_none() && args.files.first().is_some_and(|first| first.is_dir());
    let launch = Launch {
        seed: global.seed(),
        sets,
        level,
        shows_list,
        keymap: args.keys,
        language: global.lang,
    };
    match estiba_terminal::play(launch) {
        Ok(warnings) => warnings.into_iter().for_each(|warning| console.warn(warning)),
        Err(message) => console.fail(message),
    }
}

/// Whether any of the levels asked for can be played. If none can, shows why.
fn is_playable(console: &mut Console, file: &LevelFile, args: &PlayArgs) -> bool {
    let entries = file.collection.entries.iter();
    let wanted: Vec<_> = entries
        .filter(|entry| args.level.as_ref().is_none_or(|level| level.contains(entry.number)))
        .collect();
    if wanted.is_empty()
        || args.level.is_none() && args.files.len() > 1
        || wanted.iter().any(|entry| !entry.problems.iter().any(Problem::is_error))
    {
        return true;
    }
    file.collection
        .problems
        .iter()
        .for_each(|problem| console.report(Some(&file.source), None, problem));
    for entry in wanted {
        entry
            .problems
            .iter()
            .for_each(|problem| console.report(Some(&file.source), Some(entry.number), problem));
    }
    console.raise_exit(Exit::No);
    false
}
