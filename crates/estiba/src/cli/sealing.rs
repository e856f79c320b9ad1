//! `estiba seal`, `estiba unseal` and `estiba key`

use std::fs;
use std::path::Path;

use estiba_formats::Problem;
use estiba_formats::pack::{self, AuthorKey};
use estiba_rules::{Message, msg};
use serde_json::json;

use super::args::{Common, Key, Levels, Output, Seal, Unseal};
use super::console::{Console, Exit};
use super::input::Input;
use super::output::succeeded;
use crate::level_file::Source;
use crate::{author_key, output_file, passphrase};

/// Reads the input, unless the output would replace it or the player may not copy it.
fn read(console: &mut Console, common: &Common, file: &Path, output: &Path) -> Option<Input> {
    let output = Output { output: Some(output.to_owned()), force: true };
    let key_file = author_key::path().ok();
    if [Some(file), key_file.as_deref()]
        .into_iter()
        .flatten()
        .any(|precious| output.replaces(precious))
    {
        console.fail(msg!("output.original"));
        return None;
    }
    let is_allowed = output.is_allowed(console, []);
    let input =
        is_allowed.then(|| Input::read(console, common, file, &Levels { level: None }, None))??;
    input.may_be_copied(console).then_some(input)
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
    if crate::level_file::is_standard_stream(&args.output) {
        console.fail(msg!("output.binary"));
        return None;
    }
    let mut input = read(console, common, &args.file, &args.output)?;
    input.collection.entries.iter().for_each(|entry| input.report_errors(console, entry));
    // Nobody could mend a level in a pack.
    if input.is_damaged() || input.collection.entries.iter().any(|entry| entry.has_errors()) {
        console.report(Some(&input.source), None, &Problem::error(msg!("output.invalid")));
        console.conclude(Exit::No);
        return None;
    }
    let stored: usize = input.collection.entries.iter().map(|entry| entry.snapshots.len()).sum();
    let left_out = if args.keep_solutions { 0 } else { stored };
    if left_out > 0 {
        input.collection.entries.iter_mut().for_each(|entry| entry.snapshots.clear());
        let format = input.collection.own_format();
        input.source.text = estiba_formats::write(&input.collection, format, None).text;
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
    succeeded(console, &args.output, output_file::write_whole(&args.output, &bytes))
        .then_some(())?;
    let (fingerprint, count) = (key.author().fingerprint(), input.collection.entries.len());
    if console.json {
        let output = args.output.to_string_lossy();
        console.print_record(&json!({ "output": output, "levels": count, "solutions_left_out": left_out, "fingerprint": fingerprint, "key": key_file }));
    }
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
    let input = read(console, common, &args.file, &args.output)?;
    if input.source.sealed_by.is_none() {
        console.refuse(Some(&input.source), &Problem::error(msg!("not-sealed")));
        return None;
    }
    Output { output: Some(args.output.clone()), force: false }
        .write(console, &input.source.text)
        .then_some(())
}

pub fn key(console: &mut Console, action: Option<&Key>) -> Option<()> {
    if let Some(Key::Import { file, force }) = action {
        import(console, file, *force)?;
    }
    let (key, key_file) = own_key(console)?;
    if let Some(Key::Export { output }) = action {
        succeeded(console, output, author_key::write_new(output, &key)).then_some(())?;
        console.print_line(&msg!("author-key.exported", path = output.display()));
    }
    if console.json {
        console
            .print_record(&json!({ "fingerprint": key.author().fingerprint(), "key": key_file }));
    }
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
