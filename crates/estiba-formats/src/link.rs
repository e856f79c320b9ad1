//! SokoPlayer links: `…/sokoplayer/?w=5&h=3&lvl=HHHHH|Ha$.H|HHHHH`. Estiba's own have the same
//! parameters in their fragment, after a version, and may add credits and moves.

use std::collections::HashSet;

use estiba_rules::msg;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::board::{self, BoardBuilder};
use crate::budget::Budget;
use crate::{Collection, Entry, Place, Problem, Snapshot};

pub const VERSION: usize = 1;

/// Whatever a chat program might take for the end of a link, or for markup, is escaped.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');

const PLAYER_PAGE: &str = "https://sokoban.ws/sokoplayer/";

/// The letters of a link, with the usual symbols that they replace.
const ALPHABET: [(char, char); 4] = [('H', '#'), ('_', ' '), ('a', '@'), ('x', '+')];

pub(crate) fn has_links(source: &str) -> bool {
    source.to_ascii_lowercase().contains("lvl=")
}

/// Reads every link in a text.
pub(crate) fn read(source: &str) -> Result<Collection, Problem> {
    let (mut collection, mut budget) = (Collection::default(), Budget::new());
    let ends_link = |c: char| c.is_whitespace() || "\"'<>()[],!".contains(c);
    let mut place = Place::START;
    for piece in source.split_inclusive(ends_link) {
        let link = piece.trim_end_matches(ends_link);
        if let Some(board) = board_in(link, place) {
            let number = collection.entries.len() + 1;
            let mut entry = Entry { number, ..board.finish(&mut budget)? };
            if let Some((_, fragment)) = link.split_once("#v=") {
                read_extras(fragment, &mut entry).map_err(|problem| problem.at(place))?;
                for snapshot in &entry.snapshots {
                    budget.spend_on_moves(&snapshot.moves, &entry.draft, place)?;
                }
            }
            collection.entries.push(entry);
        }
        place = place.after(piece);
    }
    Ok(collection)
}

/// In a file of boards a link is only a note, so a level that is in no board would go unnoticed.
pub(crate) fn warn_of_skipped(source: &str, collection: &mut Collection) {
    if source.contains("lvl=")
        && let Ok(linked) = read(source)
    {
        let drawn: HashSet<_> = collection.entries.iter().map(|entry| &entry.draft).collect();
        let skipped = linked.entries.iter().find(|entry| !drawn.contains(&entry.draft));
        let warning = skipped.map(|entry| Problem::warning(msg!("skipped-link")).at(entry.place));
        collection.problems.extend(warning);
    }
}

fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    link.split(['?', '&', ';']).skip(1).find_map(|pair| {
        let (key, value) = pair.split_once('=')?;
        key.eq_ignore_ascii_case(name).then_some(value)
    })
}

/// `fragment` begins with the number of its version.
fn read_extras(fragment: &str, entry: &mut Entry) -> Result<(), Problem> {
    let version = fragment.split('&').next().unwrap_or_default();
    if version.parse() != Ok(VERSION) {
        return Err(Problem::error(msg!("newer.link", version = version)));
    }
    let text = |name| {
        let text = percent_decode_str(parameter(fragment, name)?).decode_utf8_lossy();
        Some(text.replace(char::is_control, " ")).filter(|text| !text.trim().is_empty())
    };
    (entry.title, entry.author) = (text("title"), text("author"));
    entry.snapshots.extend(text("moves").map(|moves| Snapshot::new(None, moves)));
    Ok(())
}

fn board_in(link: &str, place: Place) -> Option<BoardBuilder> {
    let parameter = |name| parameter(link, name);
    let size = |name| parameter(name).and_then(|value| value.parse::<usize>().ok());
    let encoded = parameter("lvl")?;
    // Where walls are written as H, a # begins the link's fragment.
    let before_fragment = encoded.split_once('#').map(|(rows, _)| rows);
    let encoded = before_fragment.filter(|rows| rows.contains('H')).unwrap_or(encoded);
    let start = place.after(&link[..link.find(encoded).unwrap_or(0)]);
    let decoded = percent_decode_str(encoded).decode_utf8_lossy();
    let mut rows = decoded.trim_matches('|');
    // The full stop of a sentence that ends in the link is no goal.
    let last_width = rows.rsplit('|').next().unwrap_or(rows).len();
    if size("w").is_some_and(|width| last_width == width.wrapping_add(1)) {
        rows = rows.strip_suffix('.').unwrap_or(rows);
    }
    let mut board = BoardBuilder::new(start);
    for (index, letter) in rows.chars().enumerate() {
        let place = if decoded == encoded { start.shifted(index) } else { start };
        match ALPHABET.iter().find(|pair| pair.0 == letter) {
            Some(&(_, symbol)) if letter != '_' => board.put(symbol, place),
            _ if letter == '|' => board.end_row(),
            _ => board.put(letter, place),
        }
    }
    let widths: Vec<usize> = rows.split('|').map(str::len).collect();
    let ends_in_mid_row = matches!(widths.split_last(), Some((last, others @ [first, ..]))
        if Some(*first) == size("w") && last < first && others.iter().all(|width| width == first));
    // Not every program pads its rows, so a short last one counts only if it leaves the level open.
    let found = widths.len() - usize::from(ends_in_mid_row && board.has_flaws());
    if let Some(stated) = size("h").filter(|&stated| stated > found) {
        let message = msg!("cut-short.link", stated = stated, found = found);
        board.report(Problem::error(message).at(start.after(encoded)));
    }
    Some(board)
}

pub(crate) fn write(entries: &[&Entry]) -> String {
    let link = |entry: &&Entry| format!("{PLAYER_PAGE}?{}{}\n", size_of(entry), rows_of(entry));
    entries.iter().map(link).collect()
}

/// The fragment of a link to Estiba's player that holds a whole level, from its `#`.
pub fn link_fragment(set: &Collection, entry: &Entry, moves: Option<&str>) -> String {
    let rows = rows_of(entry);
    let mut fragment =
        format!("#v={VERSION}&{}{}", size_of(entry), utf8_percent_encode(&rows, ESCAPED));
    let extras = [("title", entry.name()), ("author", set.author_of(entry)), ("moves", moves)];
    for (name, value) in extras.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        fragment += &format!("&{name}={}", utf8_percent_encode(value, ESCAPED));
    }
    fragment
}

fn size_of(entry: &Entry) -> String {
    format!("w={}&h={}&lvl=", entry.draft.width(), entry.draft.height())
}

fn rows_of(entry: &Entry) -> String {
    let letter =
        |symbol| ALPHABET.iter().find(|pair| pair.1 == symbol).map_or(symbol, |pair| pair.0);
    board::padded_rows(&entry.draft).collect::<Vec<_>>().join("|").chars().map(letter).collect()
}
