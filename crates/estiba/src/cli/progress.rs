//! `estiba progress`

use std::path::PathBuf;

use estiba_formats::{Counts, Format, Problem, Script};
use estiba_rules::boxes::Metric;
use estiba_rules::msg;
use serde_json::json;

use super::args::{Common, Output, Progress};
use super::console::{Console, Exit};
use super::input::or_refuse;
use super::table::{Column, Table};

use crate::level_file::{self, Access, LevelFile};
use crate::store::{LevelInfo, Store, StoreResult};
use estiba_formats::progress::{Change, Imported, LevelProgress};

pub fn run(console: &mut Console, common: &Common, action: Option<&Progress>) {
    let done = match action {
        None => list(console, common),
        Some(Progress::Export(output)) => export(console, common, output),
        Some(Progress::Import { files }) => import(console, common, files),
    };
    if let Err(error) = done {
        console.fail(error.message());
    }
}

fn list(console: &mut Console, common: &Common) -> StoreResult<()> {
    let store = Store::open_to_read()?;
    let levels = store.all_progress()?;
    let set_of =
        |level: &'_ LevelInfo| level.collection.clone().unwrap_or_else(|| level.file.clone());
    let sets: Vec<String> = levels.iter().map(|progress| set_of(&progress.level)).collect();
    let columns = [
        Column::fitting(msg!("heading.set"), sets.iter().map(String::as_str)),
        Column::Number(msg!("heading.level"), 4),
        Column::fitting(
            msg!("heading.title"),
            levels.iter().filter_map(|progress| progress.level.title.as_deref()),
        ),
        Column::Number(msg!("heading.best-moves"), 9),
        Column::Number(msg!("heading.best-pushes"), 9),
        Column::Number(msg!("heading.solutions"), 3),
    ];
    let (mut table, mut count) = (Table::new(console, None, &columns), 0);
    let spell = |lurd: &str| {
        Script::parse(lurd, Counts::Before).ok().map(|script| script.spell(common.write_counts))
    };
    for (LevelProgress { level, solutions: by_moves, run, .. }, set) in levels.iter().zip(sets) {
        if let Some(kept) = run {
            count += 1;
            if console.json {
                console.print_record(&json!({
                    "file": level.file, "level": level.number, "id": level.id, "title": level.title, "collection": level.collection,
                    "moves": kept.moves, "pushes": 0, "lurd": kept.run.rsplit(' ').next(), "run": kept.run, "points": kept.points,
                }));
            } else {
                let title = level.title.clone().unwrap_or_default();
                table.print(
                    console,
                    &[
                        set,
                        level.number.to_string(),
                        title,
                        kept.moves.to_string(),
                        String::new(),
                        "1".to_owned(),
                    ],
                );
            }
            continue;
        }
        let by_pushes = by_moves.iter().min_by_key(|kept| kept.scores().rank(Metric::Pushes));
        let (Some(fewest_moves), Some(fewest_pushes)) = (by_moves.first(), by_pushes) else {
            continue;
        };
        count += 1;
        if console.json {
            console.print_record(&json!({
                "file": level.file,
                "level": level.number,
                "id": level.id,
                "title": level.title,
                "collection": level.collection,
                "moves": fewest_moves.moves,
                "pushes": fewest_moves.pushes,
                "lurd": spell(&fewest_moves.lurd),
                "best_pushes": { "moves": fewest_pushes.moves, "pushes": fewest_pushes.pushes, "lurd": spell(&fewest_pushes.lurd) },
                "solutions": by_moves.len(),
            }));
        } else {
            let [moves, pushes] =
                [fewest_moves, fewest_pushes].map(|best| format!("{}/{}", best.moves, best.pushes));
            let title = level.title.clone().unwrap_or_default();
            table.print(
                console,
                &[set, level.number.to_string(), title, moves, pushes, by_moves.len().to_string()],
            );
        }
    }
    console.print_line(&msg!("summary.progress", count = count));
    list_high_scores(console, &store)
}

fn list_high_scores(console: &mut Console, store: &Store) -> StoreResult<()> {
    for game in store.games()? {
        let scores = store.high_scores(&game.id)?;
        if console.json {
            let scores: Vec<_> = scores
                .iter()
                .map(|high| json!({ "score": high.score, "reached": high.level, "won": high.won }))
                .collect();
            console.print_record(
                &json!({ "game": game.id, "title": game.title, "high_scores": scores }),
            );
        }
        let scores: Vec<String> = scores.iter().map(|high| high.score.to_string()).collect();
        console.print_line(&msg!(
            "summary.high-scores",
            game = game.title,
            scores = scores.join(", ")
        ));
    }
    Ok(())
}

fn export(console: &mut Console, common: &Common, output: &Output) -> StoreResult<()> {
    if output.is_allowed(console, []) {
        let (collection, left_out) = Store::open_to_read()?.export()?;
        if left_out > 0 {
            console.warn(msg!("progress.left-out", count = left_out));
        }
        if collection.entries.is_empty() {
            // Writing nothing over an earlier export would destroy it.
            console.warn(msg!("progress.empty"));
            return Ok(());
        }
        let written = estiba_formats::write(&collection, Format::Sok, common.write_counts);
        if output.write(console, &written.text) && output.path().is_some() {
            console.print_line(&msg!("summary.export", count = collection.entries.len()));
        }
    }
    Ok(())
}

fn import(console: &mut Console, common: &Common, paths: &[PathBuf]) -> StoreResult<()> {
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
    for entry in collection.entries.iter().filter(|entry| !entry.snapshots.is_empty()) {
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
