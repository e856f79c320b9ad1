//! `estiba optimize` shortens solutions.

use std::time::Duration;

use estiba_api::{Optimized, Win};
use estiba_formats::{Entry, MoveSequence, Problem, Reading, Snapshot};
use estiba_rules::boxes::{Metric, Scores, Solution};
use estiba_rules::msg;
use serde_json::json;

use crate::failure::Failure;
use crate::files::input::Input;
use crate::files::inputs::{Inputs, Request};
use crate::files::output::Output;
use crate::options::global::GlobalOptions;
use crate::options::inputs::FilesAndMoves;
use crate::options::values::{self, choice};
use crate::printing::console::Console;
use crate::printing::record;
use crate::printing::table::{Column, LevelTables, Table};
use crate::solving::batch::{Batch, CoreOptions};
use crate::solving::notes::optimizer_notes;
use crate::solving::previous_results::PreviousResults;
use crate::solving::results_file::ResultsFile;
use crate::solving::results_set::NewMoves;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: FilesAndMoves,
    #[arg(long = "for", value_name = "SCORE", default_value = "pushes", value_parser = choice(Metric::ALL.map(|m| (m.name(), m))))]
    metric: Metric,
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    time: Duration,
    #[command(flatten)]
    cores: CoreOptions,
    #[command(flatten)]
    output: Output,
}

struct Shortened {
    before: Scores,
    after: Solution,
    nodes: u64,
    elapsed: Duration,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) -> Result<(), Failure> {
    let FilesAndMoves { levels, moves, solutions } = &args.input;
    args.output.check_writable()?;
    let (solutions, output) = (solutions.as_deref(), Some(&args.output));
    let all = Inputs::read(console, global, Request { solutions, output, ..levels.into() })?;
    let (inputs, mut levels) = (&all.files, all.levels());
    let Some(first) = inputs.first() else { return Ok(()) };
    // In a folder, a set without solutions is no failure.
    let has_work = |input: &Input| {
        let has_moves = input.collection.entries.iter().any(has_moves);
        !input.collection.is_world() && (input.is_named || has_moves || moves.is_some())
    };
    let has_work = Vec::from_iter(inputs.iter().map(has_work));
    levels.retain(|&(file, _)| has_work[file]);
    let entries: Vec<&Entry> = levels.iter().map(|&(_, entry)| entry).collect();
    let refusal = match moves {
        _ if inputs.iter().all(|it| it.collection.is_world()) => Some(msg!("optimize.world")),
        Some(_) if entries.len() > 1 => Some(msg!("verify.which-level", count = entries.len())),
        None if !entries.iter().copied().any(has_moves) => Some(msg!("optimize.nothing")),
        _ => None,
    };
    if let Some(message) = refusal {
        return Err(if inputs.len() > 1 {
            message.into()
        } else {
            Failure::in_file(&first.source, message)
        });
    }
    let previous = PreviousResults::read(&args.output, inputs, all.lacks_files);
    let results = ResultsFile::open(console, global, &args.output, inputs, &previous, &entries)?;
    drop(previous);

    let batch = Batch::timed(args.time, &args.cores, entries.len());
    let work = |entry: &Entry| {
        let (solution, problems) = starting_solution(entry, global, args);
        let shorten = |(level, solution): (_, Solution)| {
            let Optimized { solution: after, nodes, elapsed, .. } =
                batch.optimize(&level, &solution, args.metric)?;
            Some(Shortened { before: solution.scores(), after, nodes, elapsed })
        };
        (entry.level().zip(solution).and_then(shorten), problems)
    };
    let moves_of = |(found, _): &(Option<Shortened>, Vec<Problem>)| {
        Some(NewMoves::Win(Win::Boxes(found.as_ref()?.after.clone()), optimizer_notes()))
    };
    let prints_records = !args.output.names_stdout();
    let mut tables = LevelTables::new(console, inputs, all.is_mixed(), |_| columns());
    let mut totals = [0; 2];
    batch.run_into(
        console,
        &entries,
        results,
        work,
        moves_of,
        |console, index, (found, problems)| {
            let (file, entry) = levels[index];
            let input = &inputs[file];
            console.answer(found.is_some() && !input.is_damaged());
            if let Some(Shortened { before, after, .. }) = &found {
                totals[0] += before.rank(args.metric)[0];
                totals[1] += after.scores().rank(args.metric)[0];
            }
            if prints_records && console.json {
                let fields = fields(entry, found.as_ref(), global);
                console.print_record(&record::of_level(console, input, entry, fields, &problems));
            } else if prints_records {
                let cells = cells(console, found.as_ref(), global, entries.len() == 1);
                tables.print(console, file, entry, &cells);
            }
            input.report_errors(console, entry, &problems);
        },
    );
    if prints_records && entries.len() > 1 {
        let [before, after] = totals;
        console.print_line(&match args.metric {
            Metric::Moves => msg!("summary.fewer-moves", before = before, after = after),
            _ => msg!("summary.fewer-pushes", before = before, after = after),
        });
    }
    Ok(())
}

fn has_moves(entry: &Entry) -> bool {
    entry.snapshots.iter().any(|it| !it.is_best_position())
}

/// The solution to begin from, and the problems met on the way to it.
fn starting_solution(
    entry: &Entry,
    global: &GlobalOptions,
    args: &Args,
) -> (Option<Solution>, Vec<Problem>) {
    let Some((moves, level)) = args.input.moves.as_ref().zip(entry.level()) else {
        let checked = entry.check(global.read_counts);
        return (checked.best(args.metric).cloned(), checked.problems);
    };
    let reading = Reading::new(&level, moves, global.read_counts);
    let solution = reading.as_ref().ok().and_then(|reading| reading.solution(&level));
    let error =
        Snapshot::new(Some("Solution".to_owned()), moves.clone()).problem_with_moves(&reading);
    (solution, entry.problems.iter().cloned().chain(error).collect())
}

fn fields(entry: &Entry, found: Option<&Shortened>, global: &GlobalOptions) -> serde_json::Value {
    let verdict =
        found.map_or(if entry.has_errors() { "invalid" } else { "unknown" }, |_| "solved");
    record::merged([
        json!({ "title": entry.title, "verdict": verdict, "optimal": null }),
        record::of_steps(found.map(|it| it.after.steps()), global.write_counts),
        json!({
            "before": found.map(|it| json!({ "moves": it.before.moves, "pushes": it.before.pushes })),
            "nodes": found.map_or(0, |it| it.nodes),
            "seconds": found.map_or(0.0, |it| it.elapsed.as_micros() as f64 / 1e6),
        }),
    ])
}

fn columns() -> Vec<Column> {
    vec![
        Column::Number(msg!("heading.moves"), 13),
        Column::Number(msg!("heading.pushes"), 11),
        Column::Number(msg!("heading.seconds"), 7),
        Column::Text(msg!("heading.details"), 0),
    ]
}

/// The moves are shown only for a single level, since many would make the table unreadable.
fn cells(
    console: &Console,
    found: Option<&Shortened>,
    global: &GlobalOptions,
    with_moves: bool,
) -> [String; 4] {
    let Some(Shortened { before, after, elapsed, .. }) = found else {
        let details = console.say(&msg!("optimize.no-solution"));
        return [String::new(), String::new(), String::new(), details];
    };
    let steps = if with_moves { after.steps() } else { &[] };
    [
        Table::change(before.moves, after.scores().moves),
        Table::change(before.pushes, after.scores().pushes),
        format!("{:.3}", elapsed.as_secs_f64()),
        MoveSequence::forward(steps).spell(global.write_counts),
    ]
}
