//! A matching's search for a path, at one lane of targets.

use std::array::from_fn;

use crate::board::{Distances, LANE, Lane};

pub(super) const SETTLED: i16 = i16::MAX;

pub(super) struct PathLane {
    pub number: usize,
    pub costs: Lane,
    /// The target before each on its cheapest path, or -1.
    pub via: Lane,
    /// A lower bound on each of `costs`. It is [`SETTLED`] for a target that the path has passed.
    pub lower_bounds: Lane,
}

impl PathLane {
    #[inline(always)]
    pub fn new(number: usize, table: &Distances) -> Self {
        let targets = (table.columns - LANE * number).min(LANE) as i16;
        let lower_bounds = from_fn(|i| if (i as i16) < targets { i16::MIN } else { SETTLED });
        Self { number, costs: [SETTLED - 1; LANE], via: [-1; LANE], lower_bounds }
    }

    /// Offers the ways from the box of the `last` target, which was reached at `base`. It lowers `least` to
    /// the costs of the targets that are not passed.
    #[inline(always)]
    pub fn offer(
        &mut self,
        (row, prices): (&Lane, &Lane),
        (base, last): (i16, i16),
        least: &mut Lane,
    ) {
        let Self { costs, via, lower_bounds, .. } = self;
        let offer: Lane =
            from_fn(|i| base.saturating_add(row[i]).saturating_add(prices[i]).max(lower_bounds[i]));
        *via = from_fn(|i| if offer[i] < costs[i] { last } else { via[i] });
        *costs = from_fn(|i| costs[i].min(offer[i]));
        *least = from_fn(|i| least[i].min(costs[i].max(lower_bounds[i])));
    }

    /// Raises the prices of the passed targets by what they cost less than the `total` of the path.
    #[inline(always)]
    pub fn raise(&self, prices: &mut Lane, total: i16) {
        // No other target costs less than the total.
        *prices = from_fn(|i| prices[i].saturating_add(total.saturating_sub(self.costs[i]).max(0)));
    }
}
