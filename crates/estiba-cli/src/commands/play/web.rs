//! `estiba play --web`

use std::path::{Path, PathBuf};

use estiba_publish::PublishedSet;
use estiba_rules::msg;
use estiba_system::level_file::{self, Access, LevelFile};

use super::args::PlayArgs;
use crate::files::input::or_fail;
use crate::local_server::page::LocalPage;
use crate::options::global::GlobalOptions;
use crate::printing::console::Console;

pub fn run(console: &mut Console, global: &GlobalOptions, args: &PlayArgs) -> Option<()> {
    let files = files(console, global, args)?;
    let built_in = || estiba_formats::parse(estiba_game::BUILT_IN_SETS[0].1).ok();
    let entries = files.first().map(|(_, file)| file.collection.clone()).or_else(built_in)?.entries;
    if let Some(Err(message)) = args.level.as_ref().map(|level| level.check(&entries)) {
        console.fail(message);
        return None;
    }
    let sets = files.into_iter().map(|(path, file)| served(&path, file));
    let (page, mut fragment) = (LocalPage::new(global, sets.collect()), String::new());
    let level = args.level.as_ref().and_then(|it| entries.iter().find(|e| it.contains(e.number)));
    if level.is_some() || !args.files.is_empty() {
        fragment = format!("#set={}", page.content.sets[0].key);
        fragment.extend(level.map(|entry| format!("&level={}", entry.number)));
    }
    page.serve(console, args.port, args.no_open, &fragment)
}

/// `None` if files were named and none of them can be read.
fn files(
    console: &mut Console,
    global: &GlobalOptions,
    args: &PlayArgs,
) -> Option<Vec<(PathBuf, LevelFile)>> {
    let (mut files, access) = (Vec::new(), global.file_access(console.language));
    for path in &args.files {
        let before = files.len();
        if path.is_dir() {
            let access = Access { asks_in: None, ..access };
            let read = |path: PathBuf| Some((path.clone(), LevelFile::read(&path, access).ok()?));
            files.extend(level_file::files_in(path).filter_map(read));
            if files.len() == before {
                console.fail(msg!("no-level.folder", path = path.display()));
            }
        } else {
            files.extend(
                or_fail(console, LevelFile::read(path, access)).map(|it| (path.clone(), it)),
            );
        }
    }
    (args.files.is_empty() || !files.is_empty()).then_some(files)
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
