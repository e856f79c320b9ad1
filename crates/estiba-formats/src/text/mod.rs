//! XSB, SOK and plain text. Nothing marks their sections, so every line is judged by content.
//!
//! Reading goes in passes: [`lines`] strips what mail and web pages add, [`embedded`] takes rows
//! out of programs, [`boards`] finds the boards, [`snapshots`] finds the moves between them,
//! [`titles`] decides which level the remaining text belongs to, and [`notes`] stores it.

mod boards;
mod embedded;
pub(crate) mod escape;
pub(crate) mod lines;
mod move_line;
pub(crate) mod notes;
pub(crate) mod read;
pub(crate) mod row;
mod snapshots;
pub(crate) mod titles;
pub(crate) mod write;
