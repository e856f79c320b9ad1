//! The prices of the targets in a matching. With them added to the distances, every box has one of its
//! nearest targets.

use std::cell::Cell;

use crate::board::{Distances, FAR, LANE, Lane, Row};

/// The nearest target of a row, with the prices added. Prices only rise, so it stays the nearest for
/// as long as its own price stays the same.
#[derive(Clone, Copy)]
struct Nearest {
    target: u16,
    distance: i16,
    /// With the `rebate` added back.
    price: i64,
}

pub(super) struct Prices {
    pub lanes: Vec<Lane>,
    targets: usize,
    /// For each row, unless there are few targets.
    nearest: Vec<Cell<Nearest>>,
    /// What has been taken off all the prices, to keep them small.
    rebate: i64,
}

impl Prices {
    pub fn new(table: &Distances) -> Self {
        let rows = if table.has_many_targets() { table.rows() } else { 0 };
        let mut prices = Self {
            // The padding is never the nearest target.
            lanes: vec![[2 * FAR; LANE]; table.row_length / LANE],
            targets: table.columns,
            nearest: vec![Cell::new(Nearest { target: 0, distance: 0, price: -1 }); rows],
            rebate: 0,
        };
        prices.reset();
        prices
    }

    #[inline(always)]
    pub fn of(&self, target: usize) -> i16 {
        self.lanes.as_flattened()[target]
    }

    /// Sets them all to 0.
    pub fn reset(&mut self) {
        self.lanes.as_flattened_mut()[..self.targets].fill(0);
        // No remembered price can be so high.
        self.rebate += 1 << 16;
    }

    /// Takes the lowest price off them all.
    #[inline(always)]
    pub fn lower(&mut self) {
        // The padding is never below a target.
        let mut least = [i16::MAX; LANE];
        for prices in &self.lanes {
            least = std::array::from_fn(|i| least[i].min(prices[i]));
        }
        let lowest = least_of(least);
        if lowest > 0 {
            let prices = &mut self.lanes.as_flattened_mut()[..self.targets];
            prices.iter_mut().for_each(|price| *price -= lowest);
            self.rebate += i64::from(lowest);
        }
    }

    /// The least sum of a distance from `row` and its price.
    #[inline(always)]
    pub fn least_sum(&self, table: &Distances, row: Row) -> i16 {
        let Some(nearest) = self.nearest.get(row as usize) else {
            let mut least = [i16::MAX; LANE];
            for (distances, prices) in table.lanes(row).iter().zip(&self.lanes) {
                least =
                    std::array::from_fn(|i| least[i].min(distances[i].saturating_add(prices[i])));
            }
            return least_of(least);
        };
        let Nearest { target, distance, price } = nearest.get();
        let now = self.of(target.into());
        if price == i64::from(now) + self.rebate {
            distance.saturating_add(now)
        } else {
            self.find_nearest(table, row, target.into())
        }
    }

    /// It looks only at the lanes that may beat the `target` that was the nearest.
    #[inline(never)]
    fn find_nearest(&self, table: &Distances, row: Row, mut target: usize) -> i16 {
        let (distances, lanes) = (table.row(row), table.lanes(row));
        let mut least = distances[target].saturating_add(self.of(target));
        for (lane, &closest) in table.closest_in_lanes(row).iter().enumerate() {
            if closest < least {
                let sums: Lane =
                    std::array::from_fn(|i| lanes[lane][i].saturating_add(self.lanes[lane][i]));
                let lowest = least_of(sums);
                if lowest < least {
                    (least, target) =
                        (lowest, LANE * lane + places_of(lowest, sums).trailing_zeros() as usize);
                }
            }
        }
        let price = i64::from(self.of(target)) + self.rebate;
        self.nearest[row as usize].set(Nearest {
            target: target as u16,
            distance: distances[target],
            price,
        });
        least
    }
}

/// A bit for each place at which `value` stands.
#[inline(always)]
pub(super) fn places_of(value: i16, lane: Lane) -> u8 {
    let mut places = 0;
    for (i, own) in lane.into_iter().enumerate() {
        places |= u8::from(own == value) << i;
    }
    places
}

#[inline(always)]
pub(super) fn least_of(lane: Lane) -> i16 {
    let half: [i16; 4] = std::array::from_fn(|i| lane[i].min(lane[i + 4]));
    half[0].min(half[2]).min(half[1].min(half[3]))
}
