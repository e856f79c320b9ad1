//! The copy of a set that other people get, in a page, in a pack or from a site. Unless its author
//! asks for them, it has no e-mail address, and no moves that replay on one of its levels.

mod addresses;
mod copy;
mod spoilers;
mod words;
mod world_file;

pub use addresses::is_address;
pub use copy::{MASK, PublicCopy, PublicOptions};
