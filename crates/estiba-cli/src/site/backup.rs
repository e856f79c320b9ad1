//! `estiba backup` and `estiba restore`

use estiba_rules::{Message, msg};
use estiba_store::atomic_file;
use serde_json::json;

use super::args::{Backup, Restore};
use crate::args::Output;
use crate::console::Console;
use crate::overwrite::Product;

pub fn run(console: &mut Console, args: &Backup) -> Result<(), Message> {
    let (folder, path) = (args.data.folder()?, args.output.display());
    let output = Output { output: Some(args.output.clone()), force: args.force };
    let in_use = estiba_sqlite::files_of(&estiba_site::database_path(&folder));
    // The copy is renamed into place, which must not happen to a device or a pipe.
    if output.path().is_none() || args.output.exists() && !args.output.is_file() {
        return Err(msg!("site.backup-not-a-file", path = path));
    } else if in_use.iter().any(|file| output.replaces(file)) {
        return Err(msg!("site.backup-in-place", path = path));
    }
    let Some(mut claim) = output.claim(console, Product::Bytes(&[])) else { return Ok(()) };
    let copy = |file: &std::path::Path| estiba_site::backup(&folder, file);
    let Some(count) =
        claim.write_with(console, |path| atomic_file::write_by_name(path, copy, Result::is_ok))
    else {
        return Ok(());
    };
    let count = count?;
    console.print_record(&json!({ "output": path.to_string(), "sets": count }));
    console.print_line(&msg!("site.backed-up", count = count, path = path));
    Ok(())
}

pub fn restore(console: &mut Console, args: &Restore) -> Result<(), Message> {
    let folder = args.data.folder()?;
    if same_file::is_same_file(&args.backup, estiba_site::database_path(&folder)).unwrap_or(false) {
        return Err(msg!("site.backup-in-place", path = args.backup.display()));
    }
    let estiba_site::Restored { sets, set_aside } = estiba_site::restore(&args.backup, &folder)?;
    let aside = set_aside.map(|path| path.display().to_string());
    console.print_record(
        &json!({ "data": folder.to_string_lossy(), "sets": sets, "set_aside": aside }),
    );
    console.print_line(&msg!("site.restored", count = sets, path = folder.display()));
    aside.into_iter().for_each(|path| console.print_line(&msg!("site.set-aside", path = path)));
    Ok(())
}
