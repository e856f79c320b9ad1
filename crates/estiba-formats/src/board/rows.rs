//! The rows that writers put into a file.

use estiba_rules::boxes::Draft;

use super::diagnosis;
use crate::Entry;

/// The rows at the board's full width.
pub(crate) fn padded_rows(draft: &Draft) -> impl Iterator<Item = String> {
    draft.tile_rows().map(|row| row.iter().map(|tile| tile.symbol()).collect())
}

/// The rows with `-` for floor, if spaces would make a reader misread the board.
pub(crate) fn dashed_rows(entry: &Entry) -> Option<Vec<String>> {
    // A board that was damaged when it was read must not come back as a sound one.
    let is_damaged = entry.problems.iter().any(|problem| problem.code() == "collapsed-spaces");
    (!is_damaged && diagnosis::is_ambiguous(&entry.draft))
        .then(|| padded_rows(&entry.draft).map(|row| row.replace(' ', "-")).collect())
}
