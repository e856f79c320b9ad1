//! Works out what replacing a file would lose. Every output goes through this check.

use std::path::Path;

use estiba_formats::progress::Backup;
use estiba_formats::{Collection, OverwriteLoss, ReadOptions, pack};
use estiba_publish::MadeFile;
use estiba_rules::{Message, msg};
use estiba_system::level_file;

/// What a command is about to write.
#[derive(Clone, Copy)]
pub enum NewContent<'a> {
    /// A file of levels, as its text.
    Levels(&'a str),
    /// The shortest solution of each of these levels.
    SolutionList(&'a Collection),
    /// The file itself with changes: its levels before and after.
    Edit(&'a Collection, &'a Collection),
    /// Something that can be made again from its inputs. It replaces another of its kind.
    Made(MadeFile),
    Pack,
    Backup(&'a Backup),
    ManualPage,
    /// Anything else. It replaces only the same bytes.
    Bytes(&'a [u8]),
}

/// The things that would be lost. `options` are those that the file is read with.
pub fn losses(path: &Path, options: &ReadOptions, new_content: NewContent) -> Vec<Message> {
    if !path.is_file() {
        return Vec::new();
    }
    let Ok(bytes) = level_file::bytes_of(path) else { return vec![msg!("loss.contents")] };
    let is_replaceable = match new_content {
        NewContent::Made(kind) => kind.is_kind_of(&bytes),
        NewContent::Pack => pack::is_pack(&bytes) || pack::passphrase::may_hold_pack(&bytes),
        NewContent::ManualPage => {
            bytes.split(|&byte| byte == b'\n').take(3).any(|it| it.starts_with(b".TH estiba"))
        }
        NewContent::Bytes(new) => bytes == new,
        NewContent::Levels(new) => bytes == new.as_bytes(),
        NewContent::SolutionList(_) | NewContent::Edit(..) | NewContent::Backup(_) => false,
    };
    if is_replaceable || bytes.trim_ascii().is_empty() {
        return Vec::new();
    }
    if let NewContent::Backup(new) = new_content
        && let Some(old) = Backup::is_backup(&bytes).then(|| Backup::read(&bytes).ok()).flatten()
    {
        let count = old.lost_in(new);
        return Vec::from_iter((count > 0).then(|| msg!("loss.progress", count = count)));
    }
    let loss = match new_content {
        NewContent::Edit(old, new) => Some(OverwriteLoss::of_levels(old, new)),
        _ => loss_in(&bytes, options, new_content),
    };
    let Some(OverwriteLoss { levels, solutions, text }) = loss else {
        return vec![msg!("loss.contents")];
    };
    let messages = [
        (levels > 0).then(|| msg!("loss.levels", count = levels)),
        (solutions > 0).then(|| msg!("loss.solutions", count = solutions)),
        (text && levels == 0).then(|| msg!("loss.words")),
    ];
    messages.into_iter().flatten().collect()
}

/// `None` if the old file holds something that cannot be counted in levels and solutions.
fn loss_in(bytes: &[u8], options: &ReadOptions, new_content: NewContent) -> Option<OverwriteLoss> {
    let text = options.text_of(bytes).unwrap_or_default();
    // A page has levels in it, but they are not what its owner would miss.
    let is_made = MadeFile::ALL.iter().any(|kind| kind.is_kind_of(bytes));
    let old = if is_made { None } else { estiba_formats::parse(&text).ok() };
    match (new_content, &old) {
        (NewContent::SolutionList(new), None) => OverwriteLoss::of_list(&text, new),
        (NewContent::Levels(new_text), Some(old)) => {
            let new = estiba_formats::parse(new_text).unwrap_or_default();
            Some(OverwriteLoss::of_file((old, &text), (&new, new_text)))
        }
        (_, old) => old.as_ref().map(|old| OverwriteLoss::of_levels(old, &Collection::default())),
    }
}
