//! `estiba convert`

use std::path::Path;

use estiba_formats::{Format, Problem, Reading};
use estiba_rules::msg;
use serde_json::json;

use super::args::{Common, Convert};
use super::console::{Console, Exit};
use super::input::Input;
use super::values::FORMATS;

/// Problems that mean a board was not read whole, so that its copy differs from it.
const MISREAD: [&str; 4] = ["unknown-character", "cut-short", "malformed-xml", "script"];

pub fn run(console: &mut Console, common: &Common, args: &Convert) {
    let solutions = args.beside.solutions.as_deref();
    if !args.output.is_allowed(console, [args.file.as_path()].into_iter().chain(solutions)) {
        return;
    }
    let Some(mut input) = Input::read(console, common, &args.file, &args.levels, solutions) else {
        return;
    };
    report_faults(console, common, &input);
    if common.read_counts.is_some() {
        settle_counts(common, &mut input);
    }
    let format = args.to.or_else(|| format_of(args.output.path()?)).unwrap_or(Format::Sok);
    let written = estiba_formats::write(&input.collection, format, common.write_counts);
    written.losses.iter().for_each(|loss| console.report(Some(&input.source), None, loss));
    if written.text.is_empty() {
        let cause = if format == Format::Lurd { msg!("no-solutions") } else { msg!("no-level") };
        return console.refuse(Some(&input.source), &Problem::error(cause));
    }
    // A copy that lacks part of the input must not replace it, even by force.
    if console.has_failed() && args.output.force {
        return console.fail(msg!("output.incomplete"));
    }
    let embeds_text = console.json && args.output.path().is_none();
    if (embeds_text || args.output.write(console, &written.text)) && console.json {
        console.print_record(&json!({
            "file": input.source.name,
            "output": args.output.path().map(Path::to_string_lossy),
            "text": embeds_text.then_some(&written.text),
            "losses": written.losses.iter().map(|loss| console.say(&loss.message)).collect::<Vec<_>>(),
        }));
    }
}

/// A level that is invalid as it stands is still copied faithfully, so it does not fail the command.
fn report_faults(console: &mut Console, common: &Common, input: &Input) {
    let mut is_faithful = !input.is_damaged();
    for entry in &input.collection.entries {
        let problems = if entry.snapshots.is_empty() {
            entry.problems.clone()
        } else {
            entry.check(common.read_counts).problems
        };
        for problem in problems.iter().filter(|problem| problem.is_error()) {
            input.report(console, entry, problem);
            is_faithful &= !problem.beside && !MISREAD.contains(&problem.code());
        }
    }
    console.conclude(if is_faithful { Exit::Yes } else { Exit::No });
}

/// Spells moves out as `--read-counts` reads them, so that the writer has nothing to decide.
fn settle_counts(common: &Common, input: &mut Input) {
    for entry in &mut input.collection.entries {
        let Some(level) = entry.level() else { continue };
        for snapshot in &mut entry.snapshots {
            if let Ok(reading) = Reading::new(&level, &snapshot.moves, common.read_counts) {
                snapshot.moves = reading.script.spell(None);
            }
        }
    }
}

fn format_of(path: &Path) -> Option<Format> {
    let ending = path.extension()?;
    FORMATS.iter().find(|(name, _)| ending.eq_ignore_ascii_case(name)).map(|&(_, format)| format)
}
