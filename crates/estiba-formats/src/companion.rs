//! The SOK file that holds what a level file's own format cannot.

use std::collections::{HashMap, VecDeque};

use crate::{Collection, Entry, Written};

/// What twins have in common, from a level's index and the level.
type Key<'a> = &'a dyn Fn(usize, &Entry) -> Option<String>;

impl Written {
    /// Whether anything that Estiba reads back is missing from the text.
    pub fn needs_companion(&self) -> bool {
        self.losses.iter().any(|loss| loss.message.key != "lost.comments")
    }
}

impl Collection {
    /// Gives each level the moves and the notes of its twin in `companion`, and returns the levels
    /// there that have some and no twin. A twin has the same board, or else the same title, or else,
    /// in a set of the same length, the same place.
    #[doc(hidden)]
    pub fn complete_from(&mut self, companion: Self) -> Vec<Entry> {
        let is_as_long = companion.entries.len() == self.entries.len();
        let keys: [Key; 3] = [
            &|_, entry| Some(entry.id().to_string()),
            &|_, entry| entry.name().map(str::to_owned),
            &|index, _| is_as_long.then(|| index.to_string()),
        ];
        let mut spare: Vec<(usize, Entry)> = companion.entries.into_iter().enumerate().collect();
        let mut single: Vec<(usize, &mut Entry)> = self.entries.iter_mut().enumerate().collect();
        for key in keys {
            let mut by_key: HashMap<_, VecDeque<_>> = HashMap::new();
            for (index, entry) in spare {
                by_key.entry(key(index, &entry)).or_default().push_back((index, entry));
            }
            single.retain_mut(|(index, entry)| {
                let twin =
                    key(*index, entry).and_then(|key| by_key.get_mut(&Some(key))?.pop_front());
                let Some((_, twin)) = twin else { return true };
                entry.snapshots.extend(twin.snapshots);
                if entry.notes.is_empty() {
                    entry.notes = twin.notes;
                }
                false
            });
            spare = by_key.into_values().flatten().collect();
            spare.sort_by_key(|&(index, _)| index);
        }
        let left = spare.into_iter().map(|(_, entry)| entry);
        left.filter(|entry| !entry.snapshots.is_empty() || !entry.notes.is_empty()).collect()
    }
}
