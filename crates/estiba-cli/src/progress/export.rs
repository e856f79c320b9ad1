//! `estiba progress export`

use estiba_formats::{Format, progress};
use estiba_rules::{Message, msg};
use estiba_store::progress::Store;
use serde_json::json;

use crate::args::{Common, Output};
use crate::console::Console;
use crate::overwrite::Product;
use crate::record;

pub fn run(console: &mut Console, common: &Common, output: &Output) -> Result<(), Message> {
    if !output.format().is_none_or(Format::is_text) {
        console.fail(msg!("output.sok-only"));
        return Ok(());
    } else if !output.is_writable(console) {
        return Ok(());
    }
    let (collection, left_out) = progress::export(Store::open_to_read()?.all_progress()?)?;
    if left_out > 0 {
        console.warn(msg!("progress.left-out", count = left_out));
    }
    if collection.entries.is_empty() {
        // Writing nothing over an earlier export would destroy it.
        console.warn(msg!("progress.empty"));
        return Ok(());
    }
    let written = estiba_formats::write(&collection, Format::Sok, common.write_counts);
    let read_back = estiba_formats::read(written.text.as_bytes());
    if !read_back
        .is_ok_and(|set| set.problems.is_empty() && set.entries.iter().all(|it| !it.has_errors()))
    {
        console.warn(msg!("progress.too-large"));
    }
    let claim = output.claim(console, Product::Levels(&written.text));
    if let Some(delivery) = claim.and_then(|mut it| it.deliver(console, written.text.as_bytes())) {
        console.print_record(&record::merged([delivery, json!({ "levels": written.levels })]));
        if output.path().is_some() {
            console.print_line(&msg!("summary.export", count = written.levels));
        }
    }
    Ok(())
}
