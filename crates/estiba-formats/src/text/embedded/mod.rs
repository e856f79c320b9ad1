//! Boards as programmers keep them: in string literals, in arrays of cells, behind comment marks, or
//! separated by NUL. Nothing here knows a language. The rows are taken out with their places, and
//! the code around them is dropped.

mod cells;
mod comments;
mod extract;
mod literals;

pub(super) use cells::without_separators;
pub(super) use extract::{Extraction, extract_rows};
