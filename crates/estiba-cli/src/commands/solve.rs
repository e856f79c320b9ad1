//! `estiba solve` finds solutions, or proves that there are none.

use std::collections::HashMap;
use std::path::PathBuf;
use std::ptr;
use std::time::Duration;

use estiba_formats::{Entry, Spelling};
use estiba_rules::boxes::Metric;
use estiba_rules::{Message, msg};
use estiba_system::timed_search::{Conclusion, SearchResult, Win};
use serde_json::json;

use crate::files::input::Input;
use crate::files::output::Output;
use crate::options::global::GlobalOptions;
use crate::options::selection::{LevelSelection, Shard};
use crate::options::values::choice;
use crate::printing::console::{Console, Exit};
use crate::printing::record;
use crate::printing::table::{Column, Table};
use crate::solving::batch::{Batch, SearchOptions, explain_reason};
use crate::solving::notes::{optimality_note, solver_notes};
use crate::solving::previous_results::PreviousResults;
use crate::solving::results_file::ResultsFile;
use crate::solving::results_set::ResultsSources;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelSelection>,
    #[arg(long, value_name = "SCORE", value_parser = choice(Metric::ALL.map(|m| (m.name(), m))))]
    optimal: Option<Metric>,
    #[command(flatten)]
    search: SearchOptions,
    #[arg(long)]
    no_tidy: bool,
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    output: Output,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) {
    if !args.output.is_writable(console) {
        return;
    }
    let inputs: Vec<Input> = args
        .files
        .iter()
        .filter_map(|path| Input::read(console, global, path, args.level.as_ref(), None))
        .collect();
    let in_shard =
        |&(position, _): &(usize, _)| args.shard.is_none_or(|shard| shard.takes(position));
    let levels: Vec<(usize, &Entry)> = Input::levels_of(&inputs)
        .into_iter()
        .enumerate()
        .filter(in_shard)
        .map(|(_, level)| level)
        .collect();
    let entries: Vec<&Entry> = levels.iter().map(|&(_, entry)| entry).collect();
    if inputs.iter().any(Input::is_damaged) {
        console.raise_exit(Exit::No);
    }

    if args.optimal == Some(Metric::Pushes) && entries.iter().any(|entry| entry.map.is_some()) {
        console.warn(msg!("optimal.world"));
    }

    let batch = Batch::new(
        &args.search,
        args.optimal,
        inputs.iter().map(|input| input.source.text.len()).sum(),
    );
    let previous = PreviousResults::read(&args.output, &inputs);
    let mut results = None;
    if args.output.output.is_some() {
        let sources = ResultsSources::new(&inputs, &previous, args.files.len());
        let Some(file) = ResultsFile::open(console, global, &args.output, sources, &levels) else {
            return;
        };
        results = Some(file);
    }
    // With `-o -` the solved file is the output, and records would spoil it.
    let prints_records = results.is_none() || args.output.path().is_some();
    let mut tables: Vec<Table> = inputs.iter().map(|input| table(console, input)).collect();
    let (mut solved, mut unsolvable) = (0, 0);
    let wanted_note = args.optimal.map(optimality_note);
    let keep = |&entry: &&Entry| {
        let mut wins = previous.wins(entry, global.seed()).into_iter();
        let (win, _) = wins.rfind(|(_, notes)| wanted_note.iter().all(|it| notes.contains(it)))?;
        Some((ptr::from_ref(entry).addr(), win))
    };
    let kept: HashMap<usize, Win> = entries.iter().filter_map(keep).collect();
    drop(previous);
    let solve = |entry: &Entry| match kept.get(&ptr::from_ref(entry).addr()) {
        Some(win) => {
            // A proof is not taken from a file on trust.
            let conclusion = Conclusion::Solved { solution: win.clone(), optimal: None };
            (Some(SearchResult { conclusion, nodes: 0, work: 0, elapsed: Duration::ZERO }), true)
        }
        None => {
            let finding = batch.search(entry, global.seed());
            (finding.map(|it| if args.no_tidy { it } else { batch.tidy(entry, it) }), false)
        }
    };
    let add_to_file = |file: &mut ResultsFile,
                       index,
                       (finding, _): &(Option<SearchResult>, bool)| {
        if let Some(SearchResult { conclusion: Conclusion::Solved { solution, optimal }, .. }) =
            finding
        {
            file.add(index, solution, solver_notes(*optimal));
        }
    };
    batch.run_into(
        console,
        &entries,
        results,
        solve,
        add_to_file,
        |console, index, (finding, is_kept)| {
            let (file, entry) = levels[index];
            let result = LevelResult {
                entry,
                finding: finding.as_ref(),
                is_kept,
                spelling: global.write_counts,
            };
            solved += usize::from(result.solution().is_some());
            unsolvable += usize::from(matches!(result.conclusion(), Some(Conclusion::Unsolvable)));
            if prints_records && console.json {
                console.print_record(&record::of_level(
                    console,
                    &inputs[file],
                    entry,
                    result.fields(),
                    &entry.problems,
                ));
            } else if prints_records {
                let cells = result.cells(console, entries.len() == 1);
                tables[file].print(console, &cells);
            }
            inputs[file].report_errors(console, entry);
        },
    );
    console.raise_exit(if solved == entries.len() || console.is_stdout_closed() {
        Exit::Yes
    } else {
        Exit::No
    });
    if prints_records && entries.len() > 1 {
        console.print_line(&msg!(
            "summary.solve",
            count = entries.len(),
            solved = solved,
            unsolvable = unsolvable
        ));
    }
}

