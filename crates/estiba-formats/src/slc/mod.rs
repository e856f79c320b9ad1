//! SLC, the XML format.

mod outline;
mod read;
mod write;

pub(crate) use outline::SlcOutline;
pub(crate) use read::{is_quoted_in, opens, read};
pub(crate) use write::write;
