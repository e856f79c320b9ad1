//! What all formats share about boards: their alphabet, and turning characters into an entry.

mod alphabet;
mod builder;
mod diagnosis;
mod rows;

pub use alphabet::tile;
pub(crate) use alphabet::{PADDING, is_invisible};
pub(crate) use builder::{BoardBuilder, MAX_SYMBOLS, TAB_WIDTH, too_large};
pub(crate) use diagnosis::{extent, gcd, is_other_grid, mark_collapsed_file, mark_other_grids};
pub(crate) use rows::{dashed_rows, padded_rows};
