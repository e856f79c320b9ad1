//! `estiba key` shows, exports or imports the key that signs an author's packs.

use std::fs;
use std::path::{Path, PathBuf};

use estiba_formats::Problem;
use estiba_formats::pack::AuthorKey;
use estiba_rules::{Message, msg};
use estiba_store::atomic_file::Readers;
use estiba_store::author_key;
use estiba_system::level_file::{Source, is_standard_stream};
use serde_json::json;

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

pub fn run(console: &mut Console, args: &Args) -> Option<()> {
    if let Some(KeyCommand::Import { file, force }) = &args.command {
        import(console, file, *force)?;
    }
    let (key, key_file) = own_key(console)?;
    let mut output = None;
    if let Some(KeyCommand::Export { output: path, force }) = &args.command {
        let (output, text) = (output.insert(path), key.to_text());
        if is_standard_stream(output) {
            console.fail(msg!("output.secret"));
            return None;
        }
        let mut permit =
            Output::to(output, *force).permit(console, NewContent::Bytes(text.as_bytes()))?;
        permit.readers = Readers::Owner;
        permit.write(console, text.as_bytes()).then_some(())?;
        console.print_line(&msg!("author-key.exported", path = output.display()));
    }
    console.print_record(&json!({
        "fingerprint": key.author().fingerprint(),
        "key": key_file,
        "output": output.map(|path| path.to_string_lossy()),
    }));
    console.print_line(&msg!(
        "author-key.where",
        fingerprint = key.author().fingerprint(),
        path = key_file
    ));
    Some(())
}

/// A key that is replaced is set aside, since its packs cannot be unsealed without it.
fn import(console: &mut Console, file: &Path, force: bool) -> Option<()> {
    let found =
        author_key::read(file).and_then(|key| key.ok_or_else(|| msg!("unreadable.missing")));
    let key = or_report_at(console, file, found)?;
    let path = author_key::path().map_err(|message| console.fail(message)).ok()?;
    match author_key::read(&path) {
        Ok(Some(own)) if own.author() == key.author() => return Some(()),
        Ok(None) => {}
        _ if !force => {
            console.fail(msg!("author-key.other", path = path.display()));
            return None;
        }
        _ => {
            let old_key_path = (1..)
                .map(|number| path.with_extension(format!("{number}.key")))
                .find(|old_key_path| !old_key_path.exists())?;
            check_io(console, &old_key_path, fs::rename(&path, &old_key_path)).then_some(())?;
            console.print_line(&msg!("author-key.set-aside", path = old_key_path.display()));
        }
    }
    check_io(console, &path, author_key::write_new(&path, &key)).then_some(())
}

fn or_report_at<T>(console: &mut Console, path: &Path, result: Result<T, Message>) -> Option<T> {
    let source = Source::new(&path.to_string_lossy(), String::new());
    result.map_err(|message| console.fail_with(Some(&source), &Problem::error(message))).ok()
}

/// The key and the path of its file. The first call makes the key.
pub fn own_key(console: &mut Console) -> Option<(AuthorKey, String)> {
    let path = author_key::path().map_err(|message| console.fail(message)).ok()?;
    let (key, is_new) = or_report_at(console, &path, author_key::read_or_make(&path))?;
    if is_new {
        console.print_line(&msg!("author-key.made"));
    }
    Some((key, path.to_string_lossy().into_owned()))
}
