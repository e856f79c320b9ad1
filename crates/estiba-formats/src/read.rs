//! Recognising a format by its content.

use estiba_rules::msg;

use crate::{Collection, Format, Problem, board, budget, decode, link, text};

/// Reads a level file in any supported format and encoding.
///
/// An error means that the file gave no level at all. Lesser faults are in the collection.
pub fn read(bytes: &[u8]) -> Result<Collection, Problem> {
    #[cfg(feature = "heavy-readers")]
    if crate::pack::is_pack(bytes) {
        return parse(&crate::pack::text_of(bytes, None)?.0);
    }
    parse(&decode(bytes, None)?)
}

/// Reads text that came from [`decode`].
pub fn parse(source: &str) -> Result<Collection, Problem> {
    budget::limit_lines(source, estiba_rules::limits::FILE_LINES)?;
    let mut collection = recognise(source)?;
    if collection.entries.is_empty() {
        let cause = collection.problems.into_iter().find(Problem::is_error);
        return Err(cause.unwrap_or_else(|| Problem::error(msg!("no-level"))));
    }
    if !collection.is_world() {
        board::mark_collapsed_file(&mut collection);
        board::mark_other_grids(&mut collection);
    }
    Ok(collection)
}

fn recognise(source: &str) -> Result<Collection, Problem> {
    #[cfg(feature = "heavy-readers")]
    if crate::signatures::is_backup(source) {
        return Err(Problem::error(msg!("no-level.backup")));
    }
    #[cfg(feature = "heavy-readers")]
    if let Some(world) = crate::world::read(source) {
        return world;
    }
    #[cfg(feature = "heavy-readers")]
    if crate::slc::opens(source) {
        return crate::slc::read(source).map(from(Format::Slc));
    }
    #[cfg(feature = "heavy-readers")]
    if crate::js::opens(source) {
        return crate::js::read(source).map(from(Format::Js));
    }
    // Notes may quote any other format, so those count only where they hold the file's boards.
    let text = match text::read(source) {
        #[cfg(feature = "heavy-readers")]
        Err(_) if crate::js::is_likely(source, true) => {
            return crate::js::read(source).map(from(Format::Js));
        }
        text => text?,
    };
    let plain = from(Format::Sok)(text.collection);
    if !cfg!(feature = "heavy-readers") {
        return Ok(plain);
    }
    #[cfg(feature = "heavy-readers")]
    let boards = plain.entries.len().saturating_sub(text.embedded);
    #[cfg(feature = "heavy-readers")]
    if crate::js::is_likely(source, boards == 0) {
        let script = crate::js::read(source)?;
        if script.entries.len() >= boards.max(1) {
            return Ok(from(Format::Js)(script));
        }
    }
    #[cfg(feature = "heavy-readers")]
    if boards == 0 && crate::slc::is_quoted_in(source) {
        return crate::slc::read(source).map(from(Format::Slc));
    }
    if !plain.entries.is_empty() {
        return Ok(link::note_skipped(source, plain));
    }
    #[cfg(feature = "heavy-readers")]
    if let Some(mazes) = crate::world::read_dat(source) {
        return mazes.map(from(Format::Dat));
    }
    link::read(source).map(from(Format::Link))
}

fn from(format: Format) -> impl Fn(Collection) -> Collection {
    move |collection| Collection { format: Some(format), ..collection }
}
