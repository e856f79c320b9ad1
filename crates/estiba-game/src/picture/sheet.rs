//! Where the sprites are in an image of the Common Sokoban Skin Format.

use estiba_rules::{Direction, Message, limits, msg};
use serde::Serialize;

pub(super) const CORE: [(&str, [u32; 2]); 10] = [
    ("floor", [0, 0]),
    ("box", [2, 0]),
    ("goal", [0, 1]),
    ("box-goal", [2, 1]),
    ("wall-cross", [0, 2]),
    ("wall-across", [1, 2]),
    ("wall-cap", [2, 2]),
    ("background", [3, 2]),
    ("wall-upright", [0, 3]),
    ("wall-lone", [1, 3]),
];

const FACINGS: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SpriteSheet {
    /// Width and height in pixels.
    pub cell: [u32; 2],
    /// Each sprite's column and row.
    pub sprites: Vec<(&'static str, [u32; 2])>,
    /// A skin seen from above may draw its player facing up alone. Each of these cells, if it is
    /// clear, takes the first of its row, turned anticlockwise by as many quarters as its column.
    pub turned: Vec<[u32; 2]>,
}

impl SpriteSheet {
    /// The image says nothing of its cells, so their size follows from its own.
    pub fn of_image(width: u32, height: u32) -> Result<Self, Message> {
        if width.max(height) > limits::SKIN_SIDE {
            return Err(msg!("limit.skin", limit = limits::SKIN_SIDE));
        }
        let square_cell = |rows: u32| {
            let side = height / rows;
            (side > 1 && side * rows == height && width.is_multiple_of(side))
                .then(|| ([side, side], width / side, rows))
        };
        // Only rows of animation make an image wider than four cells.
        let squares = || [4, 6, 8, 10, 7].into_iter().filter_map(square_cell);
        let is_oblong = width.is_multiple_of(4)
            && height.is_multiple_of(4)
            && width.min(height) >= 8
            && width.max(height) <= 2 * width.min(height);
        let (cell, _, rows) = squares()
            .find(|&(_, columns, _)| columns == 4)
            .or_else(|| squares().find(|&(_, columns, rows)| columns > 4 && rows > 6))
            .or(is_oblong.then_some(([width / 4, height / 4], 4, 4)))
            .ok_or_else(|| msg!("skin.layout", width = width, height = height))?;
        let mut sprites = CORE.to_vec();
        for (facing, column) in FACINGS.into_iter().zip(0..) {
            for goal in [0, 1] {
                let at = if matches!(rows, 6 | 7 | 10) { [column, 4 + goal] } else { [1, goal] };
                sprites.push((player_sprite(facing, goal == 1), at));
            }
        }
        let turned = sprites.iter().map(|sprite| sprite.1).filter(|at| at[0] > 0 && at[1] > 3);
        Ok(Self { cell, turned: turned.collect(), sprites })
    }
}

/// A skin that lacks a name drops its last word: `player-left`, and then `player`.
pub(super) fn player_sprite(facing: Direction, on_goal: bool) -> &'static str {
    const NAMES: [[&str; 4]; 2] = [
        ["player-left", "player-up", "player-right", "player-down"],
        ["player-left-goal", "player-up-goal", "player-right-goal", "player-down-goal"],
    ];
    NAMES[usize::from(on_goal)][facing as usize]
}
