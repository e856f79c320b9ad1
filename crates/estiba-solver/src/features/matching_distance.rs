//! The cheapest way to give each box a target of its own, and a bound on its cost after one box moves.
//!
//! It is the Hungarian method on numbers small enough for vector instructions. The cost is exact for
//! the table's distances, since prices never get further apart than twice the greatest of those.
//!
//! If a table has one column for all the targets, every box counts its nearest one.

use crate::board::{Bit, Bitboard, Distances, FAR, Row};

const NONE: usize = usize::MAX;
const SETTLED: i16 = i16::MAX;

pub(crate) struct MatchingDistance<const N: usize> {
    boxes: Bitboard<N>,
    /// For each target, its box with its row of the table.
    owners: Vec<Option<(Bit, Row)>>,
    /// With these added to the distances, every box has one of its nearest targets.
    prices: Vec<i16>,
    costs: Vec<i16>,
    via: Vec<i16>,
    /// A lower bound on each of `costs`. It is the maximum for a target that the path has passed.
    lower_bounds: Vec<i16>,
    total: i32,
    pub work: u64,
}

impl<const N: usize> MatchingDistance<N> {
    pub fn new(table: &Distances) -> Self {
        let (count, row) = (table.columns, vec![0; table.row_length]);
        Self {
            boxes: Bitboard::EMPTY,
            owners: vec![None; count],
            // The padding is never the nearest target.
            prices: (0..row.len()).map(|column| if column < count { 0 } else { 2 * FAR }).collect(),
            costs: row.clone(),
            via: row.clone(),
            lower_bounds: row,
            total: 0,
            work: 0,
        }
    }

    /// Repairs the matching for these boxes, with one augmenting path for each that has moved.
    #[inline(always)]
    pub fn load(&mut self, table: &Distances, boxes: &Bitboard<N>, row_of: impl Fn(Bit) -> Row) {
        let count = self.owners.len();
        if count == 1 {
            self.total =
                boxes.squares().map(|square| i32::from(table.row(row_of(square))[0])).sum();
            return;
        }
        let lowest = self.prices[..count].iter().copied().fold(i16::MAX, i16::min);
        self.prices[..count].iter_mut().for_each(|price| *price -= lowest);
        for owner in &mut self.owners {
            *owner = owner.filter(|&(square, _)| boxes.contains(square));
            if let Some((square, _)) = owner.take_if(|(square, row)| row_of(*square) != *row) {
                self.boxes.remove(square);
            }
        }
        for square in (*boxes - self.boxes).squares() {
            self.assign(table, (square, row_of(square)));
        }
        self.boxes = *boxes;
        let pairs = self.owners.iter().flatten().enumerate();
        self.total = pairs.map(|(target, &(_, row))| i32::from(table.row(row)[target])).sum();
    }

    /// The cost of the loaded boxes.
    pub fn total(&self) -> u32 {
        self.total as u32
    }

    /// The cost less the potential of the loaded box at `row`.
    #[inline(always)]
    pub fn total_without(&self, table: &Distances, row: Row) -> i32 {
        self.total - self.potential(table, row)
    }

    /// A lower bound on the cost once a loaded box has gone `from` one row `to` another.
    #[inline(always)]
    pub fn total_after(&self, table: &Distances, from: Row, to: Row) -> u32 {
        (self.total_without(table, from) + self.potential(table, to)).max(0) as u32
    }

    /// What a box at `row` adds to the cost, but for a constant. A step lowers it by at most 1.
    #[inline(always)]
    pub fn potential(&self, table: &Distances, row: Row) -> i32 {
        let mut least = [i16::MAX; 8];
        for (distances, prices) in lanes(table.row(row)).zip(lanes(&self.prices)) {
            least = std::array::from_fn(|i| least[i].min(distances[i].saturating_add(prices[i])));
        }
        least.into_iter().fold(i16::MAX, i16::min).into()
    }

    /// Dijkstra's search over targets, from a box without one to the nearest that is free.
    #[inline(always)]
    fn assign(&mut self, table: &Distances, unmatched: (Bit, Row)) {
        let count = self.owners.len();
        self.costs.fill(SETTLED - 1);
        self.via.fill(-1);
        self.lower_bounds.fill(SETTLED);
        self.lower_bounds[..count].fill(i16::MIN);
        let (mut from, mut last, mut base) = (unmatched.1, -1, 0i16);
        let (mut target, total) = loop {
            let row = table.row(from);
            let mut least = [SETTLED; 8];
            let inputs = lanes(row).zip(lanes(&self.prices)).zip(lanes(&self.lower_bounds));
            for ((costs, via), ((row, prices), lower_bounds)) in
                lanes_mut(&mut self.costs).zip(lanes_mut(&mut self.via)).zip(inputs)
            {
                let offer: [i16; 8] = std::array::from_fn(|i| {
                    base.saturating_add(row[i]).saturating_add(prices[i]).max(lower_bounds[i])
                });
                *via = std::array::from_fn(|i| if offer[i] < costs[i] { last } else { via[i] });
                *costs = std::array::from_fn(|i| costs[i].min(offer[i]));
                least = std::array::from_fn(|i| least[i].min(costs[i].max(lower_bounds[i])));
            }
            let least = least.into_iter().fold(SETTLED, i16::min);
            let mut nearest = NONE;
            for (target, (&cost, &lower_bound)) in
                self.costs.iter().zip(&self.lower_bounds).enumerate()
            {
                if cost.max(lower_bound) == least {
                    nearest = target;
                    if self.owners[target].is_none() {
                        break;
                    }
                }
            }
            self.work += 6 + count as u64 / 3;
            let Some((_, owner)) = self.owners[nearest] else { break (nearest, least) };
            self.lower_bounds[nearest] = SETTLED;
            base = least
                .saturating_sub(table.row(owner)[nearest])
                .saturating_sub(self.prices[nearest]);
            (from, last) = (owner, nearest as i16);
        };
        for ((price, &cost), &lower_bound) in
            self.prices[..count].iter_mut().zip(&self.costs).zip(&self.lower_bounds)
        {
            if lower_bound == SETTLED {
                *price = price.saturating_add(total.saturating_sub(cost).max(0));
            }
        }
        while let Ok(earlier) = usize::try_from(self.via[target]) {
            self.owners[target] = self.owners[earlier];
            target = earlier;
        }
        self.owners[target] = Some(unmatched);
    }
}

#[inline(always)]
fn lanes(row: &[i16]) -> impl Iterator<Item = &[i16; 8]> {
    row.as_chunks().0.iter()
}

#[inline(always)]
fn lanes_mut(row: &mut [i16]) -> impl Iterator<Item = &mut [i16; 8]> {
    row.as_chunks_mut().0.iter_mut()
}
