//! `estiba play --web` serves the levels to the player in a browser.

use std::path::{Path, PathBuf};

use estiba_publish::PublishedSet;
use estiba_rules::{Message, msg};
use estiba_system::level_file::{self, Access, LevelFile};

use super::args::PlayArgs;
use crate::local_server::page::LocalPage;
use crate::options::global::GlobalOptions;
use crate::printing::console::Console;

pub fn run(console: &mut Console, global: &GlobalOptions, args: &PlayArgs) -> Result<(), Message> {
    let (mut files, access) = (Vec::new(), global.file_access(console.language));
    for path in &args.files {
        if path.is_dir() {
            let (before, access) = (files.len(), Access { asks_in: None, ..access });
            let read = |path: PathBuf| Some((path.clone(), LevelFile::read(&path, access).ok()?));
            files.extend(level_file::files_in(path).filter_map(read));
            if files.len() == before {
                console.fail(msg!("no-level.folder", path = path.display()));
            }
        } else if let Some(file) = console.or_fail(LevelFile::read(path, access)) {
            files.push((path.clone(), file));
        }
    }
    let entries = match files.first() {
        Some((_, file)) => &file.collection.entries,
        None if !args.files.is_empty() => return Ok(()),
        None => &estiba_formats::parse(estiba_game::BUILT_IN_SETS[0].1).unwrap_or_default().entries,
    };
    let level = args.first_level(entries)?.map(|index| entries[index].number);
    let sets = files.into_iter().map(|(path, file)| served(&path, file));
    let (page, mut fragment) = (LocalPage::new(global, sets.collect()), String::new());
    if level.is_some() || !args.files.is_empty() {
        fragment = format!("#set={}", page.content.sets[0].key);
        fragment.extend(level.map(|number| format!("&level={number}")));
    }
    page.serve(console, args.port, args.no_open, &fragment)
}

/// The file as it is, with its solutions and its faults.
fn served(path: &Path, LevelFile { source, .. }: LevelFile) -> PublishedSet {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let set = match source.sealed_by {
        Some(_) => PublishedSet::of_pack(&name, &source.pack),
        None => PublishedSet::of_text(&name, source.text),
    };
    PublishedSet { file: level_file::full_name(path), ..set }
}
