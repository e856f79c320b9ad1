//! `estiba play --web`

use std::fs;
use std::path::{Path, PathBuf};

use estiba_publish::{Content, PublishedSet, site};
use estiba_rules::msg;
use serde_json::json;

use super::args::{Common, Play};
use super::console::Console;
use super::input::or_refuse;
use crate::level_file::{self, Access, LevelFile};
use crate::store::Store;
use crate::web::LocalServer;

pub fn run(console: &mut Console, common: &Common, args: &Play) -> Option<()> {
    let mut content = Content {
        title: "Estiba".to_owned(),
        lang: common.lang.map(|language| language.code().to_owned()),
        seed: common.seed.map(|seed| seed.to_string()),
        is_local: true,
        ..Content::default()
    };
    let mut first_set = None;
    for (path, file) in files(console, common, args)? {
        first_set = first_set.or(Some(file.collection.clone()));
        content.add(served(&path, file));
    }
    for (name, text) in estiba_game::BUILT_IN_SETS {
        first_set = first_set.or_else(|| estiba_formats::parse(text).ok());
        let file = Some(format!("({name})"));
        content.add(PublishedSet { file, ..PublishedSet::of_text(name, text.to_owned()) });
    }
    let entries = first_set?.entries;
    if let Some(number) = args.level.as_ref().and_then(|level| level.missing_from(&entries)) {
        console.fail(msg!("no-such-level", number = number, last = entries.last()?.number));
        return None;
    }
    let store = Store::open().or_else(|error| {
        console.warn(error.message());
        Store::temporary()
    });
    let store = store.map_err(|error| console.fail(error.message())).ok()?;
    let server = LocalServer::bind(args.port.unwrap_or(0));
    let server = server.map_err(|error| console.fail(msg!("web.failed", cause = error))).ok()?;

    let mut address = server.address();
    let level = args.level.as_ref().and_then(|it| entries.iter().find(|e| it.contains(e.number)));
    if level.is_some() || !args.files.is_empty() {
        address += &format!("#set={}", content.sets[0].key);
        address.extend(level.map(|entry| format!("&level={}", entry.number)));
    }
    if console.json {
        console.print_record(&json!({ "url": address }));
    }
    console.print_line(&msg!("web.listening", address = address));

    if !args.no_open && open::that_detached(&address).is_err() {
        console.warn(msg!("web.not-opened"));
    }
    let served = server.serve(site::page(&content, false), store);
    served.map_err(|error| console.fail(msg!("web.failed", cause = error))).ok()
}

/// `None` if files were named and none of them can be read.
fn files(console: &mut Console, common: &Common, args: &Play) -> Option<Vec<(PathBuf, LevelFile)>> {
    let (mut files, access) = (Vec::new(), common.access(console.language));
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
                or_refuse(console, LevelFile::read(path, access)).map(|it| (path.clone(), it)),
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
    let file =
        fs::canonicalize(path).ok().and_then(|full| full.into_os_string().into_string().ok());
    PublishedSet { file, ..set }
}
