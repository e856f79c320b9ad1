//! `estiba convert`

use estiba_formats::{Collection, Format, Original, Problem};
use estiba_rules::msg;
use serde_json::json;

use super::args::{Common, Convert};
use super::console::{Console, Exit};
use super::input::Input;
use super::overwrite::Product;
use super::record;

pub fn run(console: &mut Console, common: &Common, args: &Convert) -> Option<()> {
    args.output.is_writable(console).then_some(())?;
    let mut input =
        Input::read(console, common, &args.file, &args.levels, args.beside.solutions.as_deref())?;
    input.may_be_copied(console, &args.output).then_some(())?;
    let faults = report_faults(console, common, &input);
    for entry in &mut input.collection.entries {
        entry.settle_counts(common.read_counts);
        entry.drop_known_beside();
    }
    let format = args.to.or(args.output.format()).unwrap_or(input.collection.own_format());
    if !format.can_hold(&input.collection) {
        console.fail(msg!("output.other-kind"));
        return None;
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
        console.refuse(Some(&input.source), &Problem::error(cause));
        return None;
    }
    let options = if input.is_replaced_by(&args.output) {
        common.options.clone()
    } else {
        Default::default()
    };
    let delivery = if let Some((original, set)) = with_added_solutions(common, args, &input) {
        let bytes = original.save(&set, None).map_err(|it| console.refuse(None, &it)).ok()?;
        args.output
            .claim(console, Product::Edit(original.collection(), &set))?
            .deliver(console, &bytes)?
    } else if input.is_replaced_by(&args.output) && !input.is_read_whole() {
        console.fail(msg!("output.incomplete"));
        return None;
    } else {
        let product = if format == Format::Lurd {
            Product::List(&input.collection)
        } else {
            Product::Levels(&written.text)
        };
        args.output
            .claim_read_with(console, &options, product)?
            .deliver(console, written.text.as_bytes())?
    };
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
    Some(())
}

/// Where the input is its own output and only gains solutions, nothing else in it changes.
fn with_added_solutions(
    common: &Common,
    args: &Convert,
    input: &Input,
) -> Option<(Original, Collection)> {
    let only_adds = args.beside.solutions.is_some()
        && args.to.is_none()
        && input.others.is_empty()
        && common.write_counts.is_none()
        && input.is_replaced_by(&args.output);
    let original = only_adds
        .then(|| Input::original_at(common, &args.output))?
        .filter(Original::holds_moves)?;
    let mut set = original.collection().clone();
    for (entry, read) in set.entries.iter_mut().zip(&input.collection.entries) {
        entry.snapshots.extend(read.snapshots.iter().filter(|it| it.beside).cloned());
    }
    Some((original, set))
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
