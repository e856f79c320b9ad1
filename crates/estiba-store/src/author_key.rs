//! Reading and making the author's key, which signs sealed packs.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use estiba_formats::pack::{AuthorKey, PublicKey};
use estiba_rules::{Message, msg};

use crate::atomic_file::{self, Readers};
use crate::paths;

/// Far more than a key has, so that a wrong file is refused without being read whole.
const MAX_BYTES: u64 = 1 << 16;

pub fn path() -> Result<PathBuf, Message> {
    paths::key_file().ok_or_else(|| msg!("no-home"))
}

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<AuthorKey>, Message> {
    match read_start(path) {
        Ok(text) => AuthorKey::from_text(&text).map(Some),
        Err(error) if paths::is_missing(&error) => Ok(None),
        Err(error) => Err(msg!("unreadable.other", cause = error)),
    }
}

/// Whether the file holds a key, even a damaged one or one from a later release.
pub fn is_key_file(path: &Path) -> bool {
    path.is_file() && read_start(path).is_ok_and(|text| AuthorKey::is_key_file(&text))
}

fn read_start(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(estiba_formats::decode(&bytes, None).unwrap_or_default())
}

/// The player's key, and whether it has just been made.
pub fn read_or_make(path: &Path) -> Result<(AuthorKey, bool), Message> {
    if let Some(key) = read(path)? {
        return Ok((key, false));
    }
    let unwritable =
        |cause: &dyn std::fmt::Display| msg!("unwritable", path = path.display(), cause = cause);
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(|error| unwritable(&error))?;
    let key = AuthorKey::new(secret);
    match write_new(path, &key) {
        Ok(()) => Ok((key, true)),
        // Another command may have made one meanwhile.
        Err(error) => read(path)?.map(|key| (key, false)).ok_or_else(|| unwritable(&error)),
    }
}

/// Whether the player holds the key of this author.
pub fn is_own(author: PublicKey) -> bool {
    matches!(path().and_then(|path| read(&path)), Ok(Some(key)) if key.author() == author)
}

/// Writes a key atomically, readable by its owner alone, and never over another file.
pub fn write_new(path: &Path, key: &AuthorKey) -> io::Result<()> {
    fs::create_dir_all(atomic_file::folder_of(path))?;
    atomic_file::write_new(Readers::Owner, path, key.to_text().as_bytes())
}
