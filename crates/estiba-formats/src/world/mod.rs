//! The files of tile worlds: our own `.world`, `niveles.dat`, and `?SIZE` terrain maps.

mod dat;
mod defaults;
mod entry;
mod legend;
mod outline;
mod read;
mod settings;
mod terrain;
pub mod text;
mod turning;
mod words;
mod write;

pub(crate) use dat::{read as read_dat, write as write_dat};
pub(crate) use outline::{MapOutline, WorldOutline, is_same_map};
pub(crate) use read::{is_announced, read_leniently};
pub(crate) use write::write;

use crate::{Collection, Problem};

/// The version of `.world` that is written, and the newest that is read.
const VERSION: u32 = 1;

/// Reads the formats that announce themselves. `None` if the text is neither.
pub(crate) fn read(source: &str) -> Option<Result<Collection, Problem>> {
    read::read(source).or_else(|| terrain::read(source))
}

/// A maze or a terrain map with the words that a `.world` file would have for it.
pub(crate) fn as_own_format(set: Collection) -> Result<Collection, Problem> {
    let mut own = read_leniently(&write(&set, &Vec::from_iter(&set.entries), None))?;
    for (entry, read) in own.entries.iter_mut().zip(set.entries) {
        entry.place = read.place;
        if read.has_errors() {
            entry.problems = read.problems;
        }
    }
    Ok(Collection {
        format: set.format.or(own.format),
        problems: set.problems,
        holds_only_rows: true,
        ..own
    })
}
