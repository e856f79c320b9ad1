//! `estiba key` shows, exports or imports the key that signs an author's packs.

use std::fs;
use std::path::{Path, PathBuf};

use estiba_formats::pack::AuthorKey;
use estiba_rules::{Message, msg};
use estiba_store::atomic_file::Readers;
use estiba_store::author_key;
use estiba_system::level_file::{Source, is_standard_stream};
use serde_json::json;

use crate::failure::Failure;
use crate::files::output::{Output, check_io};
use crate::files::overwrite::NewContent;
use crate::printing::console::Console;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<KeyCommand>,
}

#[derive(clap::Subcommand)]
enum KeyCommand {
    Export {
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        #[arg(long)]
        force: bool,
    },
    Import {
        file: PathBuf,
        #[arg(long)]
        force: bool,
    },
}

pub fn run(console: &mut Console, args: &Args) -> Result<(), Failure> {
    if let Some(KeyCommand::Import { file, force }) = &args.command {
        import(console, file, *force)?;
    }
    let (key, key_file) = own_key(console)?;
    let mut exported = None;
    if let Some(KeyCommand::Export { output, force }) = &args.command {
        if is_standard_stream(output) {
            return Err(msg!("output.secret").into());
        }
        let text = key.to_text();
        let mut permit =
            Output::to(output, *force).permit(console, NewContent::Bytes(text.as_bytes()))?;
        permit.readers = Readers::Owner;
        permit.write(console, text.as_bytes())?;
        console.print_line(&msg!("author-key.exported", path = output.display()));
        exported = Some(output.to_string_lossy());
    }
    let fingerprint = key.author().fingerprint();
    let record = json!({ "fingerprint": fingerprint, "key": key_file, "output": exported });
    console.print_record(&record);
    console.print_line(&msg!("author-key.where", fingerprint = fingerprint, path = key_file));
    Ok(())
}

/// A key that is replaced is set aside, since its packs cannot be unsealed without it.
fn import(console: &mut Console, file: &Path, force: bool) -> Result<(), Failure> {
    let found =
        author_key::read(file).and_then(|key| key.ok_or_else(|| msg!("unreadable.missing")));
    let (key, path) = (found.map_err(|cause| failure_at(file, cause))?, author_key::path()?);
    match author_key::read(&path) {
        Ok(Some(own)) if own.author() == key.author() => return Ok(()),
        Ok(None) => {}
        _ if !force => return Err(msg!("author-key.other", path = path.display()).into()),
        _ => {
            let mut numbered = (1..).map(|number| path.with_extension(format!("{number}.key")));
            let unused = numbered.find(|it| !it.exists()).expect("the numbers have no end");
            check_io(&unused, fs::rename(&path, &unused))?;
            console.print_line(&msg!("author-key.set-aside", path = unused.display()));
        }
    }
    Ok(check_io(&path, author_key::write_new(&path, &key))?)
}

fn failure_at(path: &Path, cause: Message) -> Failure {
    Failure::in_file(&Source::new(&path.to_string_lossy(), String::new()), cause)
}

/// The key and the path of its file. The first call makes the key.
pub fn own_key(console: &mut Console) -> Result<(AuthorKey, String), Failure> {
    let path = author_key::path()?;
    let (key, is_new) = author_key::read_or_make(&path).map_err(|it| failure_at(&path, it))?;
    if is_new {
        console.print_line(&msg!("author-key.made"));
    }
    Ok((key, path.to_string_lossy().into_owned()))
}
