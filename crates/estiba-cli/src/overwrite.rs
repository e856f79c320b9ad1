//! What replacing a file would lose. Every output is judged here.

use std::path::Path;

use estiba_formats::progress::Backup;
use estiba_formats::{Collection, Loss, ReadOptions, pack};
use estiba_publish::MadeFile;
use estiba_rules::{Message, msg};
use estiba_system::level_file;

/// What a command is about to write.
#[derive(Clone, Copy)]
pub enum Product<'a> {
    /// A file of levels, as its text.
    Levels(&'a str),
    /// The shortest solution of each of these levels.
    List(&'a Collection),
    /// The file itself with changes: its levels before and after.
    Edit(&'a Collection, &'a Collection),
    /// Something that can be made again from its inputs. It replaces another of its kind.
    Made(MadeFile),
    Pack,
    Backup(&'a Backup),
    ManualPage,
    /// These bytes, which stand in for no others.
    Bytes(&'a [u8]),
}

/// The things that would be lost. `options` are those that the file is read with.
pub fn losses(path: &Path, options: &ReadOptions, product: Product) -> Vec<Message> {
    if !path.is_file() {
        return Vec::new();
    }
    let Ok(bytes) = level_file::bytes_of(path) else { return vec![msg!("loss.contents")] };
    let is_spare = match product {
        Product::Made(kind) => kind.is_kind_of(&bytes),
        Product::Pack => pack::is_pack(&bytes) || pack::passphrase::may_hold_pack(&bytes),
        Product::ManualPage => {
            bytes.split(|&byte| byte == b'\n').take(3).any(|it| it.starts_with(b".TH estiba"))
        }
        Product::Bytes(new) => bytes == new,
        Product::Levels(new) => bytes == new.as_bytes(),
        Product::List(_) | Product::Edit(..) | Product::Backup(_) => false,
    };
    if is_spare || bytes.trim_ascii().is_empty() {
        return Vec::new();
    }
    if let Product::Backup(new) = product
        && let Some(old) = Backup::is_in(&bytes).then(|| Backup::read(&bytes).ok()).flatten()
    {
        let count = old.lost_in(new);
        return Vec::from_iter((count > 0).then(|| msg!("loss.progress", count = count)));
    }
    let text = options.text_of(&bytes).unwrap_or_default();
    // A page has levels in it, but they are not what its owner would miss.
    let is_made = MadeFile::ALL.iter().any(|kind| kind.is_kind_of(&bytes));
    let old = estiba_formats::parse(&text).ok().filter(|_| !is_made);
    let loss = match (product, &old) {
        (Product::Edit(old, new), _) => Some(Loss::of_levels(old, new)),
        (Product::List(new), None) => Loss::of_list(&text, new),
        (Product::Levels(new_text), Some(old)) => {
            let new = estiba_formats::parse(new_text).unwrap_or_default();
            Some(Loss::of_file((old, &text), (&new, new_text)))
        }
        (_, old) => old.as_ref().map(|old| Loss::of_levels(old, &Collection::default())),
    };
    let Some(Loss { levels, solutions, words }) = loss else { return vec![msg!("loss.contents")] };
    let messages = [
        (levels > 0).then(|| msg!("loss.levels", count = levels)),
        (solutions > 0).then(|| msg!("loss.solutions", count = solutions)),
        (words && levels == 0).then(|| msg!("loss.words")),
    ];
    messages.into_iter().flatten().collect()
}
