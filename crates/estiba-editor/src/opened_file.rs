//! The file that was opened for editing, and the companion file that holds what its format cannot,
//! such as solutions.

use std::collections::HashSet;

use base64::DecodeError;
use base64::prelude::{BASE64_STANDARD, Engine};
use estiba_formats::{Collection, Entry, Format, OriginalFile, Problem, ReadOptions, write};
use estiba_publish::edit_api::FileContents;
use estiba_rules::{Message, msg};

/// The files as they were when they were opened. Every save starts from them.
pub(crate) struct OpenedFile {
    pub contents: FileContents,
    pub main: OriginalFile,
    companion: Option<OriginalFile>,
    /// For each level of the main file, its index in the companion.
    companion_indices: Vec<Option<usize>>,
}

impl OpenedFile {
    pub fn open(contents: FileContents) -> Result<Self, Problem> {
        let damaged = |cause: DecodeError| Problem::error(msg!("storage.damaged", cause = cause));
        let bytes = |text: &str| BASE64_STANDARD.decode(text).map_err(damaged);
        let options = ReadOptions {
            encoding: contents.encoding.clone(),
            symbols: contents.symbols.parse().map_err(Problem::error)?,
        };
        let format = contents.format.as_deref().and_then(Format::named);
        let main = OriginalFile::read(bytes(&contents.bytes)?, options, format)?;
        let companion = contents.companion.as_deref().filter(|_| !main.holds_moves());
        let companion = companion
            .map(|text| OriginalFile::read(bytes(text)?, ReadOptions::default(), None))
            .transpose()?;
        let companion_indices = companion
            .as_ref()
            .map_or_else(Vec::new, |it| main.collection().matching_levels_in(it.collection()));
        Ok(Self { contents, main, companion, companion_indices })
    }

    /// The levels with all that the two files hold of them.
    pub fn collection(&self) -> Collection {
        let mut set = self.main.collection().clone();
        let Some(companion) = self.companion.as_ref().map(OriginalFile::collection) else {
            return set;
        };
        // The companion holds everything, so a set whose file was lost comes back from it.
        if self.is_main_empty() {
            set = companion.clone();
            set.entries.iter_mut().for_each(|entry| entry.file_index = None);
        }
        for (entry, index) in set.entries.iter_mut().zip(&self.companion_indices) {
            let Some(index) = *index else { continue };
            let counterpart = &companion.entries[index];
            entry.snapshots.clone_from(&counterpart.snapshots);
            if entry.notes.is_empty() && !self.main.holds_level_notes() && entry.map.is_none() {
                entry.notes.clone_from(&counterpart.notes);
            }
        }
        set
    }

    fn is_main_empty(&self) -> bool {
        self.main.bytes().is_empty()
    }

    /// The levels that only the companion has. They stay in it.
    fn companion_only_levels(&self) -> impl Iterator<Item = &Entry> {
        let companion_indices: HashSet<&usize> = self.companion_indices.iter().flatten().collect();
        let companion = self.companion.iter().filter(|_| !self.is_main_empty());
        let entries = companion.flat_map(|it| &it.collection().entries);
        entries.filter(move |entry| {
            entry.file_index.is_some_and(|index| !companion_indices.contains(&index))
        })
    }

    /// The problems of the whole file, to be shown when it is opened.
    pub fn notices(&self) -> Vec<Problem> {
        let count = self.companion_only_levels().count();
        let orphans: Option<Message> = (count > 0).then(|| msg!("edit.orphans", count = count));
        let set = self.main.collection();
        let errors = set.problems.iter().filter(|problem| problem.is_error());
        // With no valid level, the file may be in another alphabet.
        let first = set.entries.iter().find_map(Entry::first_error);
        let has_valid = set.is_world() || set.entries.iter().any(|entry| !entry.has_errors());
        let no_level = (set.entries.is_empty() && !self.is_main_empty())
            .then(|| Problem::warning(msg!("no-level")));
        let of_levels =
            first.cloned().or(no_level).filter(|_| !has_valid && set.format != Some(Format::World));
        errors.cloned().chain(of_levels).chain(orphans.map(Problem::warning)).collect()
    }

    pub fn save(&self, set: &Collection) -> Result<FileContents, Problem> {
        let bytes = BASE64_STANDARD.encode(self.main.save(set, None)?);
        let lacks = |entry: &Entry| {
            !entry.snapshots.is_empty()
                || !entry.notes.is_empty() && !self.main.holds_level_notes() && entry.map.is_none()
        };
        let companion = match &self.companion {
            Some(companion) => {
                Some(companion.save(&self.for_companion(set, companion.collection()), None)?)
            }
            None if !self.main.holds_moves() && set.entries.iter().any(lacks) => {
                Some(write(set, set.native_format(), None).text.into_bytes())
            }
            None => None,
        };
        let companion = companion.map(|bytes| BASE64_STANDARD.encode(bytes));
        Ok(FileContents { bytes, companion, ..self.contents.clone() })
    }

    /// The new contents of the companion. Only what the author has changed in the set is changed in
    /// it.
    fn for_companion(&self, set: &Collection, old: &Collection) -> Collection {
        let (before, mut new) = (self.collection(), old.clone());
        fn copy_if_changed<T: Clone + PartialEq>(kept: &mut T, before: &T, after: &T) {
            if before != after {
                kept.clone_from(after);
            }
        }
        if !set.is_world() {
            copy_if_changed(&mut new.title, &before.title, &set.title);
            copy_if_changed(&mut new.author, &before.author, &set.author);
            copy_if_changed(&mut new.email, &before.email, &set.email);
            copy_if_changed(&mut new.url, &before.url, &set.url);
            copy_if_changed(&mut new.notes, &before.notes, &set.notes);
        }
        let level = |entry: &Entry| {
            let counterpart = entry.file_index.and_then(|index| {
                let in_companion = (*self.companion_indices.get(index)?)?;
                Some((&before.entries[index], &old.entries[in_companion]))
            });
            let Some((before, counterpart)) = counterpart.filter(|_| entry.map.is_none()) else {
                let is_needed = entry.file_index.is_none()
                    || counterpart.is_some()
                    || !entry.snapshots.is_empty()
                    || !entry.notes.is_empty();
                let mut copy = entry.clone();
                (copy.file_index, copy.problems) =
                    (counterpart.and_then(|it| it.1.file_index), Vec::new());
                return is_needed.then_some(copy);
            };
            let mut copy = counterpart.clone();
            copy_if_changed(&mut copy.draft, &before.draft, &entry.draft);
            copy_if_changed(&mut copy.title, &before.title, &entry.title);
            copy_if_changed(&mut copy.author, &before.author, &entry.author);
            copy_if_changed(&mut copy.notes, &before.notes, &entry.notes);
            // New moves are for the board as it is now.
            if entry.snapshots.len() > counterpart.snapshots.len() {
                copy.draft.clone_from(&entry.draft);
            }
            copy.snapshots.clone_from(&entry.snapshots);
            Some(copy)
        };
        let edited = set.entries.iter().filter_map(level);
        new.entries = edited.chain(self.companion_only_levels().cloned()).collect();
        new
    }
}
