//! The `niveles_NAME.js` sets of "Sokoban en JavaScript". They are scanned, never executed.

mod outline;
mod read;
mod scan;
mod write;

pub(crate) use outline::ScriptOutline;
pub(crate) use read::{is_likely, opens, read};
pub(crate) use write::write;

use crate::keys::{self, Field};

/// Goes before a note of a level that would otherwise be read as its title or its author.
const NOTE: &str = "Note: ";

fn passes_for_credit(line: &str) -> bool {
    matches!(keys::field(line.trim_start_matches(NOTE)), Some((Field::Title | Field::Author, _)))
}
