//! `estiba progress import`

use std::path::PathBuf;

use estiba_formats::Problem;
use estiba_formats::progress::{Change, Imported, LevelProgress};
use estiba_rules::msg;
use serde_json::json;

use crate::cli::args::Common;
use crate::cli::console::{Console, Exit};
use crate::cli::input::or_refuse;
use crate::level_file::{self, Access, LevelFile};
use crate::store::{LevelInfo, Store, StoreResult};

pub fn run(console: &mut Console, common: &Common, paths: &[PathBuf]) -> StoreResult<()> {
    let store = Store::open()?;
    let mut total = Imported::default();
    for named in paths {
        let files: Vec<PathBuf> = if named.is_dir() {
            level_file::files_in(named).collect()
        } else {
            vec![named.clone()]
        };
        let mut has_levels = false;
        for (done, path) in files.iter().enumerate() {
            console.progress(done, files.len(), || msg!("working.file", file = path.display()));
            let read = LevelFile::read(
                path,
                Access {
                    asks_in: (!named.is_dir()).then_some(console.language),
                    ..common.access(console.language)
                },
            );
            if named.is_dir() && read.as_ref().is_err_and(|refusal| refusal.is_other_content()) {
                continue;
            }
            has_levels = true;
            if let Some(file) = or_refuse(console, read) {
                import_file(console, common, &store, &file, &mut total)?;
            }
        }
        if !has_levels {
            console.fail(msg!("no-level.folder", path = named.display()));
        }
    }
    console.conclude(if total.refused > 0 { Exit::No } else { Exit::Yes });
    console.print_line(&total.summary());
    Ok(())
}

fn import_file(
    console: &mut Console,
    common: &Common,
    store: &Store,
    file: &LevelFile,
    total: &mut Imported,
) -> StoreResult<()> {
    let LevelFile { source, collection } = file;
    collection.problems.iter().for_each(|problem| console.report(Some(source), None, problem));
    for entry in &collection.entries {
        if entry.snapshots.is_empty() {
            // Reading may have stopped at a limit before it came to them.
            let limits = entry.problems.iter().filter(|problem| problem.is_limit());
            limits.for_each(|limit| console.report(Some(source), Some(entry.number), limit));
            continue;
        }
        let checked = entry.check(common.read_counts);
        let is_worth_saying = |(index, problem): &(usize, &Problem)| {
            problem.is_error() || *index >= entry.problems.len()
        };
        for (_, problem) in checked.problems.iter().enumerate().filter(is_worth_saying) {
            console.report(Some(source), Some(entry.number), problem);
        }
        let info = LevelInfo::new(&source.name, collection, entry, source.sealed_by.is_some());
        let (found, mut counts) = LevelProgress::of_entry(&info, entry, &checked);

        if let Some(found) = found {
            counts += store.apply(&found.level.clone(), Change::Import(found.into()))?;
        }
        *total += counts;
        let Imported { solutions, snapshots, known, refused } = counts;
        console.print_record(&json!({
            "file": source.name, "level": entry.number, "id": info.id, "title": entry.title,
            "solutions": solutions, "snapshots": snapshots, "known": known, "refused": refused,
        }));
    }
    Ok(())
}
