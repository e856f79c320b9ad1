//! SLC, the XML format.

pub(crate) mod read;
pub(crate) mod write;
