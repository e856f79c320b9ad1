//! `estiba convert` rewrites a file in another format.

use std::path::PathBuf;

use estiba_formats::{Collection, Format, OriginalFile, Problem};
use estiba_rules::msg;
use serde_json::json;

use crate::failure::Failure;
use crate::files::input::Input;
use crate::files::output::Output;
use crate::files::overwrite::NewContent;
use crate::options::global::GlobalOptions;
use crate::options::selection::LevelSelection;
use crate::options::values::choice;
use crate::printing::console::Console;
use crate::printing::record;

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    #[arg(long, value_name = "FORMAT", value_parser = choice(Format::NAMED))]
    to: Option<Format>,
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelSelection>,
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) -> Result<(), Failure> {
    args.output.check_writable()?;
    let mut input =
        Input::read(console, global, &args.file, args.level.as_ref(), args.solutions.as_deref())?;
    input.check_may_copy(&args.output)?;
    let errors = report_errors(console, global, &input);
    for entry in &mut input.collection.entries {
        entry.expand_counts(global.read_counts);
        entry.drop_repeated_solutions();
    }
    let format = args.to.or(args.output.format()).unwrap_or(input.collection.native_format());
    if !format.can_hold(&input.collection) {
        return Err(msg!("output.other-kind").into());
    }
    let mut written = estiba_formats::write(&input.collection, format, global.write_counts);
    if format != Format::Lurd {
        let is_renumbered = input.all_entries().iter().zip(1..).any(|(it, n)| it.number != n);
        written.losses.extend(is_renumbered.then(|| Problem::warning(msg!("lost.numbers"))));
        console.answer(written.levels >= input.collection.entries.len());
    }
    console.report_all(&input.source, None, &written.losses);
    if written.levels == 0 {
        let cause =
            if format == Format::Lurd { msg!("no-solutions") } else { msg!("output.empty") };
        return Err(Failure::in_file(&input.source, cause));
    }
    let is_in_place = input.is_replaced_by(&args.output);
    let destination = if let Some((original, set)) = with_added_solutions(global, args, &input) {
        let bytes = original.save(&set, None)?;
        let permit = args.output.permit(console, NewContent::Edit(original.collection(), &set))?;
        permit.write_or_embed(console, &bytes)?
    } else if is_in_place && !input.is_read_whole() {
        return Err(msg!("output.incomplete").into());
    } else {
        let new_content = match format {
            Format::Lurd => NewContent::SolutionList(&input.collection),
            _ => NewContent::Levels(&written.text),
        };
        let options = if is_in_place { global.read_options.clone() } else { Default::default() };
        let permit = args.output.permit_read_with(console, &options, new_content)?;
        permit.write_or_embed(console, written.text.as_bytes())?
    };
    let loss = |loss: &Problem| {
        let what = loss.message.key.trim_start_matches("lost.");
        json!({ "what": what, "message": console.say(&loss.message) })
    };
    let findings = json!({
        "losses": Vec::from_iter(written.losses.iter().map(loss)),
        "problems": record::of_problems(console, &input, &errors),
    });
    let file = json!({ "file": input.source.name });
    console.print_record(&record::merged([file, destination, findings]));
    Ok(())
}

/// Where the input is its own output and only gains solutions, nothing else in it changes.
fn with_added_solutions(
    global: &GlobalOptions,
    args: &Args,
    input: &Input,
) -> Option<(OriginalFile, Collection)> {
    let only_adds = args.solutions.is_some()
        && args.to.is_none()
        && input.unselected.is_empty()
        && global.write_counts.is_none()
        && input.is_replaced_by(&args.output);
    let original = only_adds.then(|| Input::original_at(global, &args.output))??;
    let mut set = original.collection().clone();
    for (entry, read) in set.entries.iter_mut().zip(&input.collection.entries) {
        entry.snapshots.extend(read.snapshots.iter().filter(|it| it.beside).cloned());
    }
    Some((original, set))
}

/// A level that is invalid as it stands is still copied faithfully, so it does not fail the
/// command.
fn report_errors(console: &mut Console, global: &GlobalOptions, input: &Input) -> Vec<Problem> {
    let mut errors = Vec::new();
    for entry in &input.collection.entries {
        let problems = if entry.snapshots.is_empty() {
            entry.problems.clone()
        } else {
            entry.check(global.read_counts).problems
        };
        input.report_errors(console, entry, &problems);
        errors.extend(problems.into_iter().filter(Problem::is_error));
    }
    console.answer(input.is_read_whole() && !errors.iter().any(|error| error.beside));
    errors
}
