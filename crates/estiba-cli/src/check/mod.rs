//! `estiba check`

mod advice;
mod card;
mod examination;

use std::path::{Path, PathBuf};

use estiba_formats::{Entry, Problem};
use estiba_publish::MadeFile;
use estiba_publish::report::Report;
use estiba_rules::{Message, msg};
use serde_json::json;

use super::args::{Beside, Common, Force, Levels, Output};
use super::console::{Console, Exit};
use super::copies::Copies;
use super::input::Input;
use super::overwrite::Product;
use super::record;
use super::solving::{Batch, Effort, News};
use super::table::{Column, Table};
use advice::Advice;
use examination::Examination;

#[derive(clap::Args)]
pub struct Check {
    /// Level files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    beside: Beside,
    /// Require every level to be proved solvable, by the solver where it has no solution, and give
    /// advice and a difficulty
    #[arg(long)]
    solve: bool,
    /// Leave out all advice, or with =CODES only those kinds
    #[arg(long, value_name = "CODES", num_args = 0.., require_equals = true, value_delimiter = ',', value_parser = advice::CODES)]
    no_advice: Option<Vec<String>>,
    /// Also write the findings as a page with pictures
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    effort: Effort,
}

impl Check {
    fn wants(&self, advice: &Advice) -> bool {
        let is_silenced = |codes: &Vec<String>| {
            codes.is_empty() || codes.iter().any(|it| it == advice.problem.code())
        };
        self.solve && !self.no_advice.as_ref().is_some_and(is_silenced)
    }
}

pub fn run(console: &mut Console, common: &Common, args: &Check) {
    let (solutions, output) = (
        args.beside.solutions.as_deref(),
        Output { output: args.report.clone(), force: args.force.force },
    );
    let Some(mut claim) = output.claim(console, Product::Made(MadeFile::Report)) else { return };
    let read = |path: &Path| Input::read(console, common, path, &args.levels, solutions);
    let inputs: Vec<Input> = args.files.iter().map(PathBuf::as_path).filter_map(read).collect();
    let levels = Input::levels_of(&inputs);
    let entries: Vec<&Entry> = levels.iter().map(|&(_, entry)| entry).collect();
    let batch =
        Batch::new(&args.effort, None, inputs.iter().map(|input| input.source.text.len()).sum());
    let examine = |entry: &Entry| Examination::of(entry, common, args.solve.then_some(&batch));

    let mut tables: Vec<Table> =
        inputs.iter().map(|input| table(console, input, args.solve)).collect();
    let (mut copies, mut report) =
        (Copies::new(1.0), args.report.as_ref().map(|_| Report::default()));
    let (mut count, mut valid_count, mut proved_count) = (0, 0, 0);
    batch.run(console, &entries, examine, |console, news| {
        let News::Due(index, mut found) = news else { return };
        let (file, entry) = levels[index];
        let (input, is_first) = (&inputs[file], index == 0 || levels[index - 1].0 != file);
        let original = args
            .solve
            .then(|| copies.add(index, entry).first().map(|it| levels[it.level]))
            .flatten();
        let copy = original.map(|(file, it)| {
            msg!("duplicate", level = it.number, file = inputs[file].source.name)
        });
        let of_set = copy.into_iter().chain(is_first.then(|| missing_credit(input)).flatten());
        found.appraisal.advice.extend(of_set.map(|message| Advice::new(entry, message)));
        found.appraisal.advice.retain(|advice| args.wants(advice));
        found.problems.extend(found.appraisal.advice.iter().map(|advice| advice.problem.clone()));

        let all_problems = || input.file_problems(entry).iter().chain(&found.problems);
        let (valid, proof) = (!all_problems().any(Problem::is_error), found.proof);
        let difficulty = found.appraisal.figures.map(|(_, difficulty)| difficulty.rating());
        count += 1;
        valid_count += usize::from(valid);
        proved_count += usize::from(proof.is_positive());
        console.conclude(if valid && (proof.is_positive() || !args.solve) {
            Exit::Yes
        } else {
            Exit::No
        });
        if console.json {
            let fields = json!({
                "title": entry.title,
                "valid": valid,
                "proof": proof.names().0,
                "difficulty": difficulty,
            });
            console.print_record(&record::of_level(console, input, entry, fields, &found.problems));
        } else {
            let mut cells = vec![
                entry.number.to_string(),
                entry.title.clone().unwrap_or_default(),
                console.say(&if valid { msg!("word.yes") } else { msg!("word.no") }),
                console.say(&proof.names().1),
            ];
            cells.extend(
                args.solve.then(|| difficulty.map_or_else(String::new, |it| it.to_string())),
            );
            cells.push(all_problems().map(Problem::code).collect::<Vec<_>>().join(", "));
            tables[file].print(console, &cells);
        }
        found.problems.iter().for_each(|problem| input.report(console, entry, problem));
        if let Some(report) = &mut report {
            if is_first {
                report.add_heading(&input.caption(console));
            }
            report.add_card(&card::card(console, entry, &found, all_problems()));
        }
    });
    if count == 0 {
        return;
    }
    let summary = msg!("summary.check", count = count, valid = valid_count, proved = proved_count);
    console.print_line(&summary);
    if let Some(report) = report {
        let lines: Vec<String> = [summary]
            .iter()
            .chain(args.solve.then_some(&msg!("report.key")))
            .map(|it| console.say(it))
            .collect();
        let page =
            report.page(console.language.code(), &console.say(&msg!("report.title")), &lines);
        claim.write(console, page);
    }
}

fn missing_credit(input: &Input) -> Option<Message> {
    let set = &input.collection;
    let count = set.entries.iter().filter(|entry| set.author_of(entry).is_none()).count();
    (count > 0).then(|| msg!("no-credit", count = count))
}

fn table(console: &Console, input: &Input, has_difficulty: bool) -> Table {
    let mut columns = vec![
        Column::Number(msg!("heading.level"), 4),
        Column::titles(msg!("heading.title"), &input.collection.entries),
        Column::Text(msg!("heading.valid"), 3),
        Column::Text(msg!("heading.proof"), 15),
    ];
    columns.extend(has_difficulty.then(|| Column::Number(msg!("heading.difficulty"), 2)));
    columns.push(Column::Text(msg!("heading.problems"), 0));
    Table::new(console, Some(&input.caption(console)), &columns)
}
