//! The cheapest way to give each box a target of its own, and a bound on its cost after one box moves.
//!
//! It is the Hungarian method on numbers small enough for vector instructions. The cost is exact for
//! the table's distances, since prices never get further apart than twice the greatest of those.
//!
//! If a table has one column for all the targets, every box counts its nearest one.

use std::array::from_fn;

use super::path_lane::{PathLane, SETTLED};
use super::prices::{Prices, least_of, places_of};
use crate::board::{Bit, Bitboard, Distances, FEW_TARGETS, LANE, Row, SquareMap};

/// Among many targets, repairs may take this many times the work of a new matching.
const REPAIRS_A_MATCHING: i64 = 16;

pub(crate) struct MatchingDistance<const N: usize> {
    boxes: Bitboard<N>,
    /// For each target, its box with its row of the table.
    owners: Vec<Option<(Bit, Row)>>,
    /// For each box, its row and its target.
    places: SquareMap<(Row, u16), N>,
    unmatched: Vec<Bit>,
    /// The targets without a box, if there are many targets.
    free: Vec<usize>,
    prices: Prices,
    /// The lanes that the search for a path has come near, and for each lane its place among those.
    path_lanes: Vec<PathLane>,
    lane_places: Vec<Option<u16>>,
    total: i32,
    /// The rows that repairs may still look at, before the matching is made anew.
    rows_left: i64,
    pub work: u64,
}

