//! XSB, SOK and plain text. Nothing marks their sections, so every line is judged by content.
//!
//! Reading goes in passes: [`lines`] strips what mail and web pages add, [`boards`] finds the
//! boards, [`snapshots`] finds the moves between them, [`titles`] shares out the text that is left,
//! and [`notes`] files it.

mod boards;
mod escape;
mod lines;
mod move_line;
mod notes;
mod read;
mod row;
mod snapshots;
mod titles;
mod write;

pub(crate) use read::read;
pub use write::can_hold;
pub(crate) use write::{Layout, write};
