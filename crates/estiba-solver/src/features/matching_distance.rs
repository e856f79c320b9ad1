//! The cheapest way to give each box a target of its own, and a bound on its cost after one box moves.
//!
//! It is the Hungarian method on numbers small enough for vector instructions. The cost is exact for
//! the table's distances, since prices never get further apart than twice the greatest of those.
//!
//! If a table has one column for all the targets, every box counts its nearest one.

use std::array::from_fn;

use super::prices::{Prices, places_of};
use crate::board::{Bit, Bitboard, Distances, LANE, Lane, Row, SquareMap};

const SETTLED: i16 = i16::MAX;

/// Among many targets, repairs may take this many times the work of a new matching.
const REPAIRS_A_MATCHING: i64 = 16;

/// The search for a path, at one lane of targets.
#[derive(Clone, Copy)]
struct PathLane {
    number: usize,
    costs: Lane,
    /// The target before each on its cheapest path, or -1.
    via: Lane,
    /// A lower bound on each of `costs`. It is the maximum for a target that the path has passed.
    lower_bounds: Lane,
}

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
        Self {
            boxes: Bitboard::EMPTY,
            owners: vec![None; table.columns],
            places: SquareMap::new((0, 0)),
            unmatched: Vec::new(),
            free: Vec::new(),
            prices: Prices::new(table),
            path_lanes: Vec::new(),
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
            if table.columns == 1 { self.give(table, 0, owner) } else { self.assign(table, owner) }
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

    /// Dijkstra's search over targets, from a box without one to the nearest that is free.
    #[inline(always)]
    fn assign(&mut self, table: &Distances, unmatched: (Bit, Row)) {
        if !table.has_many_targets() {
            (0..self.lane_places.len()).for_each(|lane| self.add_lane(lane));
        }
        let (mut from, mut last, mut base, mut most) = (unmatched.1, -1, 0i16, i32::MAX);
        let (mut target, total) = loop {
            if table.has_many_targets() {
                most = self.add_near_lanes(table, from, base.into(), most);
            }
            let (distances, mut least) = (table.lanes(from), [SETTLED; LANE]);
            for PathLane { number, costs, via, lower_bounds } in &mut self.path_lanes {
                let (row, prices) = (&distances[*number], &self.prices.lanes[*number]);
                let offer: Lane = from_fn(|i| {
                    base.saturating_add(row[i]).saturating_add(prices[i]).max(lower_bounds[i])
                });
                *via = from_fn(|i| if offer[i] < costs[i] { last } else { via[i] });
                *costs = from_fn(|i| costs[i].min(offer[i]));
                least = from_fn(|i| least[i].min(costs[i].max(lower_bounds[i])));
            }
            let least = least.into_iter().fold(SETTLED, i16::min);
            let nearest = self.target_at(least);
            self.rows_left -= 1;
            self.work += 6 + table.columns.min(LANE * self.path_lanes.len()) as u64 / 3;
            let Some((_, owner)) = self.owners[nearest] else { break (nearest, least) };
            self.lane_of(nearest).lower_bounds[nearest % LANE] = SETTLED;
            base = least
                .saturating_sub(table.row(owner)[nearest])
                .saturating_sub(self.prices.of(nearest));
            (from, last) = (owner, nearest as i16);
        };
        self.free.retain(|&it| it != target);
        while let Ok(earlier) = usize::try_from(self.lane_of(target).via[target % LANE])
            && let Some(owner) = self.owners[earlier]
        {
            self.total -= i32::from(table.row(owner.1)[earlier]);
            self.give(table, target, owner);
            target = earlier;
        }
        self.give(table, target, unmatched);
        for PathLane { number, costs, lower_bounds, .. } in self.path_lanes.drain(..) {
            let rise = |i: usize| total.saturating_sub(costs[i]).max(0);
            let prices = &mut self.prices.lanes[number];
            *prices = from_fn(|i| {
                prices[i].saturating_add(if lower_bounds[i] == SETTLED { rise(i) } else { 0 })
            });
            self.lane_places[number] = None;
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
                self.add_lane(lane);
            }
        }
        self.work += (self.free.len() + self.lane_places.len()) as u64 / 4;
        most
    }

    #[inline(always)]
    fn add_lane(&mut self, number: usize) {
        let is_padding = |i| LANE * number + i >= self.owners.len();
        let lower_bounds = from_fn(|i| if is_padding(i) { SETTLED } else { i16::MIN });
        self.lane_places[number] = Some(self.path_lanes.len() as u16);
        self.path_lanes.push(PathLane {
            number,
            costs: [SETTLED - 1; LANE],
            via: [-1; LANE],
            lower_bounds,
        });
    }

    #[inline(always)]
    fn lane_of(&mut self, target: usize) -> &mut PathLane {
        &mut self.path_lanes[usize::from(self.lane_places[target / LANE].unwrap_or(0))]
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
            assert_eq!(kept.potential(&table, row), sums.min().unwrap().into());
        }
    }
}