fn table(console: &Console, input: &Input) -> Table {
    let columns = [
        Column::Number(msg!("heading.level"), 4),
        Column::titles(msg!("heading.title"), &input.collection.entries),
        Column::Text(msg!("heading.verdict"), 12),
        Column::Number(msg!("heading.moves"), 5),
        Column::Number(msg!("heading.pushes"), 5),
        Column::Number(msg!("heading.nodes"), 9),
        Column::Number(msg!("heading.seconds"), 7),
        Column::Text(msg!("heading.details"), 0),
    ];
    Table::new(console, Some(&input.caption(console)), &columns)
}

/// The result for one level. An invalid level has no finding.
struct LevelResult<'a> {
    entry: &'a Entry,
    finding: Option<&'a SearchResult>,
    /// The solution comes from an earlier run.
    is_kept: bool,
    spelling: Spelling,
}

impl LevelResult<'_> {
    fn conclusion(&self) -> Option<&Conclusion> {
        self.finding.map(|finding| &finding.conclusion)
    }

    fn solution(&self) -> Option<&Win> {
        if let Some(Conclusion::Solved { solution, .. }) = self.conclusion() {
            Some(solution)
        } else {
            None
        }
    }

    fn optimal(&self) -> Option<Metric> {
        if let Some(Conclusion::Solved { optimal, .. }) = self.conclusion() {
            *optimal
        } else {
            None
        }
    }

    fn limit(&self) -> Option<(&'static str, Message)> {
        if let Some(&Conclusion::Unknown(reason)) = self.conclusion() {
            Some(explain_reason(reason))
        } else {
            None
        }
    }

    fn verdict(&self) -> (&'static str, Message) {
        match self.conclusion() {
            Some(Conclusion::Solved { .. }) => ("solved", msg!("verdict.solved")),
            Some(Conclusion::Unsolvable) => ("unsolvable", msg!("verdict.unsolvable")),
            Some(Conclusion::Unknown(_)) => ("unknown", msg!("verdict.unknown")),
            None => ("invalid", msg!("verdict.invalid")),
        }
    }

    fn nodes_and_seconds(&self) -> (u64, f64) {
        self.finding
            .map_or((0, 0.0), |finding| (finding.nodes, finding.elapsed.as_micros() as f64 / 1e6))
    }

    fn moves(&self) -> serde_json::Value {
        match self.solution() {
            Some(Win::Boxes(solution)) => record::of_steps(Some(solution.steps()), self.spelling),
            Some(Win::World(win)) => record::of_run(Some(win.run()), self.spelling),
            None if self.entry.map.is_some() => record::of_run(None, None),
            None => record::of_steps(None, None),
        }
    }

    fn fields(&self) -> serde_json::Value {
        let (nodes, seconds) = self.nodes_and_seconds();
        record::merged([
            json!({ "title": self.entry.title, "verdict": self.verdict().0, "optimal": self.optimal().map(Metric::name) }),
            self.moves(),
            json!({
                "nodes": nodes,
                "seconds": seconds,
                "limit": self.limit().map(|(name, _)| name),
                "kept": self.is_kept,
            }),
        ])
    }

    /// The moves are shown only for a single level, since many would make the table unreadable.
    fn cells(&self, console: &Console, with_moves: bool) -> [String; 8] {
        let (scores, (nodes, seconds)) = (self.moves(), self.nodes_and_seconds());
        let number = |name: &str| {
            scores[name].as_u64().map_or_else(String::new, |number| number.to_string())
        };
        let proof = self.optimal().map(|metric| {
            if metric == Metric::Moves { msg!("optimal.moves") } else { msg!("optimal.pushes") }
        });
        let kept = self.is_kept.then(|| msg!("solved.earlier"));
        let remark = proof
            .or(kept)
            .or(self.limit().map(|(_, words)| words))
            .map(|remark| console.say(&remark));
        let moves = scores["lurd"].as_str().filter(|_| with_moves).map(str::to_owned);
        [
            self.entry.number.to_string(),
            self.entry.title.clone().unwrap_or_default(),
            console.say(&self.verdict().1),
            number("moves"),
            number("pushes"),
            nodes.to_string(),
            format!("{seconds:.3}"),
            remark.into_iter().chain(moves).collect::<Vec<_>>().join(": "),
        ]
    }
}
