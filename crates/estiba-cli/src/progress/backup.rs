//! `estiba progress backup`

use estiba_rules::{Message, msg};
use estiba_store::backup;
use estiba_store::atomic_file::Readers;
use estiba_store::progress::Store;
use serde_json::json;

use crate::args::Output;
use crate::console::Console;
use crate::overwrite::Product;
use crate::record;

pub fn run(console: &mut Console, output: &Output) -> Result<(), Message> {
    let contents = backup::create(&Store::open_to_read()?)?;
    let Some(mut claim) = output.claim(console, Product::Backup(&contents)) else { return Ok(()) };
    // It may hold the token of a nickname.
    claim.readers = Readers::Owner;
    if let Some(delivery) = claim.deliver(console, contents.write().as_bytes()) {
        let (levels, files) = (contents.levels.len(), contents.files.len() + contents.drafts.len());
        console
            .print_record(&record::merged([delivery, json!({ "levels": levels, "files": files })]));
        if output.path().is_some() {
            console.print_line(&msg!("summary.backup", levels = levels, files = files));
        }
    }
    Ok(())
}