impl<const N: usize> MatchingDistance<N> {
    pub fn new(table: &Distances) -> Self {
        let lanes = if table.has_many_targets() { 0 } else { table.row_length / LANE };
        Self {
            boxes: Bitboard::EMPTY,
            owners: vec![None; table.columns],
            places: SquareMap::new((0, 0)),
            unmatched: Vec::new(),
            free: Vec::new(),
            prices: Prices::new(table),
            path_lanes: (0..lanes).map(|number| PathLane::new(number, table)).collect(),
            lane_places: vec![None; table.row_length / LANE],
            total: 0,
            rows_left: -1,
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
        let is_new = table.has_many_targets() && self.rows_left < 0;
        if is_new {
            self.forget();
        }
        let Self { boxes: before, owners, places, unmatched, free, total, .. } = self;
        let mut release = |square| {
            let (row, target) = (places[square].0, usize::from(places[square].1));
            (owners[target], *total) = (None, *total - i32::from(table.row(row)[target]));
            free.extend(table.has_many_targets().then_some(target));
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
        self.prices.lower();
        for index in 0..self.unmatched.len() {
            let owner = (self.unmatched[index], row_of(self.unmatched[index]));
            match table.columns {
                1 => self.give(table, 0, owner),
                ..=FEW_TARGETS => self.assign::<false>(table, owner),
                _ => self.assign::<true>(table, owner),
            }
        }
        self.unmatched.clear();
        if is_new {
            self.rows_left *= -REPAIRS_A_MATCHING;
        }
    }

    /// Repairs raise the prices near the moves until distant targets are as near, and then every repair
    /// goes over those too. A new matching has low prices again.
    #[cold]
    fn forget(&mut self) {
        (self.boxes, self.total, self.rows_left) = (Bitboard::EMPTY, 0, 0);
        self.owners.fill(None);
        self.free = Vec::from_iter(0..self.owners.len());
        self.prices.reset();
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
        self.prices.least_sum(table, row).into()
    }

    /// Dijkstra's search over targets, from a box without one to the nearest that is free. Among `MANY`
    /// targets it keeps to the lanes near its path. Otherwise it has them all, in their order.
    #[inline(always)]
    fn assign<const MANY: bool>(&mut self, table: &Distances, unmatched: (Bit, Row)) {
        let (mut from, mut last, mut base, mut most) = (unmatched.1, -1, 0i16, i32::MAX);
        let (mut target, total) = loop {
            let (distances, mut least) = (table.lanes(from), [SETTLED; LANE]);
            if MANY {
                most = self.add_near_lanes(table, from, base.into(), most);
                for lane in &mut self.path_lanes {
                    let (row, prices) = (&distances[lane.number], &self.prices.lanes[lane.number]);
                    lane.offer((row, prices), (base, last), &mut least);
                }
            } else {
                for (lane, row) in
                    self.path_lanes.iter_mut().zip(distances.iter().zip(&self.prices.lanes))
                {
                    lane.offer(row, (base, last), &mut least);
                }
            }
            let least = least_of(least);
            let nearest = self.target_at(least);
            self.rows_left -= i64::from(MANY);
            self.work += 6 + table.columns.min(LANE * self.path_lanes.len()) as u64 / 3;
            let Some((_, owner)) = self.owners[nearest] else { break (nearest, least) };
            self.lane_of::<MANY>(nearest).lower_bounds[nearest % LANE] = SETTLED;
            base = least
                .saturating_sub(table.row(owner)[nearest])
                .saturating_sub(self.prices.of(nearest));
            (from, last) = (owner, nearest as i16);
        };
        if MANY {
            self.free.retain(|&it| it != target);
        }
        while let Ok(earlier) = usize::try_from(self.lane_of::<MANY>(target).via[target % LANE])
            && let Some(owner) = self.owners[earlier]
        {
            self.total -= i32::from(table.row(owner.1)[earlier]);
            self.give(table, target, owner);
            target = earlier;
        }
        self.give(table, target, unmatched);
        for lane in &mut self.path_lanes {
            lane.raise(&mut self.prices.lanes[lane.number], total);
            if MANY {
                self.lane_places[lane.number] = None;
            } else {
                *lane = PathLane::new(lane.number, table);
            }
        }
        if MANY {
            self.path_lanes.clear();
        }
    }

    /// A target that is not passed and has this `cost`, and if it can be, one that is free.
    #[inline(always)]
    fn target_at(&self, cost: i16) -> usize {
        let mut target = 0;
        for PathLane { number, costs, lower_bounds, .. } in &self.path_lanes {
            let mut places = places_of(cost, from_fn(|i| costs[i].max(lower_bounds[i])));
            while places != 0 {
                target = LANE * number + places.trailing_zeros() as usize;
                if self.owners[target].is_none() {
                    return target;
                }
                places &= places - 1;
            }
        }
        target
    }

    /// No path need cost more than the `most` that one to a free target does. This adds the lanes that may be
    /// within that from a row, which was reached at `base`. Returns the new most.
    #[inline(always)]
    fn add_near_lanes(&mut self, table: &Distances, row: Row, base: i32, most: i32) -> i32 {
        let distances = table.row(row);
        let cost = |&it: &usize| base + i32::from(distances[it]) + i32::from(self.prices.of(it));
        let most = self.free.iter().map(cost).fold(most, i32::min);
        for (lane, &closest) in table.closest_in_lanes(row).iter().enumerate() {
            if base + i32::from(closest) <= most && self.lane_places[lane].is_none() {
                self.lane_places[lane] = Some(self.path_lanes.len() as u16);
                self.path_lanes.push(PathLane::new(lane, table));
            }
        }
        self.work += (self.free.len() + self.lane_places.len()) as u64 / 4;
        most
    }

    #[inline(always)]
    fn lane_of<const MANY: bool>(&mut self, target: usize) -> &mut PathLane {
        let lane = target / LANE;
        &mut self.path_lanes[if MANY { self.lane_places[lane].unwrap_or(0).into() } else { lane }]
    }
}

#[test]
fn a_repaired_matching_of_many_boxes_has_the_cost_and_the_potentials_of_a_new_one() {
    let (mut random, count) = (estiba_rules::Random::new(1), 67);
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
        let prices: i32 = (0..count).map(|it| i32::from(kept.prices.of(it))).sum();
        assert_eq!([kept.total, potentials - prices], [new.total; 2]);
        for row in rows.clone() {
            let sums = (0..count).map(|it| table.row(row)[it] + kept.prices.of(it));
            assert_eq!(kept.potential(&table, row), i32::from(sums.min().unwrap()));
        }
    }
}
