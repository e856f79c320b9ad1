//! The cheapest way to give each box a target of its own, and its cost after any one box moves.
//!
//! It only guides searches, so its numbers are small enough for vector instructions, and saturate.

use crate::board::{Bit, Bitboard, Problem};

const NONE: usize = usize::MAX;
const SETTLED: i16 = i16::MAX;

/// With more boxes than this, the cubic work of an exact cost is not repaid.
const MOST_EXACT_BOXES: usize = 40;

/// How the cost after a move is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Exact,
    /// From the prices alone. That is much cheaper, and close enough for a single step.
    Rough,
}

pub(crate) struct MatchingDistance<const N: usize> {
    boxes: Bitboard<N>,
    /// For each target, its box.
    owners: Vec<Option<Bit>>,
    /// With these added to the distances, every box has one of its nearest targets.
    prices: Vec<i16>,
    costs: Vec<i16>,
    via: Vec<i16>,
    /// A lower bound on each of `costs`. It is the maximum for a target that the path has passed.
    lower_bounds: Vec<i16>,
    /// The extra cost to the other boxes if the lifted one takes each target.
    penalties: Vec<i16>,
    /// Row `a`, column `b`: the extra cost if target `a` is freed and `b` is taken away.
    swap_costs: Vec<i16>,
    base: i32,
    precision: Precision,
    total: i32,
    pub work: u64,
}

impl<const N: usize> MatchingDistance<N> {
    pub fn new(problem: &Problem<N>, precision: Precision) -> Self {
        let (count, row) = (problem.source_sets.len(), vec![0; problem.row_length]);
        let precision = if count > MOST_EXACT_BOXES { Precision::Rough } else { precision };
        Self {
            boxes: Bitboard::EMPTY,
            owners: vec![None; count],
            prices: row.clone(),
            costs: row.clone(),
            via: row.clone(),
            lower_bounds: row.clone(),
            swap_costs: vec![0; if precision == Precision::Rough { 0 } else { count * row.len() }],
            penalties: row,
            base: 0,
            precision,
            total: 0,
            work: 0,
        }
    }

    /// Repairs the matching for these boxes, with one augmenting path for each that has moved.
    #[inline(always)]
    pub fn load(&mut self, problem: &Problem<N>, boxes: Bitboard<N>) {
        let count = self.owners.len();
        let lowest = self.prices[..count].iter().copied().fold(i16::MAX, i16::min);
        self.prices[..count].iter_mut().for_each(|price| *price = (*price - lowest).min(8000));
        for owner in &mut self.owners {
            *owner = owner.filter(|&square| boxes.contains(square));
        }
        for square in (boxes - self.boxes).squares() {
            self.assign(problem, square);
        }
        self.boxes = boxes;
        let width = problem.row_length;
        if self.precision == Precision::Rough {
            let pairs = self.owners.iter().flatten().enumerate();
            let distances = pairs.map(|(target, &square)| problem.distances(square)[target]);
            self.total = distances.map(i32::from).sum();
            self.penalties.copy_from_slice(&self.prices);
            return;
        }
        self.total = 0;
        for (taken, &square) in self.owners.iter().flatten().enumerate() {
            let row = problem.distances(square);
            self.total += i32::from(row[taken]);
            for (swap_cost, &distance) in
                self.swap_costs[taken..].iter_mut().step_by(width).zip(row)
            {
                *swap_cost = distance - row[taken];
            }
        }
        // Floyd and Warshall's closure.
        for middle in 0..count {
            self.penalties.copy_from_slice(&self.swap_costs[middle * width..][..width]);
            for row in self.swap_costs.chunks_exact_mut(width) {
                let first_leg = row[middle];
                for (own, penalties) in lanes_mut(row).zip(lanes(&self.penalties)) {
                    *own =
                        std::array::from_fn(|i| own[i].min(penalties[i].saturating_add(first_leg)));
                }
            }
        }
        self.work += (count * count * (width + 16) / 40) as u64;
    }

    /// Prepares [`total_with`](Self::total_with) for the loaded box on `square`.
    #[inline(always)]
    pub fn lift(&mut self, problem: &Problem<N>, square: Bit) {
        let target = self.owners.iter().position(|&owner| owner == Some(square)).unwrap_or(0);
        self.base = self.total - i32::from(problem.distances(square)[target]);
        if self.precision == Precision::Rough {
            self.base -= i32::from(self.prices[target]);
        } else {
            self.penalties.copy_from_slice(
                &self.swap_costs[target * problem.row_length..][..problem.row_length],
            );
        }
    }

    /// The cost with the lifted box on `square`.
    #[inline(always)]
    pub fn total_with(&self, problem: &Problem<N>, square: Bit) -> u32 {
        let mut least = [i16::MAX; 8];
        for (distances, penalties) in lanes(problem.distances(square)).zip(lanes(&self.penalties)) {
            least =
                std::array::from_fn(|i| least[i].min(distances[i].saturating_add(penalties[i])));
        }
        (self.base + i32::from(least.into_iter().fold(i16::MAX, i16::min))).max(0) as u32
    }

    /// Dijkstra's search over targets, from a box without one to the nearest that is free.
    #[inline(always)]
    fn assign(&mut self, problem: &Problem<N>, unmatched: Bit) {
        let count = self.owners.len();
        self.costs.fill(SETTLED - 1);
        self.via.fill(-1);
        self.lower_bounds.fill(SETTLED);
        self.lower_bounds[..count].fill(i16::MIN);
        let (mut square, mut last, mut base) = (unmatched, -1, 0i16);
        let (mut target, total) = loop {
            let row = problem.distances(square);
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
            let Some(owner) = self.owners[nearest] else { break (nearest, least) };
            self.lower_bounds[nearest] = SETTLED;
            base = least
                .saturating_sub(problem.distances(owner)[nearest])
                .saturating_sub(self.prices[nearest]);
            (square, last) = (owner, nearest as i16);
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
