//! How many steps a lone box needs to get to each target.

use super::Bitboard;

/// A table is made in one step, which must be short. Beyond this many, it has only the nearest target's.
const MOST_DISTANCES: usize = 4 << 20;

/// Real distances are cut to this, which keeps them lower bounds.
const LONGEST: u32 = 2000;

/// The distance of a target that a box cannot reach. The sums of a matching stay within `i16`.
pub(crate) const FAR: i16 = 4000;

/// Rows are padded to whole vectors.
pub(crate) const LANE: usize = 8;

/// A number for each of so many targets in a row, which mostly lie close together.
pub(crate) type Lane = [i16; LANE];

/// With more, it pays to skip the targets that are far from a box.
pub(crate) const FEW_TARGETS: usize = 32;

/// A square's number, unless a table tells apart the sides that the player can be on.
pub(crate) type Row = u32;

/// One for each of so many `targets`, or else one for all of them.
pub(crate) fn distance_columns(squares: usize, targets: usize) -> usize {
    if squares.saturating_mul(targets) > MOST_DISTANCES { 1 } else { targets }
}

pub(crate) struct Distances {
    pub columns: usize,
    pub row_length: usize,
    /// The greatest distance that is not [`FAR`].
    pub longest: u32,
    table: Vec<i16>,
    /// The least distance in each lane, if there are many targets.
    closest: Vec<i16>,
}

impl Distances {
    pub fn new(rows: usize, columns: usize) -> Self {
        let row_length = columns.next_multiple_of(LANE);
        let closest = vec![FAR; if columns > FEW_TARGETS { rows * row_length / LANE } else { 0 }];
        Self { columns, row_length, longest: 0, table: vec![FAR; rows * row_length], closest }
    }

    #[inline(always)]
    pub fn has_many_targets(&self) -> bool {
        self.columns > FEW_TARGETS
    }

    /// Those of `targets` that a column stands for.
    pub fn targets_of<const N: usize>(&self, column: usize, targets: &Bitboard<N>) -> Bitboard<N> {
        if self.columns == 1 { *targets } else { targets.squares().skip(column).take(1).collect() }
    }

    #[inline(always)]
    pub fn lower(&mut self, row: Row, column: usize, steps: u32) {
        let (index, steps) = (row as usize * self.row_length + column, steps.min(LONGEST));
        self.longest = self.longest.max(steps);
        self.table[index] = self.table[index].min(steps as i16);
        if let Some(closest) = self.closest.get_mut(index / LANE) {
            *closest = (*closest).min(steps as i16);
        }
    }

    #[inline(always)]
    pub fn row(&self, row: Row) -> &[i16] {
        &self.table[row as usize * self.row_length..][..self.row_length]
    }

    #[inline(always)]
    pub fn lanes(&self, row: Row) -> &[Lane] {
        self.row(row).as_chunks().0
    }

    /// Only if it has many targets.
    #[inline(always)]
    pub fn closest_in_lanes(&self, row: Row) -> &[i16] {
        let lanes = self.row_length / LANE;
        &self.closest[row as usize * lanes..][..lanes]
    }

    pub fn rows(&self) -> usize {
        self.table.len().checked_div(self.row_length).unwrap_or(0)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..]) + size_of_val(&self.closest[..])
    }
}
