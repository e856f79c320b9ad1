//! Reading the files that a command is given, and writing its output without losing anything.

pub mod input;
pub mod output;
pub mod overwrite;
