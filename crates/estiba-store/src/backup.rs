//! Making and restoring a backup of the player's progress and the editor's drafts.

use std::path::Path;

use estiba_formats::progress::{Backup, ImportCounts};
use estiba_rules::{Message, msg};

use crate::drafts::{self, Drafts};
use crate::progress::Store;

pub fn create(store: &Store) -> Result<Backup, Message> {
    Ok(Backup { drafts: drafts::of_all_files(), ..store.contents()? })
}

pub fn restore(store: &Store, mut backup: Backup) -> Result<ImportCounts, Message> {
    let refused = backup.drop_invalid_moves();
    let offered = Backup { drafts: std::mem::take(&mut backup.drafts), ..Backup::default() };
    let mut imported = ImportCounts { refused, ..store.merge(backup)? };
    let mut all = Backup { drafts: drafts::of_all_files(), ..Backup::default() };
    let known = all.drafts.len();
    imported += all.merge(offered);
    for draft in &all.drafts[known..] {
        let kept = Drafts::of(draft.path.as_deref().map(Path::new)).save(&draft.id, draft);
        kept.map_err(|error| msg!("editor.draft-unwritable", cause = error))?;
    }
    Ok(imported)
}
