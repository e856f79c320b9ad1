//! `estiba progress` alone: the solved levels, and the high scores of games.

use estiba_formats::progress::{KeptSolution, LevelProgress};
use estiba_formats::{Counts, Script, Spelling, inputs_in, seed_in};
use estiba_rules::boxes::Metric;
use estiba_rules::msg;
use serde_json::{Value, json};

use crate::cli::args::Common;
use crate::cli::console::Console;
use crate::cli::record;
use crate::cli::table::{Column, Table};
use crate::store::{Store, StoreResult};

pub fn run(console: &mut Console, common: &Common) -> StoreResult<()> {
    let store = Store::open_to_read()?;
    let mut levels = store.all_progress()?;
    levels.retain(LevelProgress::is_solved);
    let titles = levels.iter().filter_map(|progress| progress.level.title.as_deref());
    let columns = [
        Column::fitting(msg!("heading.set"), levels.iter().map(set_of)),
        Column::Number(msg!("heading.level"), 4),
        Column::fitting(msg!("heading.title"), titles),
        Column::Number(msg!("heading.best-moves"), 9),
        Column::Number(msg!("heading.best-pushes"), 9),
        Column::Number(msg!("heading.solutions"), 3),
    ];
    let mut table = Table::new(console, None, &columns);
    for progress in &levels {
        match console.json {
            true => console.print_record(&fields(progress, common.write_counts)),
            false => table.print(console, &cells(progress)),
        }
    }
    console.print_line(&msg!("summary.progress", count = levels.len()));
    list_high_scores(console, &store)
}

fn set_of(progress: &LevelProgress) -> &str {
    progress.level.collection.as_ref().unwrap_or(&progress.level.file)
}

fn wins_of(progress: &LevelProgress) -> usize {
    progress.solutions.len() + usize::from(progress.run.is_some())
}

fn fields(progress: &LevelProgress, spelling: Spelling) -> Value {
    let of_solution = |kept: &KeptSolution| {
        let script = Script::parse(&kept.lurd, Counts::Before).ok();
        json!({ "moves": kept.moves, "pushes": kept.pushes, "lurd": script.map(|it| it.spell(spelling)) })
    };
    let of_run = progress.run.as_ref().map(|kept| {
        json!({
            "moves": kept.moves,
            "pushes": 0,
            "lurd": inputs_in(&kept.run),
            "seed": seed_in(&kept.run),
            "run": kept.run,
            "points": kept.points,
        })
    });
    let [by_moves, by_pushes] = Metric::ALL.map(|metric| progress.best(metric).map(of_solution));
    let level = &progress.level;
    record::merged([
        json!({
            "file": level.file,
            "level": level.number,
            "id": level.id,
            "title": level.title,
            "collection": level.collection,
        }),
        of_run.or(by_moves).unwrap_or_default(),
        json!({ "by_pushes": by_pushes, "solutions": wins_of(progress) }),
    ])
}

fn cells(progress: &LevelProgress) -> [String; 6] {
    let [by_moves, by_pushes] = Metric::ALL
        .map(|metric| progress.best(metric).map(|best| format!("{}/{}", best.moves, best.pushes)));
    let ticks = progress.run.as_ref().map(|kept| kept.moves.to_string());
    [
        set_of(progress).to_owned(),
        progress.level.number.to_string(),
        progress.level.title.clone().unwrap_or_default(),
        by_moves.or(ticks).unwrap_or_default(),
        by_pushes.unwrap_or_default(),
        wins_of(progress).to_string(),
    ]
}

fn list_high_scores(console: &mut Console, store: &Store) -> StoreResult<()> {
    for game in store.games()? {
        let highs = store.high_scores(&game.id)?;
        let records = highs
            .iter()
            .map(|high| json!({ "score": high.score, "reached": high.level, "won": high.won }));
        let records: Vec<Value> = records.collect();
        console
            .print_record(&json!({ "game": game.id, "title": game.title, "high_scores": records }));
        let scores: Vec<String> = highs.iter().map(|high| high.score.to_string()).collect();
        console.print_line(&msg!(
            "summary.high-scores",
            game = game.title,
            scores = scores.join(", ")
        ));
    }
    Ok(())
}
