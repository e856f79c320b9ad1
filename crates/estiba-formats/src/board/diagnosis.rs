//! Recognising boards of other grids, and boards whose spaces a web page has collapsed.

use std::ops::Range;

use estiba_rules::boxes::{Draft, Tile};
use estiba_rules::{CellMap, Square, msg};

use crate::{Collection, Entry, Problem, metadata};

/// The columns from the first to the last tile that is not floor.
pub(crate) fn extent(row: &[Tile]) -> Option<Range<usize>> {
    let is_drawn = |tile: &Tile| *tile != Tile::Floor;
    Some(row.iter().position(is_drawn)?..row.iter().rposition(is_drawn)? + 1)
}

/// Hexoban uses every other column, shifted by one on each row.
pub(super) fn is_hexagonal(draft: &Draft) -> bool {
    let mut parities = draft.find(|tile| tile != Tile::Floor).map(|at| (at.column + at.row) % 2);
    let first = parities.next();
    let top_walls = draft.tile_rows().next().unwrap_or_default().windows(3);
    draft.height() >= 3
        && top_walls.into_iter().any(|three| three == [Tile::Wall, Tile::Floor, Tile::Wall])
        && parities.all(|parity| Some(parity) == first)
        && is_walled_as_hexagons(draft)
}

fn is_walled_as_hexagons(draft: &Draft) -> bool {
    const STEPS: [(isize, isize); 6] = [(-2, 0), (2, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let (grid, mut pending) = (draft.grid(), Vec::from_iter(draft.find(Tile::has_player)));
    let mut is_seen = CellMap::new(&grid, false);
    while let Some(at) = pending.pop() {
        if !grid.contains(at) {
            return false;
        }
        if draft.tile(at) != Tile::Wall && !std::mem::replace(&mut is_seen[grid.cell(at)], true) {
            let step = |(x, y)| {
                Square::new(at.column.wrapping_add_signed(x), at.row.wrapping_add_signed(y))
            };
            pending.extend(STEPS.map(step));
        }
    }
    true
}

/// Whether a row begins and ends with a wall or a box on a goal.
fn is_closed(row: &[Tile]) -> bool {
    let is_border = |x: usize| matches!(row[x], Tile::Wall | Tile::BoxOnGoal);
    extent(row).is_none_or(|columns| is_border(columns.start) && is_border(columns.end - 1))
}

/// The greatest common divisor.
pub(crate) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Whether the board, with spaces for floor, looks collapsed, spaced out, or put behind comment marks.
pub(super) fn is_ambiguous(draft: &Draft) -> bool {
    let mut drawn = draft.find(|tile| tile != Tile::Floor);
    let is_spaced = drawn.try_fold(0, |step, at| Some(gcd(step, at.column)).filter(|&it| it != 1));
    is_spaced.is_some()
        || draft.tile_rows().all(|row| row.get(1).is_none_or(|&tile| tile == Tile::Floor))
        || collapsed_spaces(draft).is_some() && !draft.validate().flaws.is_empty()
}

/// A square that shows that a web page has shrunk every run of spaces to one: no row has two spaces
/// together, and rows that are closed at both ends no longer meet their neighbours.
/// Also says whether there are more such rows, since one alone may be a missing wall.
pub(super) fn collapsed_spaces(draft: &Draft) -> Option<(Square, bool)> {
    let rows: Vec<&[Tile]> = draft.tile_rows().collect();
    let extents: Vec<Range<usize>> = rows.iter().map(|row| extent(row)).collect::<Option<_>>()?;
    let looks_collapsed = |(row, extent): (&&[Tile], &Range<usize>)| {
        is_closed(row) && !row[..extent.end].windows(2).any(|pair| pair == [Tile::Floor; 2])
    };
    if !rows.iter().zip(&extents).all(looks_collapsed) {
        return None;
    }
    let mut leaks = (1..rows.len().saturating_sub(1)).filter_map(|y| {
        let leaks = |&x: &usize| {
            !matches!(rows[y][x], Tile::Wall | Tile::BoxOnGoal)
                && [y - 1, y + 1].iter().any(|&other| !extents[other].contains(&x))
        };
        extents[y].clone().find(leaks).map(|x| Square::new(x, y))
    });
    Some((leaks.next()?, leaks.next().is_some()))
}

/// A collapsed board can still be valid, as a different level. So if several boards show the damage,
/// and none has two spaces together, all are reported.
pub(crate) fn mark_collapsed_file(collection: &mut Collection) {
    let shows_it =
        |entry: &Entry| entry.problems.iter().any(|p| p.message.key == "collapsed-spaces");
    let has = |entry: &Entry, spaces| entry.draft.rows().iter().any(|row| row.contains(spaces));
    let shown = collection.entries.iter().filter(|entry| shows_it(entry)).count();
    if shown < 3 || collection.entries.iter().any(|entry| has(entry, "  ")) {
        return;
    }
    for entry in collection.entries.iter_mut().filter(|entry| !shows_it(entry) && has(entry, " ")) {
        entry.problems.retain(|problem| problem.code() != "collapsed-spaces");
        entry.problems.insert(0, Problem::error(msg!("collapsed-spaces.file")).at(entry.place));
    }
}

/// Refuses the levels whose notes, or the file's, name a game on another grid.
pub(crate) fn mark_other_grids(collection: &mut Collection) {
    const KEYS: &[&str] = &["game", "variant", "tessellation"];
    const GRIDS: [&str; 4] = ["hexoban", "trioban", "octoban", "hexagon"];
    // Anything longer is prose, and would be searched again for every level.
    const LONGEST_NAME: usize = 100;
    let default =
        metadata::value_in(&collection.notes, KEYS).filter(|game| game.len() <= LONGEST_NAME);
    for entry in &mut collection.entries {
        let Some(game) = metadata::value_in(&entry.notes, KEYS).or(default) else { continue };
        if GRIDS.iter().any(|grid| game.to_ascii_lowercase().contains(grid)) {
            let problem = Problem::error(msg!("unsupported-grid", game = game)).at(entry.place);
            entry.problems.insert(0, problem);
        }
    }
    for entry in collection.entries.iter_mut().filter(|entry| is_other_grid(entry)) {
        // The other findings took the grid for a square one.
        let others = entry.problems.split_off(1);
        entry.problems.extend(others.into_iter().filter(Problem::is_read_error));
    }
}

pub(crate) fn is_other_grid(entry: &Entry) -> bool {
    entry.problems.first().is_some_and(|problem| problem.code() == "unsupported-grid")
}
