//! The SOK file that holds what a level file's own format cannot.

use std::collections::{HashMap, VecDeque};

use crate::{Collection, Written};

impl Written {
    /// Whether anything that Estiba reads back is missing from the text.
    pub fn needs_companion(&self) -> bool {
        self.losses.iter().any(|loss| loss.message.key != "lost.comments")
    }
}

impl Collection {
    /// Gives each level the moves and the notes that its twin in `companion` has. A twin has the same
    /// board, or else, if that board has since been changed, the same place.
    #[doc(hidden)]
    pub fn complete_from(&mut self, companion: Self) {
        let mut by_board: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (index, entry) in companion.entries.iter().enumerate() {
            by_board.entry(entry.id()).or_default().push_back(index);
        }
        let mut spare: Vec<_> = companion.entries.into_iter().map(Some).collect();
        let same_board =
            |entry: &crate::Entry| spare[by_board.get_mut(&entry.id())?.pop_front()?].take();
        let twins: Vec<_> = self.entries.iter().map(same_board).collect();
        for (index, (entry, twin)) in self.entries.iter_mut().zip(twins).enumerate() {
            let Some(twin) = twin.or_else(|| spare.get_mut(index)?.take()) else { continue };
            entry.snapshots.extend(twin.snapshots);
            if entry.notes.is_empty() {
                entry.notes = twin.notes;
            }
        }
    }
}
