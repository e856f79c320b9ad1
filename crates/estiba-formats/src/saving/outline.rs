//! What each format must supply for its files to be saved in place.

use super::edits::{Document, Edits, Span};
use crate::{Collection, Entry, Spelling, Symbols};

/// Where a file of one format has its levels, and how to change them.
pub(super) trait Outline {
    /// For each level, the text that is moved or deleted with it.
    fn levels(&self) -> Vec<Span>;

    /// The rows of a level as they are written.
    fn rows(&self, level: usize) -> Vec<String>;

    /// Edits the set's credits and notes. With `attempt` above 0, the first try did not read back.
    fn edit_set(&self, old: &Collection, new: &Collection, attempt: usize, edits: &mut Edits);

    /// `position` is where the level now stands in its set, from 0.
    fn edit_level(&self, old: &Entry, new: &Entry, position: usize, edits: &mut Edits);

    /// The text of a level, in the file's style at attempt 0 and more explicitly at later ones.
    /// `None` if the file's levels can only be redrawn.
    fn new_level(&self, entry: &Entry, position: usize, attempt: usize) -> Option<String>;

    /// What stands between two levels, if the file does not show it.
    fn separator(&self) -> String {
        "\n\n".to_owned()
    }
}

/// What an outline is made from.
#[derive(Clone, Copy)]
pub(super) struct OutlineInput<'a> {
    pub document: &'a Document,
    /// The same text with its boards in the usual symbols.
    pub text: &'a str,
    pub collection: &'a Collection,
    pub symbols: &'a Symbols,
    pub spelling: Spelling,
}
