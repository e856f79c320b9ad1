//! Telling from a board's looks that it is not what it seems.

use std::ops::Range;

use estiba_rules::boxes::{Draft, Tile};
use estiba_rules::{Square, msg};

use crate::{Collection, Entry, Problem, keys};

/// The columns from the first to the last tile that is not floor.
pub(super) fn extent(row: &[Tile]) -> Option<Range<usize>> {
    let is_drawn = |tile: &Tile| *tile != Tile::Floor;
    Some(row.iter().position(is_drawn)?..row.iter().rposition(is_drawn)? + 1)
}

/// Hexoban uses every other column, shifted by one on each row.
pub(super) fn is_hexagonal(draft: &Draft) -> bool {
    let mut shades = draft.find(|tile| tile != Tile::Floor).map(|at| (at.column + at.row) % 2);
    let first = shades.next();
    let top_walls = draft.tile_rows().next().unwrap_or_default().windows(3);
    draft.height() >= 3
        && top_walls.into_iter().any(|three| three == [Tile::Wall, Tile::Floor, Tile::Wall])
        && shades.all(|shade| Some(shade) == first)
}

/// A square that shows that a web page has shrunk every run of spaces to one: no row has two spaces
/// together, and rows that are closed at both ends no longer meet their neighbours.
/// Also says whether there are more such rows, since one alone may be a missing wall.
pub(super) fn collapsed_spaces(draft: &Draft) -> Option<(Square, bool)> {
    let rows: Vec<&[Tile]> = draft.tile_rows().collect();
    let extents: Vec<Range<usize>> = rows.iter().map(|row| extent(row)).collect::<Option<_>>()?;
    let looks_collapsed = |(row, extent): (&&[Tile], &Range<usize>)| {
        let is_border = |tile| matches!(tile, Tile::Wall | Tile::BoxOnGoal);
        is_border(row[extent.start])
            && is_border(row[extent.end - 1])
            && !row[..extent.end].windows(2).any(|pair| pair == [Tile::Floor; 2])
    };
    if !rows.iter().zip(&extents).all(looks_collapsed) {
        return None;
    }
    let mut holes = (1..rows.len().saturating_sub(1)).filter_map(|y| {
        let leaks = |&x: &usize| {
            !matches!(rows[y][x], Tile::Wall | Tile::BoxOnGoal)
                && [y - 1, y + 1].iter().any(|&other| !extents[other].contains(&x))
        };
        extents[y].clone().find(leaks).map(|x| Square::new(x, y))
    });
    Some((holes.next()?, holes.next().is_some()))
}

/// Some boards still close when their spaces are collapsed, as other levels. A file in which many
/// show the damage, and no board has two spaces together, was collapsed throughout.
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
    let default = keys::value_in(&collection.notes, KEYS).filter(|game| game.len() <= LONGEST_NAME);
    for entry in &mut collection.entries {
        let Some(game) = keys::value_in(&entry.notes, KEYS).or(default) else { continue };
        if GRIDS.iter().any(|grid| game.to_ascii_lowercase().contains(grid)) {
            let problem = Problem::error(msg!("unsupported-grid", game = game)).at(entry.place);
            entry.problems.insert(0, problem);
        }
    }
    for entry in collection.entries.iter_mut().filter(|entry| is_other_grid(entry)) {
        // The other findings took the grid for a square one.
        let others = entry.problems.split_off(1);
        entry.problems.extend(others.into_iter().filter(Problem::is_misreading));
    }
}

pub(crate) fn is_other_grid(entry: &Entry) -> bool {
    entry.problems.first().is_some_and(|problem| problem.code() == "unsupported-grid")
}
