//! `estiba verify`

mod boxes;
mod replayed;
mod worlds;

use estiba_formats::{MovesError, Place, Problem, Snapshot};
use estiba_rules::msg;
use estiba_system::level_file::Source;
use serde_json::json;

use super::args::{Common, Verify};
use super::console::{Console, Exit};
use super::input::Input;
use super::record;
use super::table::{Column, Table};

/// Stands for the file of moves from the command line.
const GIVEN: &str = "--moves";

pub fn run(console: &mut Console, common: &Common, args: &Verify) {
    let solutions = args.beside.solutions.as_deref();
    let Some(input) = Input::read(console, common, &args.file, &args.levels, solutions) else {
        return;
    };
    let entries = &input.collection.entries;
    let given = args.moves.clone().map(|moves| Snapshot::new(None, moves));
    if given.is_some() && args.levels.level.is_none() && entries.len() > 1 {
        return console.fail(msg!("verify.which-level", count = entries.len()));
    }
    let is_wanted = |snapshot: &&Snapshot| {
        if solutions.is_some() { snapshot.beside } else { !snapshot.is_reverse() }
    };
    let mut table = table(console, &input);
    let (mut count, mut solved, mut without) = (0, 0, 0);
    for (done, entry) in entries.iter().enumerate() {
        console.progress(done, entries.len(), || msg!("working.file", file = input.source.name));
        let snapshots: Vec<&Snapshot> = given.as_ref().map_or_else(
            || entry.snapshots.iter().filter(is_wanted).collect(),
            |given| vec![given],
        );
        without += usize::from(snapshots.is_empty());
        if !snapshots.is_empty() || entry.problems.iter().any(Problem::is_limit) {
            input.report_errors(console, entry);
        }
        let (level, world) =
            if snapshots.is_empty() { (None, None) } else { (entry.level(), entry.world()) };
        for snapshot in snapshots {
            let mut replayed = match entry.map {
                Some(_) => worlds::replay(common, entry, world.as_ref(), snapshot),
                None => boxes::replay(common, level.as_ref(), snapshot),
            };
            let unreadable = given.as_ref().zip(replayed.unreadable.as_ref());
            let unreadable =
                unreadable.map(|(given, error)| refuse_given(console, &given.moves, error));
            let problem = replayed.problem.take().filter(|_| given.is_none());
            problem.iter().for_each(|problem| input.report(console, entry, problem));
            count += 1;
            solved += usize::from(replayed.verdict.0 == "solved");
            if console.json {
                let fields = record::merged([
                    json!({ "name": snapshot.name(), "verdict": replayed.verdict.0 }),
                    replayed.fields,
                ]);
                let problems: Vec<Problem> =
                    entry.problems.iter().cloned().chain(problem).collect();
                let mut record = record::of_level(console, &input, entry, fields, &problems);
                let listed = record["problems"].as_array_mut().into_iter().zip(unreadable);
                listed
                    .for_each(|(listed, it)| listed.push(record::of_problem(console, GIVEN, &it)));
                console.print_record(&record);
            } else if unreadable.is_none() {
                let cells = replayed.cells(console, entry, snapshot);
                table.print(console, &cells);
            }
        }
        if console.is_closed() {
            return;
        }
    }
    console.conclude(if solved == count && !input.is_damaged() { Exit::Yes } else { Exit::No });
    if count == 0 {
        console.refuse(Some(&input.source), &Problem::error(msg!("verify.nothing")));
    } else if solutions.is_some() && without > 0 {
        console.warn(msg!("verify.without", count = without));
    }
    if count > 1 {
        console.print_line(&msg!("summary.verify", count = count, solved = solved));
    }
}

fn refuse_given(console: &mut Console, moves: &str, error: &MovesError) -> Problem {
    let place = Place { line: 1, column: moves[..error.offset].chars().count() as u32 + 1 };
    let problem = Problem::error(error.message.clone()).at(place);
    console.refuse(Some(&Source::new(GIVEN, moves.replace(['\n', '\r'], " "))), &problem);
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
