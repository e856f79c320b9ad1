//! `estiba seal` makes a signed pack of a level file, and `estiba unseal` gets the file back.

use std::path::{Path, PathBuf};

use estiba_formats::pack;
use estiba_formats::public::{PublicCopy, PublicOptions};
use estiba_formats::{Checked, Entry, Problem};
use estiba_rules::msg;
use estiba_system::level_file::is_standard_stream;
use estiba_system::passphrase;
use serde_json::json;

use super::key::own_key;
use crate::files::input::Input;
use crate::files::output::Output;
use crate::files::overwrite::NewContent;
use crate::options::global::GlobalOptions;
use crate::printing::console::{Console, Exit};

#[derive(clap::Args)]
pub struct SealArgs {
    file: PathBuf,
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(long)]
    passphrase: bool,
    #[arg(long)]
    keep_solutions: bool,
    #[arg(long)]
    show_email: bool,
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct UnsealArgs {
    file: PathBuf,
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(long)]
    force: bool,
}

/// Reads the input, unless the player may not copy it or the output would take its place.
fn read_input(
    console: &mut Console,
    global: &GlobalOptions,
    file: &Path,
    output: &Output,
) -> Option<Input> {
    if output.replaces(file) {
        console.fail(msg!("output.original"));
        return None;
    }
    output.is_writable(console).then_some(())?;
    let input = Input::read(console, global, file, None, None)?;
    input.may_be_copied(console, output).then_some(input)
}

pub fn seal(console: &mut Console, global: &GlobalOptions, args: &SealArgs) -> Option<()> {
    if is_standard_stream(&args.output) {
        console.fail(msg!("output.binary"));
        return None;
    }
    let output = Output::to(&args.output, args.force);
    let mut input = read_input(console, global, &args.file, &output)?;
    let mut permit = output.permit(console, NewContent::Pack)?;
    let mut is_valid = !input.is_damaged();
    for entry in &input.collection.entries {
        let problems =
            if args.keep_solutions { entry.check(None).problems } else { entry.problems.clone() };
        for error in problems.iter().filter(|problem| problem.is_error()) {
            input.report(console, entry, error);
            is_valid = false;
        }
    }
    // Nobody could mend a level in a pack.
    if !is_valid {
        console.report(Some(&input.source), None, &Problem::error(msg!("output.invalid")));
        console.raise_exit(Exit::No);
        return None;
    }
    let solutions = |entry: &Entry| {
        let Checked { solutions, runs, .. } = entry.check(None);
        solutions.len() + runs.len()
    };
    let left_out: usize =
        if args.keep_solutions { 0 } else { input.collection.entries.iter().map(solutions).sum() };
    let shown = PublicOptions { solutions: args.keep_solutions, email: args.show_email };
    let copy = PublicCopy::of(&input.collection, shown);
    copy.masked
        .iter()
        .for_each(|(level, warning)| console.report(Some(&input.source), *level, warning));
    if !copy.can_use_source(&input.collection, &input.source.text, shown) {
        input.source.text = estiba_formats::write(&copy.set, copy.set.native_format(), None).text;
    }
    if input.source.was_locked && !args.passphrase {
        console.warn(msg!("passphrase.dropped"));
    }
    let refuse = |console: &mut Console, problem: Problem| console.fail_with(None, &problem);
    let secret = args
        .passphrase
        .then(|| passphrase::new(console.language))
        .transpose()
        .map_err(|p| refuse(console, p))
        .ok()?;
    let (key, key_file) = own_key(console)?;
    let mut bytes = key.seal(&input.source.text);
    if let Some(secret) = secret {
        bytes = pack::passphrase::lock(&bytes, &secret)
            .map_err(|problem| refuse(console, problem))
            .ok()?;
    }
    permit.write(console, bytes).then_some(())?;
    let (fingerprint, count) = (key.author().fingerprint(), input.collection.entries.len());
    console.print_record(&json!({
        "output": args.output.to_string_lossy(),
        "levels": count,
        "solutions_left_out": left_out,
        "fingerprint": fingerprint,
        "key": key_file,
    }));
    console.print_line(&msg!(
        "summary.seal",
        count = count,
        path = args.output.display(),
        left = left_out
    ));
    console.print_line(&msg!("author-key.where", fingerprint = fingerprint, path = key_file));
    Some(())
}

pub fn unseal(console: &mut Console, global: &GlobalOptions, args: &UnsealArgs) -> Option<()> {
    let output = Output::to(&args.output, args.force);
    let input = read_input(console, global, &args.file, &output)?;
    if input.source.sealed_by.is_none() {
        console.fail_with(Some(&input.source), &Problem::error(msg!("not-sealed")));
        return None;
    }
    let text = input.source.text.as_bytes();
    output.permit(console, NewContent::Bytes(text))?.write(console, text).then_some(())
}
