//! `estiba check`

use estiba_formats::{Entry, Problem};
use estiba_rules::{Message, msg};
use serde_json::json;

use super::args::{Check, Common};
use super::console::{Console, Exit};
use super::input::Input;
use super::record;
use super::solving::{Batch, News};
use super::table::{Column, Table};
use crate::searching::Conclusion;

/// Why a level is known to be solvable, or not to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    Solution,
    Solver,
    Unsolvable,
    Unknown,
}

impl Proof {
    fn names(self) -> (&'static str, Message) {
        match self {
            Self::Solution => ("solution", msg!("proof.solution")),
            Self::Solver => ("solver", msg!("proof.solver")),
            Self::Unsolvable => ("unsolvable", msg!("verdict.unsolvable")),
            Self::Unknown => ("unknown", msg!("verdict.unknown")),
        }
    }

    fn is_positive(self) -> bool {
        matches!(self, Self::Solution | Self::Solver)
    }
}

pub fn run(console: &mut Console, common: &Common, args: &Check) {
    let solutions = args.beside.solutions.as_deref();
    let read =
        |path: &std::path::PathBuf| Input::read(console, common, path, &args.levels, solutions);
    let inputs: Vec<Input> = args.files.iter().filter_map(read).collect();
    let levels = Input::levels_of(&inputs);
    let entries: Vec<&Entry> = levels.iter().map(|&(_, entry)| entry).collect();
    let batch =
        Batch::new(&args.effort, None, inputs.iter().map(|input| input.source.text.len()).sum());
    let examine = |entry: &Entry| {
        let checked = entry.check(common.read_counts);
        let search = || {
            args.solve
                .then(|| batch.search(entry, common.seed()))
                .flatten()
                .map(|finding| finding.conclusion)
        };
        let proof = match (!checked.is_proved(common.seed)).then(search) {
            None => Proof::Solution,
            Some(Some(Conclusion::Solved { .. })) => Proof::Solver,
            Some(Some(Conclusion::Unsolvable)) => Proof::Unsolvable,
            Some(_) => Proof::Unknown,
        };
        (checked.problems, proof)
    };

    let mut tables: Vec<Table> = inputs.iter().map(|input| table(console, input)).collect();
    let (mut count, mut valid_count, mut proved_count) = (0, 0, 0);
    batch.run(console, &entries, examine, |console, news| {
        let News::Due(index, (problems, proof)) = news else { return };
        let (file, entry) = levels[index];
        let input = &inputs[file];
        let all_problems = || input.file_problems(entry).iter().chain(&problems);
        let valid = !all_problems().any(Problem::is_error);
        count += 1;
        valid_count += usize::from(valid);
        proved_count += usize::from(proof.is_positive());
        console.conclude(if valid && (proof.is_positive() || !args.solve) {
            Exit::Yes
        } else {
            Exit::No
        });
        if console.json {
            let fields = json!({ "title": entry.title, "valid": valid, "proof": proof.names().0 });
            console.print_record(&record::of_level(console, input, entry, fields, &problems));
        } else {
            let cells = [
                entry.number.to_string(),
                entry.title.clone().unwrap_or_default(),
                console.say(&if valid { msg!("word.yes") } else { msg!("word.no") }),
                console.say(&proof.names().1),
                all_problems().map(Problem::code).collect::<Vec<_>>().join(", "),
            ];
            tables[file].print(console, &cells);
        }
        problems.iter().for_each(|problem| input.report(console, entry, problem));
    });
    if count > 0 {
        console.print_line(&msg!(
            "summary.check",
            count = count,
            valid = valid_count,
            proved = proved_count
        ));
    }
}

fn table(console: &Console, input: &Input) -> Table {
    let columns = [
        Column::Number(msg!("heading.level"), 4),
        Column::titles(msg!("heading.title"), &input.collection.entries),
        Column::Text(msg!("heading.valid"), 3),
        Column::Text(msg!("heading.proof"), 15),
        Column::Text(msg!("heading.problems"), 0),
    ];
    Table::new(console, Some(&input.caption(console)), &columns)
}
