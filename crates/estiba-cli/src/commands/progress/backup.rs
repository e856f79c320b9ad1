//! `estiba progress backup` writes all progress, pasted sets and drafts to one file.

use estiba_rules::{Message, msg};
use estiba_store::atomic_file::Readers;
use estiba_store::backup;
use estiba_store::progress::Store;
use serde_json::json;

use crate::files::output::Output;
use crate::files::overwrite::NewContent;
use crate::printing::console::Console;
use crate::printing::record;

pub fn run(console: &mut Console, output: &Output) -> Result<(), Message> {
    let contents = backup::create(&Store::open_to_read()?)?;
    let mut permit = output.permit(console, NewContent::Backup(&contents))?;
    // It may hold the token of a nickname.
    permit.readers = Readers::Owner;
    let destination = permit.write_or_embed(console, contents.write().as_bytes())?;
    let (levels, files) = (contents.levels.len(), contents.files.len() + contents.drafts.len());
    let counts = json!({ "levels": levels, "files": files });
    console.print_record(&record::merged([destination, counts]));
    if output.path().is_some() {
        console.print_line(&msg!("summary.backup", levels = levels, files = files));
    }
    Ok(())
}
