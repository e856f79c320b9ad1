//! `estiba optimize` shortens solutions.

use std::path::PathBuf;
use std::slice;
use std::time::{Duration, Instant};

use estiba_formats::{Entry, MoveSequence, Problem, Reading, Snapshot};
use estiba_rules::boxes::{Metric, Scores, Solution};
use estiba_rules::msg;
use estiba_solver::Optimizer;
use estiba_system::timed_search::Win;
use serde_json::json;

use crate::files::input::Input;
use crate::files::output::Output;
use crate::options::global::GlobalOptions;
use crate::options::selection::LevelSelection;
use crate::options::values::{self, choice};
use crate::printing::console::{Console, Exit};
use crate::printing::record;
use crate::printing::table::{Column, Table};
use crate::solving::batch::Batch;
use crate::solving::notes::optimizer_notes;
use crate::solving::previous_results::PreviousResults;
use crate::solving::results_file::ResultsFile;
use crate::solving::results_set::ResultsSources;

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelSelection>,
    #[arg(long, value_name = "TEXT", conflicts_with = "solutions")]
    moves: Option<String>,
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
    #[arg(long = "for", value_name = "SCORE", default_value = "pushes", value_parser = choice(Metric::ALL.map(|m| (m.name(), m))))]
    metric: Metric,
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    time: Duration,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::in_range(1u16..=1024))]
    jobs: u16,
    #[command(flatten)]
    output: Output,
}

struct Shortened {
    before: Scores,
    after: Solution,
    nodes: u64,
    elapsed: Duration,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) -> Option<()> {
    let solutions = args.solutions.as_deref();
    args.output.is_writable(console).then_some(())?;
    let input = Input::read(console, global, &args.file, args.level.as_ref(), solutions)?;
    let (inputs, entries) =
        (slice::from_ref(&input), input.collection.entries.iter().collect::<Vec<_>>());
    let refusal = match &args.moves {
        _ if input.collection.is_world() => Some(msg!("optimize.world")),
        Some(_) if entries.len() > 1 => Some(msg!("verify.which-level", count = entries.len())),
        None if entries.iter().all(|entry| entry.snapshots.is_empty()) => {
            Some(msg!("optimize.nothing"))
        }
        _ => None,
    };
    if let Some(message) = refusal {
        console.fail_with(Some(&input.source), &Problem::error(message));
        return None;
    }
    let wants_file = args.output.output.is_some();
    let mut results = None;
    if wants_file {
        let previous = PreviousResults::read(&args.output, inputs);
        let (sources, levels) =
            (ResultsSources::new(inputs, &previous, 1), Input::levels_of(inputs));
        results = Some(ResultsFile::open(console, global, &args.output, sources, &levels)?);
    }

    let batch = Batch::timed(args.time, args.jobs);
    let work = |entry: &Entry| {
        let (started, (solution, problems)) =
            (Instant::now(), starting_solution(entry, global, args));
        let shorten = |(level, solution): (_, Solution)| {
            let (before, mut optimizer) =
                (solution.scores(), Optimizer::new(&level, solution, args.metric));
            batch.optimize(&mut optimizer, started, u64::MAX);
            Shortened {
                before,
                after: optimizer.best().clone(),
                nodes: optimizer.nodes(),
                elapsed: started.elapsed(),
            }
        };
        (entry.level().zip(solution).map(shorten), problems)
    };
    // With `-o -` the file is the output, and records would spoil it.
    let prints_records = !wants_file || args.output.path().is_some();
    let (mut table, mut totals) = (table(console, &input), [0; 2]);
    let add_to_file = |file: &mut ResultsFile, index, (found, _): &(Option<Shortened>, _)| {
        if let Some(Shortened { after, .. }) = found {
            file.add(index, &Win::Boxes(after.clone()), optimizer_notes());
        }
    };
    batch.run_into(
        console,
        &entries,
        results,
        work,
        add_to_file,
        |console, index, (found, problems): (_, Vec<Problem>)| {
            let entry = entries[index];
            console.raise_exit(if found.is_some() && !input.is_damaged() {
                Exit::Yes
            } else {
                Exit::No
            });
            if let Some(Shortened { before, after, .. }) = &found {
                totals[0] += before.rank(args.metric)[0];
                totals[1] += after.scores().rank(args.metric)[0];
            }
            if prints_records && console.json {
                let fields = fields(entry, found.as_ref(), global);
                console.print_record(&record::of_level(console, &input, entry, fields, &problems));
            } else if prints_records {
                let cells = cells(console, entry, found.as_ref(), global, entries.len() == 1);
                table.print(console, &cells);
            }
            problems
                .iter()
                .filter(|it| it.is_error())
                .for_each(|problem| input.report(console, entry, problem));
        },
    );
    if prints_records && entries.len() > 1 {
        let [before, after] = totals;
        console.print_line(&match args.metric {
            Metric::Moves => msg!("summary.fewer-moves", before = before, after = after),
            _ => msg!("summary.fewer-pushes", before = before, after = after),
        });
    }
    Some(())
}

/// The solution to begin from, and the problems met on the way to it.
fn starting_solution(
    entry: &Entry,
    global: &GlobalOptions,
    args: &Args,
) -> (Option<Solution>, Vec<Problem>) {
    let Some((moves, level)) = args.moves.as_ref().zip(entry.level()) else {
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

fn table(console: &Console, input: &Input) -> Table {
    let columns = [
        Column::Number(msg!("heading.level"), 4),
        Column::titles(msg!("heading.title"), &input.collection.entries),
        Column::Number(msg!("heading.moves"), 13),
        Column::Number(msg!("heading.pushes"), 11),
        Column::Number(msg!("heading.seconds"), 7),
        Column::Text(msg!("heading.details"), 0),
    ];
    Table::new(console, Some(&input.caption(console)), &columns)
}

/// The moves are shown only for a single level, since many would make the table unreadable.
fn cells(
    console: &Console,
    entry: &Entry,
    found: Option<&Shortened>,
    global: &GlobalOptions,
    with_moves: bool,
) -> Vec<String> {
    let change =
        |from: usize, to: usize| if from == to { to.to_string() } else { format!("{from} > {to}") };
    let rest = match found {
        Some(Shortened { before, after, elapsed, .. }) => [
            change(before.moves, after.scores().moves),
            change(before.pushes, after.scores().pushes),
            format!("{:.3}", elapsed.as_secs_f64()),
            MoveSequence::forward(if with_moves { after.steps() } else { &[] })
                .spell(global.write_counts),
        ],
        None => [
            String::new(),
            String::new(),
            String::new(),
            console.say(&msg!("optimize.no-solution")),
        ],
    };
    [entry.number.to_string(), entry.title.clone().unwrap_or_default()]
        .into_iter()
        .chain(rest)
        .collect()
}
