//! The cheapest way to give each box a target of its own, and a bound on its cost after one box moves.
//!
//! It is the Hungarian method on numbers small enough for vector instructions. The cost is exact for
//! the table's distances, since prices never get further apart than twice the greatest of those.
//!
//! If a table has one column for all the targets, every box counts its nearest one.

use std::cell::Cell;

use crate::board::{Bit, Bitboard, Distances, FAR, Row, SquareMap};

const NONE: usize = usize::MAX;
const SETTLED: i16 = i16::MAX;

/// With more targets, looking at them all costs more than remembering the nearest.
pub(crate) const MOST_UNCACHED: usize = 32;

/// The nearest target of a row, with the prices added. Prices only rise, so it stays the nearest for
/// as long as its own price stays the same.
#[derive(Clone, Copy)]
struct Nearest {
    target: u16,
    distance: i16,
    /// With the `rebate` added back.
    price: i64,
}

pub(crate) struct MatchingDistance<const N: usize> {
    boxes: Bitboard<N>,
    /// For each target, its box with its row of the table.
    owners: Vec<Option<(Bit, Row)>>,
    /// For each box, its row and its target.
    places: SquareMap<(Row, u16), N>,
    unmatched: Vec<Bit>,
    /// For each row, unless there are few targets.
    nearest: Vec<Cell<Nearest>>,
    /// What has been taken off all the prices, to keep them small.
    rebate: i64,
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
        let cached_rows = if count > MOST_UNCACHED { table.rows() } else { 0 };
        Self {
            places: SquareMap::new((0, 0)),
            unmatched: Vec::new(),
            nearest: vec![Cell::new(Nearest { target: 0, distance: 0, price: -1 }); cached_rows],
            rebate: 0,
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
        self.load_varying(table, boxes, None, row_of);
    }

    /// The same where a box on one of the `varying` squares may change its row without moving.
    #[inline(always)]
    pub fn load_varying(
        &mut self,
        table: &Distances,
        boxes: &Bitboard<N>,
        varying: Option<&Bitboard<N>>,
        row_of: impl Fn(Bit) -> Row,
    ) {
        let Self { boxes: before, owners, places, unmatched, total, .. } = self;
        let mut release = |square| {
            let (row, target) = (places[square].0, usize::from(places[square].1));
            (owners[target], *total) = (None, *total - i32::from(table.row(row)[target]));
        };
        boxes.for_squares_unlike(before, |square| match boxes.contains(square) {
            true => unmatched.push(square),
            false => release(square),
        });
        if let Some(varying) = varying {
            boxes.for_squares_common(varying, |square| {
                if before.contains(square) && row_of(square) != places[square].0 {
                    release(square);
                    unmatched.push(square);
                }
            });
            unmatched.sort_unstable();
        }
        self.boxes = *boxes;
        let count = self.owners.len();
        let lowest = self.prices[..count].iter().copied().fold(i16::MAX, i16::min);
        if lowest > 0 {
            self.prices[..count].iter_mut().for_each(|price| *price -= lowest);
            self.rebate += i64::from(lowest);
        }
        for index in 0..self.unmatched.len() {
            let owner = (self.unmatched[index], row_of(self.unmatched[index]));
            if count == 1 { self.give(table, 0, owner) } else { self.assign(table, owner) }
        }
        self.unmatched.clear();
    }

    #[inline(always)]
    fn give(&mut self, table: &Distances, target: usize, (square, row): (Bit, Row)) {
        (self.owners[target], self.places[square]) = (Some((square, row)), (row, target as u16));
        self.total += i32::from(table.row(row)[target]);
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
        let Some(cached) = self.nearest.get(row as usize) else {
            return self.least_sum(table, row).into();
        };
        let Nearest { target, distance, price } = cached.get();
        let now = self.prices[usize::from(target)];
        if price == i64::from(now) + self.rebate {
            return distance.saturating_add(now).into();
        }
        self.find_nearest(table, row).into()
    }

