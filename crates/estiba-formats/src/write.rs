//! Writing a collection, and saying what the format could not hold.

use estiba_rules::{Message, msg};

use crate::text::write::Layout;
use crate::{Collection, Entry, Format, Problem, Spelling, board, link, solution_list, text};

impl Format {
    /// The formats of worlds hold no Sokoban levels, and the others no worlds.
    pub fn can_hold(self, collection: &Collection) -> bool {
        self == Self::Lurd || matches!(self, Self::World | Self::Dat) == collection.is_world()
    }
}

impl Collection {
    /// The format that holds all of a collection of this kind.
    #[doc(hidden)]
    pub fn native_format(&self) -> Format {
        if self.is_world() { Format::World } else { Format::Sok }
    }
}

/// A written file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrittenFile {
    pub text: String,
    /// A warning for each kind of thing that the text does not hold.
    pub losses: Vec<Problem>,
    /// How many levels the text holds.
    pub levels: usize,
}

/// Writes a collection. `spelling` applies to all moves that can be read.
pub fn write(collection: &Collection, format: Format, spelling: Spelling) -> WrittenFile {
    let holds = Capabilities::of(format);
    let fits = |entry: &&Entry| {
        entry.draft.width() > 0
            && (holds.level_notes || !board::is_other_grid(entry))
            && (!format.is_text() || text::write::can_hold(&entry.draft))
    };
    let entries: Vec<&Entry> = collection.entries.iter().filter(fits).collect();
    let text = match format {
        Format::Xsb => text::write::write(collection, &entries, Layout::Xsb, spelling),
        Format::Sok => text::write::write(collection, &entries, Layout::Sok, spelling),
        Format::Rle => text::write::write(collection, &entries, Layout::Rle, spelling),
        #[cfg(feature = "all-formats")]
        Format::Slc => crate::slc::write::write(collection, &entries),
        #[cfg(feature = "all-formats")]
        Format::Js => crate::js::write::write(collection, &entries),
        Format::Link => link::write(&entries),
        #[cfg(feature = "all-formats")]
        Format::World | Format::Dat => return write_world(collection, format, spelling),
        #[cfg(not(feature = "all-formats"))]
        Format::Slc | Format::Js | Format::World | Format::Dat => {
            return WrittenFile {
                text: String::new(),
                losses: holds.losses(collection, &[]),
                levels: 0,
            };
        }
        Format::Lurd => {
            let all: Vec<&Entry> = collection.entries.iter().collect();
            let (text, count) = solution_list::write(&all, spelling);
            let loss = (count > 0).then(|| Problem::warning(msg!("lost.unsolved", count = count)));
            return WrittenFile {
                text,
                losses: loss.into_iter().collect(),
                levels: all.len() - count,
            };
        }
    };
    WrittenFile { text, losses: holds.losses(collection, &entries), levels: entries.len() }
}

#[cfg(feature = "all-formats")]
fn write_world(collection: &Collection, format: Format, spelling: Spelling) -> WrittenFile {
    let fits = |entry: &&Entry| {
        entry.map.is_some()
            && (entry.grid().width() > 0 || format == Format::World && entry.verbatim.is_some())
    };
    let entries: Vec<&Entry> = collection.entries.iter().filter(fits).collect();
    let mut losses = Capabilities::of(format).losses(collection, &entries);
    let text = if format == Format::World {
        crate::world::write::write(collection, &entries, spelling)
    } else {
        let maps: Vec<_> = entries.iter().filter_map(|entry| entry.map.as_deref()).collect();
        let (text, count) = crate::world::dat::write(&maps);
        losses.extend((count > 0).then(|| Problem::warning(msg!("lost.behaviour", count = count))));
        text
    };
    WrittenFile { text, losses, levels: entries.len() }
}

/// What a format can hold.
struct Capabilities {
    /// The titles and authors of the set and its levels, and the notes of the set.
    credits: bool,
    level_notes: bool,
    /// The text of levels is there, but in comments that other programs skip.
    as_comments: bool,
    snapshots: bool,
}

impl Capabilities {
    fn of(format: Format) -> Self {
        let everything = format.is_text() || format == Format::World;
        let is_js = format == Format::Js;
        Self {
            credits: !matches!(format, Format::Link | Format::Lurd | Format::Dat),
            level_notes: everything || is_js,
            as_comments: is_js,
            snapshots: everything,
        }
    }

    fn losses(&self, collection: &Collection, entries: &[&Entry]) -> Vec<Problem> {
        let levels = |lost: bool, has: fn(&Entry) -> bool| {
            entries.iter().filter(|entry| lost && has(entry)).count()
        };
        let has_credits = !collection.has_no_credits();
        let snapshots = entries.iter().filter(|_| !self.snapshots).map(|e| e.snapshots.len()).sum();
        let has_text = |e: &Entry| e.name().is_some() || e.author.is_some() || !e.notes.is_empty();
        let lost = |count: usize, message: fn(usize) -> Message| {
            (count > 0).then(|| Problem::warning(message(count)))
        };
        let losses = [
            lost(collection.entries.len() - entries.len(), |n| msg!("lost.levels", count = n)),
            lost(snapshots, |n| msg!("lost.solutions", count = n)),
            lost(usize::from(has_credits && !self.credits), |_| msg!("lost.credits")),
            lost(levels(!self.credits, |e| e.name().is_some()), |n| msg!("lost.titles", count = n)),
            lost(levels(!self.credits, |e| e.author.is_some()), |n| {
                msg!("lost.authors", count = n)
            }),
            lost(levels(!self.level_notes, |e| !e.notes.is_empty()), |n| {
                msg!("lost.notes", count = n)
            }),
            lost(levels(self.as_comments, has_text), |n| msg!("lost.comments", count = n)),
        ];
        losses.into_iter().flatten().collect()
    }
}
