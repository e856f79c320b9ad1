//! `estiba backup` and `estiba restore` copy the database of a community site, and put it back.

use std::path::{Path, PathBuf};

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
    let output = Output::to(&args.output, args.force);
    let in_use = estiba_sqlite::files_of(&estiba_site::database_path(&folder));
    // The copy is renamed into place, which must not happen to a device or a pipe.
    if output.path().is_none() || args.output.exists() && !args.output.is_file() {
        return Err(msg!("site.backup-not-a-file", path = path));
    } else if in_use.iter().any(|file| output.replaces(file)) {
        return Err(msg!("site.backup-in-place", path = path));
    }
    let mut permit = output.permit(console, NewContent::Bytes(&[]))?;
    let copy = |file: &Path| estiba_site::backup(&folder, file);
    let count =
        permit.write_with(|path| atomic_file::write_by_name(path, copy, Result::is_ok))??;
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
    let set_aside = set_aside.map(|path| path.display().to_string());
    let data = folder.to_string_lossy();
    console.print_record(&json!({ "data": data, "sets": sets, "set_aside": set_aside }));
    console.print_line(&msg!("site.restored", count = sets, path = data));
    if let Some(path) = set_aside {
        console.print_line(&msg!("site.set-aside", path = path));
    }
    Ok(())
}
