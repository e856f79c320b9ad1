//! `estiba seal`, `estiba unseal` and `estiba key`

use std::fs;
use std::path::Path;

use estiba_formats::pack::{self, AuthorKey};
use estiba_formats::public::{PublicCopy, Shown};
use estiba_formats::{Checked, Entry, Problem};
use estiba_rules::{Message, msg};
use estiba_store::author_key;
use estiba_store::atomic_file::Readers;
use estiba_system::level_file::{Source, is_standard_stream};
use estiba_system::passphrase;
use serde_json::json;

use super::args::{Common, Key, Levels, Output, Seal, Unseal};
use super::console::{Console, Exit};
use super::input::Input;
use super::output::succeeded;
use super::overwrite::Product;

/// Reads the input, unless the player may not copy it or the output would take its place.
fn read(console: &mut Console, common: &Common, file: &Path, output: &Output) -> Option<Input> {
    if output.replaces(file) {
        console.fail(msg!("output.original"));
        return None;
    }
    output.is_writable(console).then_some(())?;
    let input = Input::read(console, common, file, &Levels { level: None }, None)?;
    input.may_be_copied(console, output).then_some(input)
}

fn with_key_file<T>(console: &mut Console, path: &Path, result: Result<T, Message>) -> Option<T> {
    let source = Source::new(&path.to_string_lossy(), String::new());
    result.map_err(|message| console.refuse(Some(&source), &Problem::error(message))).ok()
}

fn own_key(console: &mut Console) -> Option<(AuthorKey, String)> {
    let path = author_key::path().map_err(|message| console.fail(message)).ok()?;
    let (key, is_new) = with_key_file(console, &path, author_key::read_or_make(&path))?;
    if is_new {
        console.print_line(&msg!("author-key.made"));
    }
    Some((key, path.to_string_lossy().into_owned()))
}

pub fn seal(console: &mut Console, common: &Common, args: &Seal) -> Option<()> {
    if is_standard_stream(&args.output) {
        console.fail(msg!("output.binary"));
        return None;
    }
    let output = Output::to(&args.output, args.force.force);
    let mut input = read(console, common, &args.file, &output)?;
    let mut claim = output.claim(console, Product::Pack)?;
    let mut is_sound = !input.is_damaged();
    for entry in &input.collection.entries {
        let problems =
            if args.keep_solutions { entry.check(None).problems } else { entry.problems.clone() };
        for error in problems.iter().filter(|problem| problem.is_error()) {
            input.report(console, entry, error);
            is_sound = false;
        }
    }
    // Nobody could mend a level in a pack.
    if !is_sound {
        console.report(Some(&input.source), None, &Problem::error(msg!("output.invalid")));
        console.conclude(Exit::No);
        return None;
    }
    let solutions = |entry: &Entry| {
        let Checked { solutions, runs, .. } = entry.check(None);
        solutions.len() + runs.len()
    };
    let left_out: usize =
        if args.keep_solutions { 0 } else { input.collection.entries.iter().map(solutions).sum() };
    let shown = Shown { solutions: args.keep_solutions, email: args.show_email };
    let copy = PublicCopy::of(&input.collection, shown);
    copy.masked
        .iter()
        .for_each(|(level, warning)| console.report(Some(&input.source), *level, warning));
    if !copy.may_be(&input.collection, &input.source.text, shown) {
        input.source.text = estiba_formats::write(&copy.set, copy.set.own_format(), None).text;
    }
    if input.source.was_locked && !args.passphrase {
        console.warn(msg!("passphrase.dropped"));
    }
    let refuse = |console: &mut Console, problem: Problem| console.refuse(None, &problem);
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
    claim.write(console, bytes).then_some(())?;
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

pub fn unseal(console: &mut Console, common: &Common, args: &Unseal) -> Option<()> {
    let output = Output::to(&args.output, args.force.force);
    let input = read(console, common, &args.file, &output)?;
    if input.source.sealed_by.is_none() {
        console.refuse(Some(&input.source), &Problem::error(msg!("not-sealed")));
        return None;
    }
    let text = input.source.text.as_bytes();
    output.claim(console, Product::Bytes(text))?.write(console, text).then_some(())
}

pub fn key(console: &mut Console, action: Option<&Key>) -> Option<()> {
    if let Some(Key::Import { file, force }) = action {
        import(console, file, *force)?;
    }
    let (key, key_file) = own_key(console)?;
    let mut output = None;
    if let Some(Key::Export { output: path, force }) = action {
        let (output, text) = (output.insert(path), key.to_text());
        if is_standard_stream(output) {
            console.fail(msg!("output.secret"));
            return None;
        }
        let mut claim =
            Output::to(output, force.force).claim(console, Product::Bytes(text.as_bytes()))?;
        claim.readers = Readers::Owner;
        claim.write(console, text.as_bytes()).then_some(())?;
        console.print_line(&msg!("author-key.exported", path = output.display()));
    }
    console.print_record(&json!({
        "fingerprint": key.author().fingerprint(),
        "key": key_file,
        "output": output.map(|path| path.to_string_lossy()),
    }));
    console.print_line(&msg!(
        "author-key.where",
        fingerprint = key.author().fingerprint(),
        path = key_file
    ));
    Some(())
}

/// A key that is replaced is set aside, since its packs cannot be unsealed without it.
fn import(console: &mut Console, file: &Path, force: bool) -> Option<()> {
    let found =
        author_key::read(file).and_then(|key| key.ok_or_else(|| msg!("unreadable.missing")));
    let key = with_key_file(console, file, found)?;
    let path = author_key::path().map_err(|message| console.fail(message)).ok()?;
    match author_key::read(&path) {
        Ok(Some(own)) if own.author() == key.author() => return Some(()),
        Ok(None) => {}
        _ if !force => {
            console.fail(msg!("author-key.other", path = path.display()));
            return None;
        }
        _ => {
            let aside = (1..)
                .map(|number| path.with_extension(format!("{number}.key")))
                .find(|aside| !aside.exists())?;
            succeeded(console, &aside, fs::rename(&path, &aside)).then_some(())?;
            console.print_line(&msg!("author-key.set-aside", path = aside.display()));
        }
    }
    succeeded(console, &path, author_key::write_new(&path, &key)).then_some(())
}
