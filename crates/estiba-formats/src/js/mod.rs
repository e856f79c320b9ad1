//! The `niveles_NAME.js` sets of "Sokoban en JavaScript". They are scanned, never executed.

pub(crate) mod read;
pub(crate) mod scan;
pub(crate) mod write;
