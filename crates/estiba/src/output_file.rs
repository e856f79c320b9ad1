//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes beside `path` and then renames, so that a crash leaves the old file or the new one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed and not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A device or a pipe cannot be renamed over.
        return fs::write(&path, bytes);
    }
    let mut draft = draft_beside(&path)?;
    draft.write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// As [`write_whole`], but only if there is no such file yet.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    draft.write_all(bytes)?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Finds out before long work whether its result could be written.
pub fn probe(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(file) if file.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(file) if !file.is_file() => Ok(()),
        Ok(file) if file.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        _ => draft_beside(path).map(drop),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    // The draft's name would only confuse, so the error keeps just its kind.
    builder.prefix(".estiba-").tempfile_in(folder_of(path)).map_err(|error| error.kind().into())
}
