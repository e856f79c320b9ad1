//! The files of tile worlds: our own `.world`, `niveles.dat`, and `?SIZE` terrain maps.

mod dat;
mod defaults;
mod entry;
mod legend;
mod read;
mod settings;
mod terrain;
pub mod text;
mod words;
mod write;

pub(crate) use dat::{read as read_dat, write as write_dat};
pub(crate) use write::write;

use crate::{Collection, Problem};

/// The version of `.world` that is written, and the newest that is read.
const VERSION: u32 = 1;

/// Reads the formats that announce themselves. `None` if the text is neither.
pub(crate) fn read(source: &str) -> Option<Result<Collection, Problem>> {
    read::read(source).or_else(|| terrain::read(source))
}
