//! Recognising a format by its content. To add one, write its module and give it a row in [`READERS`].

use std::cell::OnceCell;

use estiba_rules::{limits, msg};

use crate::text::read::{PlainText, read as read_text};
use crate::{Collection, Format, Problem, board, budget, decode, link, magic};
#[cfg(feature = "all-formats")]
use crate::{js, slc, world};

struct Reader {
    /// What the file is written back as. `None` if its format cannot be written.
    format: Option<Format>,
    is_mine: fn(&Input) -> bool,
    read: fn(Input) -> Result<Collection, Problem>,
}

/// The first row that claims a file reads it. Plain text has no header to know it by, so it follows
/// the formats that have one. Digits and links count only in a file with no boards.
const READERS: &[Reader] = &[
    #[cfg(feature = "all-formats")]
    Reader {
        format: None,
        is_mine: |input| magic::is_backup(input.text),
        read: |_| Err(Problem::error(msg!("no-level.backup"))),
    },
    #[cfg(feature = "all-formats")]
    Reader {
        format: Some(Format::World),
        is_mine: |input| world::read::is_world_file(input.text),
        read: |input| world::read::read(input.text),
    },
    #[cfg(feature = "all-formats")]
    Reader {
        format: None,
        is_mine: |input| world::terrain_map::is_terrain_map(input.text),
        read: |input| world::terrain_map::read(input.text),
    },
    #[cfg(feature = "all-formats")]
    Reader {
        format: Some(Format::Slc),
        is_mine: |input| slc::read::is_slc(input.text, || input.plain_boards()),
        read: |input| slc::read::read(input.text),
    },
    #[cfg(feature = "all-formats")]
    Reader {
        format: Some(Format::Js),
        is_mine: |input| js::read::is_js_set(input.text, || input.plain_boards()),
        read: |input| js::read::read(input.text),
    },
    Reader {
        format: Some(Format::Sok),
        // Without the later rows, every file is plain text.
        is_mine: |input| !cfg!(feature = "all-formats") || input.has_text_boards(),
        read: |input| {
            let mut set = input.as_text.into_inner().unwrap_or_else(|| read_text(input.text))?.set;
            if cfg!(feature = "all-formats") {
                link::warn_of_skipped(input.text, &mut set);
            }
            Ok(set)
        },
    },
    #[cfg(feature = "all-formats")]
    Reader {
        format: Some(Format::Dat),
        is_mine: |input| world::dat::is_dat(input.text),
        read: |input| world::dat::read(input.text),
    },
    #[cfg(feature = "all-formats")]
    Reader {
        format: Some(Format::Link),
        is_mine: |input| link::has_links(input.text),
        read: |input| link::read(input.text),
    },
];

/// A decoded file. Several rows ask what it holds as plain text, which is found out once.
struct Input<'a> {
    text: &'a str,
    as_text: OnceCell<Result<PlainText, Problem>>,
}

impl Input<'_> {
    fn as_text(&self) -> Option<&PlainText> {
        self.as_text.get_or_init(|| read_text(self.text)).as_ref().ok()
    }

    /// The text reader fails only on boards or moves that are past a limit.
    fn has_text_boards(&self) -> bool {
        self.as_text().is_none_or(|text| !text.set.entries.is_empty())
    }

    /// How many boards stand in the text as they are, outside any string or comment.
    fn plain_boards(&self) -> usize {
        self.as_text().map_or(0, |text| text.set.entries.len().saturating_sub(text.embedded))
    }
}

/// Reads a level file in any supported format and encoding.
///
/// An error means that the file gave no level at all. Lesser faults are in the collection.
pub fn read(bytes: &[u8]) -> Result<Collection, Problem> {
    #[cfg(feature = "application")]
    if crate::pack::is_pack(bytes) {
        return parse(&crate::pack::text_of(bytes, None)?.0);
    }
    if magic::is_pack(bytes) {
        return Err(Problem::error(msg!("unreadable.pack")));
    }
    parse(&decode(bytes, None)?)
}

/// Reads text that came from [`decode()`].
pub fn parse(text: &str) -> Result<Collection, Problem> {
    budget::limit_lines(text, limits::FILE_LINES)?;
    let no_level = || Problem::error(msg!("no-level"));
    let input = Input { text, as_text: OnceCell::new() };
    let reader = READERS.iter().find(|reader| (reader.is_mine)(&input)).ok_or_else(no_level)?;
    let mut collection = (reader.read)(input)?;
    collection.format = reader.format;
    if collection.entries.is_empty() {
        let cause = collection.problems.into_iter().find(Problem::is_error);
        return Err(cause.unwrap_or_else(no_level));
    }
    if !collection.is_world() {
        board::mark_collapsed_file(&mut collection);
        board::mark_other_grids(&mut collection);
    }
    Ok(collection)
}
