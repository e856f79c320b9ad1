//! The identities under which a turned or mirrored copy of a board would be known.

use estiba_rules::Square;
use estiba_rules::boxes::{Draft, Tile};

/// None for a level of a world, whose draft is empty.
pub fn other_identities(draft: &Draft) -> Vec<String> {
    let (width, height) = (draft.width(), draft.height());
    let identity = |way: u8| {
        let [transposes, flips_across, flips_down] = [1, 2, 4].map(|bit| way & bit != 0);
        let tile = |x: usize, y: usize| {
            let (column, row) = if transposes { (y, x) } else { (x, y) };
            let column = if flips_across { width - 1 - column } else { column };
            draft.tile(Square::new(column, if flips_down { height - 1 - row } else { row }))
        };
        let (across, down) = if transposes { (height, width) } else { (width, height) };
        let rows: Vec<Vec<Tile>> =
            (0..down).map(|y| (0..across).map(|x| tile(x, y)).collect()).collect();
        Draft::trimmed(&rows).0.id().to_string()
    };
    (1..8).filter(|_| width > 0).map(identity).collect()
}
