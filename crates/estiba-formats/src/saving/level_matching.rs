//! Matching levels with those of a companion file, which holds what their own format cannot.

use std::collections::{HashMap, VecDeque};

use crate::{Collection, Entry};

/// What matching levels have in common, from a level's index and the level.
type Key<'a> = &'a dyn Fn(usize, &Entry) -> Option<String>;

impl Collection {
    /// For each level, the index of the one in `companion` that has the same board, or else the same
    /// title, or else, in a set of the same length, the same position.
    #[doc(hidden)]
    pub fn matching_levels_in(&self, companion: &Self) -> Vec<Option<usize>> {
        let is_as_long = companion.entries.len() == self.entries.len();
        let keys: [Key; 3] = [
            &|_, entry| Some(entry.id().to_string()),
            &|_, entry| entry.name().map(str::to_owned),
            &|index, _| is_as_long.then(|| index.to_string()),
        ];
        let (mut matches, mut is_taken) =
            (vec![None; self.entries.len()], vec![false; companion.entries.len()]);
        for key in keys {
            let mut unmatched: HashMap<_, VecDeque<_>> = HashMap::new();
            for (index, entry) in companion.entries.iter().enumerate().filter(|it| !is_taken[it.0])
            {
                unmatched.entry(key(index, entry)).or_default().push_back(index);
            }
            for (index, (entry, matched)) in self.entries.iter().zip(&mut matches).enumerate() {
                let found = || unmatched.get_mut(&Some(key(index, entry)?))?.pop_front();
                *matched = matched.or_else(found);
                matched.iter().for_each(|&matched| is_taken[matched] = true);
            }
        }
        matches
    }
}
