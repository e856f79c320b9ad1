//! What must hold for any input. Each target puts its bytes where one parser will get them.

use estiba_formats::public::{PublicCopy, PublicOptions};
use estiba_formats::{Collection, Entry, Format, Playable, read, write};

/// A larger board only makes a run slow.
const MOST_SQUARES: usize = 2_000;

/// Reading and checking never panic, and the valid levels survive each format that is for them.
pub fn exercise(opening: &str, data: &[u8]) {
    let Ok(set) = read(&[opening.as_bytes(), data].concat()) else { return };
    if set.entries.iter().map(|entry| entry.grid().cell_count()).sum::<usize>() > MOST_SQUARES {
        return;
    }
    set.entries.iter().for_each(|entry| drop(entry.check(None)));
    let ids = |set: &Collection| set.entries.iter().map(Entry::id).collect::<Vec<_>>();
    let is_sound =
        set.read_error().is_none() && set.entries.iter().all(|entry| entry.problems.is_empty());
    let playable = set.entries.iter().filter(|entry| Playable::of(entry).is_some());
    let public = PublicCopy::of(&set, PublicOptions::default()).set;
    assert_eq!(ids(&public), Vec::from_iter(playable.map(Entry::id)));
    for (name, format) in Format::NAMED.into_iter().filter(|named| named.1.can_hold(&set)) {
        let written = write(&set, format, None);
        if is_sound
            && written.levels == set.entries.len()
            && ![Format::Lurd, Format::Dat].contains(&format)
        {
            let again = read(written.text.as_bytes()).map(|again| ids(&again));
            assert_eq!(again, Ok(ids(&set)), "as {name}:\n{}", written.text);
        }
    }
}
