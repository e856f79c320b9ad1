//! SLC, the XML format.

mod read;
mod write;

pub(crate) use read::{is_quoted_in, opens, read};
pub(crate) use write::write;
