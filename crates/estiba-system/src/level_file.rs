//! Level files on disk.

use std::cell::OnceCell;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use estiba_formats::pack::{self, PublicKey};
use estiba_formats::progress::{Backup, Protection};
use estiba_formats::{Collection, Problem, ReadOptions};
use estiba_game::Language;
use estiba_rules::{Message, limits, msg};
use estiba_store::{author_key, paths};
use walkdir::WalkDir;

use crate::passphrase;

/// What it may take to read a file.
#[derive(Clone, Copy, Default)]
pub struct Access<'a> {
    pub options: Option<&'a ReadOptions>,
    /// The language in which to ask for a passphrase, where asking is possible.
    pub asks_in: Option<Language>,
}

/// The decoded text of a file, kept so that a problem can show its line.
#[derive(Clone, Default)]
pub struct Source {
    /// The path as the user gave it.
    pub name: String,
    pub text: String,
    /// Who signed it, if it came in a sealed pack.
    pub sealed_by: Option<PublicKey>,
    /// The sealed pack as it came, to hand on unopened.
    pub pack: Vec<u8>,
    /// It took a passphrase to read it.
    pub was_locked: bool,
    line_starts: OnceCell<Vec<u32>>,
}

/// A file that could not be used, with as much of it as was read.
pub struct ReadFailure {
    pub source: Source,
    pub problem: Problem,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text, ..Self::default() }
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path, access: Access) -> Result<Self, Box<ReadFailure>> {
        Self::of_bytes(path, bytes_of(path), access)
    }

    pub fn of_bytes(
        path: &Path,
        bytes: io::Result<Vec<u8>>,
        access: Access,
    ) -> Result<Self, Box<ReadFailure>> {
        let name = path.to_string_lossy();
        let fail = |problem| ReadFailure { source: Self::new(&name, String::new()), problem };
        let bytes = bytes.map_err(|error| fail(Problem::error(why_unreadable(path, &error))))?;
        Ok(Self { name: name.to_string(), ..open(&bytes, access).map_err(fail)? })
    }

    pub fn protection(&self) -> Protection {
        Protection::of(self.sealed_by.is_some(), self.was_locked)
    }

    /// Only its author may take the levels out of a sealed pack.
    pub fn check_author(&self) -> Result<(), Problem> {
        let other = self.sealed_by.filter(|&author| !author_key::is_own(author));
        let Some(author) = other else { return Ok(()) };
        Err(Problem::error(msg!("author-key.needed", fingerprint = author.fingerprint())))
    }

    /// A line, counted from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        let starts = self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            [0].into_iter().chain(later).collect()
        });
        let start = *starts.get(number as usize - 1)? as usize;
        let end = starts.get(number as usize).map_or(self.text.len(), |&next| next as usize - 1);
        Some(&self.text[start..end]).filter(|_| !self.text.is_empty())
    }
}

fn open(bytes: &[u8], access: Access) -> Result<Source, Problem> {
    let ask = || passphrase::existing(access.asks_in);
    let encoding = access.options.and_then(|options| options.encoding.as_deref());
    let (mut text, sealed_by) = pack::passphrase::text_of(bytes, encoding, ask)?;
    if let Some(options) = access.options.filter(|_| sealed_by.is_none()) {
        text = options.symbols.translate(text);
    }
    let was_locked = pack::passphrase::is_locked(bytes);
    let pack = if sealed_by.is_some() { bytes.to_vec() } else { Vec::new() };
    Ok(Source { text, sealed_by, pack, was_locked, ..Source::default() })
}

pub fn why_unreadable(path: &Path, error: &io::Error) -> Message {
    match error.kind() {
        io::ErrorKind::NotFound => msg!("unreadable.missing"),
        _ if path.is_dir() => msg!("unreadable.folder"),
        _ => msg!("unreadable.other", cause = error),
    }
}

/// Reads one byte more than a level file may have, which is enough to refuse one that never ends. A
/// backup holds all that a store does, and so has no limit.
pub fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut reader: Box<dyn Read> =
        if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    reader.by_ref().take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if Backup::is_backup(&bytes) {
        reader.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// What the progress store knows a file by, in the terminal and in the browser alike.
pub fn full_name(path: &Path) -> Option<String> {
    std::fs::canonicalize(path).ok()?.into_os_string().into_string().ok()
}

/// The same for a built-in set.
pub fn built_in_name(name: &str) -> String {
    format!("({name})")
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub struct LevelFile {
    pub source: Source,
    pub collection: Collection,
}

impl LevelFile {
    pub fn read(path: &Path, access: Access) -> Result<Self, Box<ReadFailure>> {
        Self::of_source(Source::read(path, access)?)
    }

    pub fn of_source(source: Source) -> Result<Self, Box<ReadFailure>> {
        match estiba_formats::parse(&source.text) {
            Ok(collection) => Ok(Self { source, collection }),
            Err(problem) => Err(Box::new(ReadFailure { source, problem })),
        }
    }
}

impl ReadFailure {
    /// The file is simply something else, as many in a folder are.
    pub fn is_other_content(&self) -> bool {
        matches!(
            self.problem.message.key,
            "no-level" | "no-level.digits" | "unreadable.binary" | "unreadable.zip" | "limit.file"
        )
    }
}

/// The files in a folder and those below it, in the order that people number them, without the
/// hidden ones and those too large to be level files.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let may_hold_levels =
        |file: Metadata| file.is_file() && file.len() <= limits::FILE_BYTES as u64;
    WalkDir::new(folder)
        .follow_links(true)
        .sort_by_key(|entry| natural_key(&entry.file_name().to_string_lossy()))
        .into_iter()
        .filter_entry(is_visible)
        .filter_map(Result::ok)
        // On Unix, closing any handle of the store would release the locks that SQLite holds on it.
        .filter(|entry| !paths::is_progress_name(entry.file_name()))
        .filter(move |entry| entry.metadata().is_ok_and(may_hold_levels))
        .map(walkdir::DirEntry::into_path)
}

/// Pads numbers, so that `screen.2` sorts before `screen.10`.
fn natural_key(name: &str) -> String {
    let characters: Vec<char> = name.to_lowercase().chars().collect();
    let pad = |run: &[char]| {
        let text: String = run.iter().collect();
        if run[0].is_ascii_digit() { format!("{text:0>20}") } else { text }
    };
    characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(pad).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_lists_its_files_by_number_and_never_the_progress_store() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["s.10", "progress.sqlite", "progress.sqlite-shm", "s.2", ".hidden"] {
            File::create(folder.path().join(name)).unwrap();
        }
        let found: Vec<_> = files_in(folder.path()).collect();
        assert_eq!(found, ["s.2", "s.10"].map(|name| folder.path().join(name)));
    }
}
