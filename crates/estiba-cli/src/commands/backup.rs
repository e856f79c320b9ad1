//! `estiba backup` and `estiba restore` copy the database of a community site, and put it back.

use std::path::PathBuf;

use estiba_rules::{Message, msg};
use estiba_store::atomic_file;
use serde_json::json;

use crate::files::output::Output;
use crate::files::overwrite::NewContent;
use crate::options::site::SiteFolder;
use crate::printing::console::Console;

#[derive(clap::Args)]
pub struct BackupArgs {
    #[command(flatten)]
    data: SiteFolder,
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    backup: PathBuf,
    #[command(flatten)]
    data: SiteFolder,
}

pub fn backup(console: &mut Console, args: &BackupArgs) -> Result<(), Message> {
    let (folder, path) = (args.data.folder()?, args.output.display());
    let output = Output { output: Some(args.output.clone()), force: args.force };
    let in_use = estiba_sqlite::files_of(&estiba_site::database_path(&folder));
    // The copy is renamed into place, which must not happen to a device or a pipe.
    if output.path().is_none() || args.output.exists() && !args.output.is_file() {
        return Err(msg!("site.backup-not-a-file", path = path));
    } else if in_use.iter().any(|file| output.replaces(file)) {
        return Err(msg!("site.backup-in-place", path = path));
    }
    let Some(mut permit) = output.permit(console, NewContent::Bytes(&[])) else { return Ok(()) };
    let copy = |file: &std::path::Path| estiba_site::backup(&folder, file);
    let Some(count) =
        permit.write_with(console, |path| atomic_file::write_by_name(path, copy, Result::is_ok))
    else {
        return Ok(());
    };
    let count = count?;
    console.print_record(&json!({ "output": path.to_string(), "sets": count }));
    console.print_line(&msg!("site.backed-up", count = count, path = path));
    Ok(())
}

pub fn restore(console: &mut Console, args: &RestoreArgs) -> Result<(), Message> {
    let folder = args.data.folder()?;
    if same_file::is_same_file(&args.backup, estiba_site::database_path(&folder)).unwrap_or(false) {
        return Err(msg!("site.backup-in-place", path = args.backup.display()));
    }
    let estiba_site::Restored { sets, set_aside } = estiba_site::restore(&args.backup, &folder)?;
    let old_database = set_aside.map(|path| path.display().to_string());
    console.print_record(
        &json!({ "data": folder.to_string_lossy(), "sets": sets, "set_aside": old_database }),
    );
    console.print_line(&msg!("site.restored", count = sets, path = folder.display()));
    old_database
        .into_iter()
        .for_each(|path| console.print_line(&msg!("site.set-aside", path = path)));
    Ok(())
}