    #[inline(never)]
    fn find_nearest(&self, table: &Distances, row: Row) -> i16 {
        let (least, distances) = (self.least_sum(table, row), table.row(row));
        let sums = lanes(distances).zip(lanes(&self.prices)).map(|(distances, prices)| {
            std::array::from_fn(|i| distances[i].saturating_add(prices[i]))
        });
        if let Some(target) = places_of(least, sums).next() {
            let price = i64::from(self.prices[target]) + self.rebate;
            let nearest = Nearest { target: target as u16, distance: distances[target], price };
            self.nearest[row as usize].set(nearest);
        }
        least
    }

    #[inline(always)]
    fn least_sum(&self, table: &Distances, row: Row) -> i16 {
        let mut least = [i16::MAX; 8];
        for (distances, prices) in lanes(table.row(row)).zip(lanes(&self.prices)) {
            least = std::array::from_fn(|i| least[i].min(distances[i].saturating_add(prices[i])));
        }
        least.into_iter().fold(i16::MAX, i16::min)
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
            let open = lanes(&self.costs).zip(lanes(&self.lower_bounds));
            let open = open.map(|(costs, lower)| std::array::from_fn(|i| costs[i].max(lower[i])));
            for target in places_of(least, open) {
                nearest = target;
                if self.owners[target].is_none() {
                    break;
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
        while let Ok(earlier) = usize::try_from(self.via[target])
            && let Some(owner) = self.owners[earlier]
        {
            self.total -= i32::from(table.row(owner.1)[earlier]);
            self.give(table, target, owner);
            target = earlier;
        }
        self.give(table, target, unmatched);
    }
}

/// The indices at which `value` stands.
#[inline(always)]
fn places_of(value: i16, lanes: impl Iterator<Item = [i16; 8]>) -> impl Iterator<Item = usize> {
    let mask =
        move |lane: [i16; 8]| (0..8).fold(0u8, |all, i| all | u8::from(lane[i] == value) << i);
    let (mut masks, mut current) = (lanes.map(mask).enumerate(), (0, 0));
    std::iter::from_fn(move || {
        while current.1 == 0 {
            current = masks.next()?;
        }
        let index = 8 * current.0 + current.1.trailing_zeros() as usize;
        current.1 &= current.1 - 1;
        Some(index)
    })
}

#[inline(always)]
fn lanes(row: &[i16]) -> impl Iterator<Item = &[i16; 8]> {
    row.as_chunks().0.iter()
}

#[inline(always)]
fn lanes_mut(row: &mut [i16]) -> impl Iterator<Item = &mut [i16; 8]> {
    row.as_chunks_mut().0.iter_mut()
}

#[test]
fn a_repaired_matching_of_many_boxes_has_the_cost_and_the_potentials_of_a_new_one() {
    let (mut random, count) = (estiba_rules::Random::new(1), 2 * MOST_UNCACHED + 3);
    let (mut table, rows) = (Distances::new(512, count), 0..512);
    for column in 0..count {
        let target = [random.below(16), random.below(16)].map(|it| it as u32);
        for row in rows.clone().filter(|_| random.below(20) > 0) {
            table.lower(row, column, target[0].abs_diff(row % 16) + target[1].abs_diff(row / 16));
        }
    }
    let mut boxes: Bitboard<4> = (0..3 * count as Bit).step_by(3).collect();
    let (varying, mut kept) = ((0..256).step_by(10).collect(), MatchingDistance::new(&table));
    for round in 0..400 {
        for _ in 0..=round % 4 {
            let from = boxes.squares().nth(random.below(count)).unwrap();
            let to = (0..256).filter(|&it| !boxes.contains(it)).nth(random.below(256 - count));
            boxes = boxes.without(from).with(to.unwrap());
        }
        let row_of =
            |it: Bit| Row::from(it) + if it.is_multiple_of(10) { round % 2 * 256 } else { 0 };
        let mut new = MatchingDistance::new(&table);
        kept.load_varying(&table, &boxes, Some(&varying), row_of);
        new.load(&table, &boxes, row_of);
        // A matching that costs what its prices prove is the cheapest.
        let potentials: i32 = boxes.squares().map(|it| kept.potential(&table, row_of(it))).sum();
        let prices: i32 = kept.prices[..count].iter().copied().map(i32::from).sum();
        assert_eq!([kept.total, potentials - prices], [new.total; 2]);
        for row in rows.clone() {
            assert_eq!(kept.potential(&table, row), kept.least_sum(&table, row).into());
        }
    }
}
