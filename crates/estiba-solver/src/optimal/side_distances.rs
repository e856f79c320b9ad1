//! The distances of a lone box, by the side that the player is on.
//!
//! That matters where the box cuts the floor in two, so such a square has a row for each part. The
//! player cannot change parts without moving the box, so only a step of that box changes its row.

use estiba_rules::boxes::SideConnectivity;

use crate::bit_level::BitLevel;
use crate::board::{Bit, BitDirection, BitLayout, Bitboard, Board, Distances, Row, SquareMap};
use crate::context::Context;

const NO_ROW: Row = Row::MAX;

pub(super) struct SideDistances<const N: usize> {
    pub table: Distances,
    /// For each square, the row with the player on each side.
    rows: SquareMap<[Row; 4], N>,
    /// The squares with more than one row.
    pub cuts: Bitboard<N>,
    sides: SideConnectivity,
    layout: BitLayout,
    board: Board<N>,
}

impl<const N: usize> SideDistances<N> {
    pub fn new(level: &BitLevel<N>, context: &mut Context<N>) -> Self {
        let (Context { problem, move_gen, .. }, floor) = (context, &level.floor);
        let (mut rows, mut cuts) = (SquareMap::new([NO_ROW; 4]), Bitboard::EMPTY);
        let mut count = 0;
        move_gen.load(&Bitboard::EMPTY);
        for square in problem.live.squares() {
            for (index, sides) in move_gen.side_groups(square).enumerate() {
                let joined = (0..4).filter(|side| sides >> side & 1 != 0);
                joined.for_each(|side| rows[square][side] = count);
                count += 1;
                if index > 0 {
                    cuts.insert(square);
                }
            }
        }
        let mut table = Distances::new(count as usize, problem.distances.columns);
        for column in 0..table.columns {
            let targets = table.targets_of(column, &problem.targets);
            for end in move_gen.moves_from(problem.mode.opposite(), targets) {
                table.lower(rows[end.to][usize::from(end.side)], column, end.steps.into());
            }
        }
        let sides =
            SideConnectivity::new(floor.grid(), level.from.player(), |cell| floor.contains(cell));
        Self { table, rows, cuts, sides, layout: level.layout, board: level.board }
    }

    /// For a box on a live square with the player next to it. `None` if that side is a wall.
    #[inline(always)]
    pub fn row_beside(&self, square: Bit, side: BitDirection) -> Option<Row> {
        Some(self.rows[square][side % 4]).filter(|&row| row != NO_ROW)
    }

    /// For a box on a live square with the player anywhere.
    #[inline(always)]
    pub fn row(&self, square: Bit, player: Bit) -> Row {
        let rows = self.rows[square];
        if !self.cuts.contains(square) {
            return rows.into_iter().fold(NO_ROW, Row::min);
        }
        let [obstacle, player] = [square, player].map(|bit| self.layout.cell(bit));
        let beside = |side| self.layout.cell(self.board.next(square, side));
        let is_reached = |&side: &usize| {
            rows[side] != NO_ROW && self.sides.connects(obstacle, player, beside(side))
        };
        (0..4).find(is_reached).map_or(NO_ROW, |side| rows[side])
    }
}
