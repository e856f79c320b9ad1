//! `estiba progress export`

use estiba_formats::Format;
use estiba_rules::msg;
use serde_json::json;

use crate::cli::args::{Common, Output};
use crate::cli::console::Console;
use crate::cli::overwrite::Product;
use crate::cli::record;
use crate::store::{Store, StoreResult};

pub fn run(console: &mut Console, common: &Common, output: &Output) -> StoreResult<()> {
    if !output.format().is_none_or(Format::is_text) {
        console.fail(msg!("output.sok-only"));
        return Ok(());
    } else if !output.is_writable(console) {
        return Ok(());
    }
    let (collection, left_out) = Store::open_to_read()?.export()?;
    if left_out > 0 {
        console.warn(msg!("progress.left-out", count = left_out));
    }
    if collection.entries.is_empty() {
        // Writing nothing over an earlier export would destroy it.
        console.warn(msg!("progress.empty"));
        return Ok(());
    }
    let written = estiba_formats::write(&collection, Format::Sok, common.write_counts);
    let claim = output.claim(console, Product::Levels(&written.text));
    if let Some(delivery) = claim.and_then(|mut it| it.deliver(console, written.text.as_bytes())) {
        console.print_record(&record::merged([delivery, json!({ "levels": written.levels })]));
        if output.path().is_some() {
            console.print_line(&msg!("summary.export", count = written.levels));
        }
    }
    Ok(())
}
