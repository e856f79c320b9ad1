//! `estiba progress export` writes solutions and saved games as SOK, for other programs.

use estiba_formats::{Format, progress};
use estiba_rules::{Message, msg};
use estiba_store::progress::Store;
use serde_json::json;

use crate::files::output::Output;
use crate::files::overwrite::NewContent;
use crate::options::global::GlobalOptions;
use crate::printing::console::Console;
use crate::printing::record;

pub fn run(console: &mut Console, global: &GlobalOptions, output: &Output) -> Result<(), Message> {
    if !output.format().is_none_or(Format::is_text) {
        return Err(msg!("output.sok-only"));
    }
    output.check_writable()?;
    let (collection, left_out) = progress::export(Store::open_to_read()?.all_progress()?)?;
    if left_out > 0 {
        console.warn(msg!("progress.left-out", count = left_out));
    }
    if collection.entries.is_empty() {
        // Writing nothing over an earlier export would destroy it.
        console.warn(msg!("progress.empty"));
        return Ok(());
    }
    let written = estiba_formats::write(&collection, Format::Sok, global.write_counts);
    let read_back = estiba_formats::read(written.text.as_bytes());
    if !read_back
        .is_ok_and(|set| set.problems.is_empty() && set.entries.iter().all(|it| !it.has_errors()))
    {
        console.warn(msg!("progress.too-large"));
    }
    let permit = output.permit(console, NewContent::Levels(&written.text))?;
    let destination = permit.write_or_embed(console, written.text.as_bytes())?;
    console.print_record(&record::merged([destination, json!({ "levels": written.levels })]));
    if output.path().is_some() {
        console.print_line(&msg!("summary.export", count = written.levels));
    }
    Ok(())
}
