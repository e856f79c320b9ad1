//! Saving a file so that only what was edited changes.
//!
//! Each format has an `Outline` that knows where the parts of a file are, and turns a change into
//! `Edits` of its text. The result is read back before it is handed out. A level that would read
//! differently is written anew, and a file that still would is refused.

mod board_style;
mod edits;
mod encoded_file;
mod js;
mod level_matching;
mod level_order;
mod loss;
mod original_file;
mod outline;
mod slc;
mod text;
mod world;

pub use loss::OverwriteLoss;
pub use original_file::OriginalFile;
