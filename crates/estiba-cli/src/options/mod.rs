//! What the options of several commands share. A command's own options are in its file.

pub mod global;
pub mod inputs;
pub mod selection;
pub mod site;
pub mod values;
