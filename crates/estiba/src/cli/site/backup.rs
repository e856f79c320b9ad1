//! `estiba backup`

use estiba_rules::{Message, msg};
use serde_json::json;

use super::args::Backup;
use crate::cli::args::Output;
use crate::cli::console::Console;
use crate::cli::overwrite::Product;
use crate::output_file;

pub fn run(console: &mut Console, args: &Backup) -> Result<(), Message> {
    let (folder, path) = (args.data.folder()?, args.output.display());
    let output = Output { output: Some(args.output.clone()), force: args.force };
    let in_use = estiba_sqlite::files_of(&estiba_site::database_in(&folder));
    // The copy is renamed into place, which must not happen to a device or a pipe.
    if output.path().is_none() || args.output.exists() && !args.output.is_file() {
        return Err(msg!("site.backup-not-a-file", path = path));
    } else if in_use.iter().any(|file| output.replaces(file)) {
        return Err(msg!("site.backup-in-place", path = path));
    }
    let Some(mut claim) = output.claim(console, Product::Bytes(&[])) else { return Ok(()) };
    let copy = |file: &std::path::Path| estiba_site::backup(&folder, file);
    let Some(count) =
        claim.write_with(console, |path| output_file::write_by_name(path, copy, Result::is_ok))
    else {
        return Ok(());
    };
    let count = count?;
    console.print_record(&json!({ "output": path.to_string(), "sets": count }));
    console.print_line(&msg!("site.backed-up", count = count, path = path));
    Ok(())
}
