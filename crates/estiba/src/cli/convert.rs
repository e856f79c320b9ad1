//! `estiba convert`

use estiba_formats::{Format, Problem};
use estiba_rules::msg;
use serde_json::json;

use super::args::{Common, Convert};
use super::console::{Console, Exit};
use super::input::Input;
use super::record;

pub fn run(console: &mut Console, common: &Common, args: &Convert) {
    let solutions = args.beside.solutions.as_deref();
    if !args.output.is_allowed(console, [args.file.as_path()].into_iter().chain(solutions)) {
        return;
    }
    let Some(mut input) = Input::read(console, common, &args.file, &args.levels, solutions) else {
        return;
    };
    if !input.may_be_copied(console, &args.output) {
        return;
    }
    let faults = report_faults(console, common, &input);
    for entry in &mut input.collection.entries {
        entry.settle_counts(common.read_counts);
        entry.drop_known_beside();
    }
    let format = args.to.or(args.output.format()).unwrap_or(input.collection.own_format());
    if !format.can_hold(&input.collection) {
        return console.fail(msg!("output.other-kind"));
    }
    let mut written = estiba_formats::write(&input.collection, format, common.write_counts);
    if format != Format::Lurd {
        let is_renumbered = input.all_entries().iter().zip(1..).any(|(it, n)| it.number != n);
        written.losses.extend(is_renumbered.then(|| Problem::warning(msg!("lost.numbers"))));
        let is_short = written.levels < input.collection.entries.len();
        console.conclude(if is_short { Exit::No } else { Exit::Yes });
    }
    written.losses.iter().for_each(|loss| console.report(Some(&input.source), None, loss));
    if written.levels == 0 {
        let cause =
            if format == Format::Lurd { msg!("no-solutions") } else { msg!("output.empty") };
        return console.refuse(Some(&input.source), &Problem::error(cause));
    }
    let is_complete = input.is_read_whole()
        && format != Format::Lurd
        && written.levels == input.collection.entries.len() + input.others.len();
    if args.output.replaces(&args.file) && !is_complete {
        return console.fail(msg!("output.incomplete"));
    }
    let Some(delivery) = args.output.deliver(console, &written.text) else { return };
    let loss = |loss: &Problem| {
        let what = loss.message.key.trim_start_matches("lost.");
        json!({ "what": what, "message": console.say(&loss.message) })
    };
    let findings = json!({
        "losses": Vec::from_iter(written.losses.iter().map(loss)),
        "problems": record::of_problems(console, &input, &faults),
    });
    console.print_record(&record::merged([
        json!({ "file": input.source.name }),
        delivery,
        findings,
    ]));
}

/// A level that is invalid as it stands is still copied faithfully, so it does not fail the command.
fn report_faults(console: &mut Console, common: &Common, input: &Input) -> Vec<Problem> {
    let mut faults = Vec::new();
    for entry in &input.collection.entries {
        let problems = if entry.snapshots.is_empty() {
            entry.problems.clone()
        } else {
            entry.check(common.read_counts).problems
        };
        for problem in problems.into_iter().filter(Problem::is_error) {
            input.report(console, entry, &problem);
            faults.push(problem);
        }
    }
    let is_faithful = input.is_read_whole() && !faults.iter().any(|fault| fault.beside);
    console.conclude(if is_faithful { Exit::Yes } else { Exit::No });
    faults
}
