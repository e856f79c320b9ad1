//! `estiba verify` replays moves on their levels.

mod boxes;
mod replay_result;
mod worlds;

use std::path::PathBuf;

use estiba_formats::{MovesError, Place, Problem, Snapshot};
use estiba_rules::msg;
use estiba_system::level_file::Source;
use serde_json::json;

use crate::files::input::Input;
use crate::options::global::GlobalOptions;
use crate::options::selection::LevelSelection;
use crate::printing::console::{Console, Exit};
use crate::printing::record;
use crate::printing::table::{Column, Table};

/// Takes the place of a file name in a problem with the moves of the command line.
const MOVES_OPTION: &str = "--moves";

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelSelection>,
    #[arg(long, value_name = "TEXT", conflicts_with = "solutions")]
    moves: Option<String>,
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) {
    let solutions = args.solutions.as_deref();
    let Some(input) = Input::read(console, global, &args.file, args.level.as_ref(), solutions)
    else {
        return;
    };
    let entries = &input.collection.entries;
    let given = args.moves.clone().map(|moves| Snapshot::new(None, moves));
    if given.is_some() && args.level.is_none() && entries.len() > 1 {
        return console.fail(msg!("verify.which-level", count = entries.len()));
    }
    let is_wanted = |snapshot: &&Snapshot| {
        if solutions.is_some() { snapshot.beside } else { !snapshot.is_reverse() }
    };
    let mut table = table(console, &input);
    let (mut count, mut solved, mut without_moves) = (0, 0, 0);
    for (done, entry) in entries.iter().enumerate() {
        console.progress(done, entries.len(), || msg!("working.file", file = input.source.name));
        let snapshots: Vec<&Snapshot> = given.as_ref().map_or_else(
            || entry.snapshots.iter().filter(is_wanted).collect(),
            |given| vec![given],
        );
        without_moves += usize::from(snapshots.is_empty());
        if !snapshots.is_empty() || entry.problems.iter().any(Problem::is_limit) {
            input.report_errors(console, entry);
        }
        let (level, world) =
            if snapshots.is_empty() { (None, None) } else { (entry.level(), entry.world()) };
        for snapshot in snapshots {
            let mut result = match entry.map {
                Some(_) => worlds::replay(global, entry, world.as_ref(), snapshot),
                None => boxes::replay(global, level.as_ref(), snapshot),
            };
            let unreadable = given.as_ref().zip(result.unreadable.as_ref());
            let unreadable = unreadable
                .map(|(given, error)| report_unreadable_moves(console, &given.moves, error));
            let problem = result.problem.take().filter(|_| given.is_none());
            problem.iter().for_each(|problem| input.report(console, entry, problem));
            count += 1;
            solved += usize::from(result.verdict.0 == "solved");
            if console.json {
                let fields = record::merged([
                    json!({ "name": snapshot.name(), "verdict": result.verdict.0 }),
                    result.fields,
                ]);
                let problems: Vec<Problem> =
                    entry.problems.iter().cloned().chain(problem).collect();
                let mut record = record::of_level(console, &input, entry, fields, &problems);
                let listed = record["problems"].as_array_mut().into_iter().zip(unreadable);
                listed.for_each(|(listed, it)| {
                    listed.push(record::of_problem(console, MOVES_OPTION, &it))
                });
                console.print_record(&record);
            } else if unreadable.is_none() {
                let cells = result.cells(console, entry, snapshot);
                table.print(console, &cells);
            }
        }
        if console.is_stdout_closed() {
            return;
        }
    }
    console.raise_exit(if solved == count && !input.is_damaged() { Exit::Yes } else { Exit::No });
    if count == 0 {
        console.fail_with(Some(&input.source), &Problem::error(msg!("verify.nothing")));
    } else if solutions.is_some() && without_moves > 0 {
        console.warn(msg!("verify.without", count = without_moves));
    }
    if count > 1 {
        console.print_line(&msg!("summary.verify", count = count, solved = solved));
    }
}

fn report_unreadable_moves(console: &mut Console, moves: &str, error: &MovesError) -> Problem {
    let place = Place { line: 1, column: moves[..error.offset].chars().count() as u32 + 1 };
    let problem = Problem::error(error.message.clone()).at(place);
    console.fail_with(Some(&Source::new(MOVES_OPTION, moves.replace(['\n', '\r'], " "))), &problem);
    problem
}

fn table(console: &Console, input: &Input) -> Table {
    let snapshots = input.collection.entries.iter().flat_map(|entry| &entry.snapshots);
    let columns = [
        Column::Number(msg!("heading.level"), 4),
        Column::fitting(msg!("heading.name"), snapshots.filter_map(Snapshot::name)),
        Column::Text(msg!("heading.verdict"), 12),
        Column::Number(msg!("heading.moves"), 5),
        Column::Number(msg!("heading.pushes"), 5),
        Column::Text(msg!("heading.secondary"), 16),
        Column::Text(msg!("heading.details"), 0),
    ];
    Table::new(console, Some(&input.caption(console)), &columns)
}
