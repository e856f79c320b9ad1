//! XSB, SOK and plain text. Nothing marks their sections, so every line is judged by content.
//!
//! Reading goes in passes: [`lines`] strips what mail and web pages add, `embedded` takes rows
//! out of programs, [`boards`] finds the boards, [`snapshots`] finds the moves between them, [`titles`] shares out the text that is left,
//! and [`notes`] files it.

mod boards;
#[cfg(feature = "heavy-readers")]
mod embedded;
mod escape;
mod lines;
mod move_line;
mod notes;
#[cfg(feature = "heavy-readers")]
mod outline;
mod read;
mod row;
mod snapshots;
mod titles;
mod write;

#[cfg(feature = "heavy-readers")]
pub(crate) use outline::TextOutline;
pub(crate) use read::read;
#[cfg(feature = "heavy-readers")]
pub(crate) use read::{read_header, rows_in};
pub use write::can_hold;
pub(crate) use write::{Layout, write};

#[cfg(feature = "heavy-readers")]
pub(crate) fn is_packed_row(text: &str) -> bool {
    row::Row::of(text).is_some_and(|row| row.packed)
}
