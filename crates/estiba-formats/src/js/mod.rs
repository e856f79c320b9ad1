//! The `niveles_NAME.js` sets of "Sokoban en JavaScript". They are scanned, never executed.

mod read;
mod scan;
mod write;

pub(crate) use read::{is_likely, opens, read};
pub(crate) use write::write;
