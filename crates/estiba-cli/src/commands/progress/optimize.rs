//! `estiba progress optimize` shortens the player's records, and stores the results beside them.

use std::collections::HashMap;
use std::time::Duration;

use estiba_formats::Entry;
use estiba_formats::progress::{Change, LevelProgress, Origin, PlayerSolution};
use estiba_game::controller::Update;
use estiba_rules::boxes::{Draft, Level, Metric, Scores, Solution};
use estiba_rules::{Direction, Message, msg};
use estiba_store::dates;
use estiba_store::progress::Store;
use serde_json::json;

use super::list::set_of;
use crate::options::values;
use crate::printing::console::Console;
use crate::printing::table::{Column, Table};
use crate::solving::batch::{Batch, BatchEvent, CoreOptions};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    time: Duration,
    #[command(flatten)]
    cores: CoreOptions,
}

/// The player's record by one score, and the shortest solution that it has led to.
struct Shortened {
    before: Scores,
    after: Solution,
    is_new: bool,
}

pub fn run(console: &mut Console, args: &Args) -> Result<(), Message> {
    let store = Store::open()?;
    let mut levels = store.all_progress()?;
    levels.retain(|progress| progress.best(Metric::Moves).is_some());
    let sealed = levels.extract_if(.., |progress| progress.level.board.is_empty()).count();
    if sealed > 0 {
        console.warn(msg!("progress.sealed", count = sealed));
    }
    let entry = |it: &LevelProgress| {
        Entry::new(it.level.number, Draft::from_symbols(&it.level.board).unwrap_or_default())
    };
    let entries = Vec::from_iter(levels.iter().map(entry));
    let by_id: HashMap<&str, _> = levels.iter().map(|it| (&it.level.id[..], it)).collect();
    // Each of the two scores gets half the time.
    let batch = Batch::timed(args.time / 2, &args.cores, entries.len());
    let work = |entry: &Entry| {
        let (level, progress) = (entry.level()?, by_id.get(entry.id().as_str())?);
        let [by_moves, by_pushes] = Metric::ALL.map(|it| shorten(&batch, &level, progress, it));
        Some([by_moves?, by_pushes?])
    };
    let columns = [
        Column::fitting(msg!("heading.set"), levels.iter().map(set_of)),
        Column::Number(msg!("heading.level"), 4),
        Column::Number(msg!("heading.moves"), 13),
        Column::Number(msg!("heading.pushes"), 11),
    ];
    let (mut table, mut shortened) = (Table::new(console, None, &columns), 0);
    batch.run(console, &Vec::from_iter(&entries), work, |console, event| match event {
        BatchEvent::Finished(index, Some(results)) => {
            for result in results.iter().filter(|result| result.is_new) {
                let win = PlayerSolution::new(&result.after, Origin::Optimized, &dates::now());
                let level = levels[index].level.clone().into();
                console.or_fail(store.update(Update::Level { level, change: Change::Win(win) }));
            }
        }
        BatchEvent::InOrder(index, Some(results)) => {
            shortened += usize::from(results.iter().any(|result| result.is_new));
            print(console, &mut table, &levels[index], &results);
        }
        BatchEvent::InOrder(index, None) => {
            console.fail(msg!("progress.damaged-board", id = levels[index].level.id))
        }
        _ => {}
    });
    console.print_line(&msg!("summary.shortened", count = levels.len(), shortened = shortened));
    Ok(())
}

/// It goes on from what an earlier run has made of the record.
fn shorten(
    batch: &Batch,
    level: &Level,
    progress: &LevelProgress,
    metric: Metric,
) -> Option<Shortened> {
    let record = progress.best(metric)?;
    let start = progress.shortened(metric).unwrap_or(record);
    let solution =
        level.replay(start.lurd.chars().filter_map(Direction::from_letter)).into_solution()?;
    let after = batch.optimize(level, &solution, metric)?.solution;
    let is_new = after.scores().rank(metric)[..2] < start.scores().rank(metric)[..2];
    Some(Shortened { before: record.scores(), after, is_new })
}

fn print(
    console: &mut Console,
    table: &mut Table,
    progress: &LevelProgress,
    results: &[Shortened; 2],
) {
    let (level, [by_moves, by_pushes]) = (&progress.level, results);
    let (before, after) = (
        [by_moves.before.moves, by_pushes.before.pushes],
        [by_moves.after.scores().moves, by_pushes.after.scores().pushes],
    );
    console.print_record(&json!({
        "file": level.file,
        "level": level.number,
        "id": level.id,
        "title": level.title,
        "moves": after[0],
        "pushes": after[1],
        "before": { "moves": before[0], "pushes": before[1] },
        "shortened": by_moves.is_new || by_pushes.is_new,
    }));
    if !console.json {
        let [moves, pushes] = [0, 1].map(|score| Table::change(before[score], after[score]));
        table.print(
            console,
            &[set_of(progress).to_owned(), level.number.to_string(), moves, pushes],
        );
    }
}
