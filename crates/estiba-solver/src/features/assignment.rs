//! The cheapest way to give each box a target of its own, and its cost after any one box moves.
//!
//! This only guides searches, so its numbers are small enough for vector instructions, and saturate.

use crate::board::{Bits, Course, Spot};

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

pub(crate) struct Assignment<const N: usize> {
    boxes: Bits<N>,
    /// For each target, its box.
    owners: Vec<Option<Spot>>,
    /// With these added to the distances, every box has one of its nearest targets.
    prices: Vec<i16>,
    costs: Vec<i16>,
    via: Vec<i16>,
    /// The least that `costs` can be: high for a target that a path has passed.
    floors: Vec<i16>,
    /// What the other boxes lose if the lifted one takes each target.
    tolls: Vec<i16>,
    /// Row `a`, column `b`: what the boxes lose if target `a` is freed and `b` is taken away.
    detours: Vec<i16>,
    base: i32,
    precision: Precision,
    total: i32,
    pub work: u64,
}

impl<const N: usize> Assignment<N> {
    pub fn new(course: &Course<N>, precision: Precision) -> Self {
        let (count, row) = (course.basins.len(), vec![0; course.row_length]);
        let precision = if count > MOST_EXACT_BOXES { Precision::Rough } else { precision };
        Self {
            boxes: Bits::EMPTY,
            owners: vec![None; count],
            prices: row.clone(),
            costs: row.clone(),
            via: row.clone(),
            floors: row.clone(),
            detours: vec![0; if precision == Precision::Rough { 0 } else { count * row.len() }],
            tolls: row,
            base: 0,
            precision,
            total: 0,
            work: 0,
        }
    }

    /// Repairs the assignment for these boxes, one augmenting path for each that has moved.
    #[inline(always)]
    pub fn load(&mut self, course: &Course<N>, boxes: Bits<N>) {
        let count = self.owners.len();
        let lowest = self.prices[..count].iter().copied().fold(i16::MAX, i16::min);
        self.prices[..count].iter_mut().for_each(|price| *price = (*price - lowest).min(8000));
        for owner in &mut self.owners {
            *owner = owner.filter(|&spot| boxes.has(spot));
        }
        for spot in (boxes - self.boxes).spots() {
            self.assign(course, spot);
        }
        self.boxes = boxes;
        let width = course.row_length;
        if self.precision == Precision::Rough {
            self.total = self
                .owners
                .iter()
                .flatten()
                .enumerate()
                .map(|(target, &spot)| i32::from(course.distances(spot)[target]))
                .sum();
            self.tolls.copy_from_slice(&self.prices);
            return;
        }
        self.total = 0;
        for (taken, &spot) in self.owners.iter().flatten().enumerate() {
            let row = course.distances(spot);
            self.total += i32::from(row[taken]);
            for (detour, &distance) in self.detours[taken..].iter_mut().step_by(width).zip(row) {
                *detour = distance - row[taken];
            }
        }
        // Floyd and Warshall's closure.
        for middle in 0..count {
            self.tolls.copy_from_slice(&self.detours[middle * width..][..width]);
            for row in self.detours.chunks_exact_mut(width) {
                let first_leg = row[middle];
                for (own, tolls) in lanes_mut(row).zip(lanes(&self.tolls)) {
                    *own = std::array::from_fn(|i| own[i].min(tolls[i].saturating_add(first_leg)));
                }
            }
        }
        self.work += (count * count * (width + 16) / 40) as u64;
    }

    /// Prepares [`total_with`](Self::total_with) for the loaded box on `spot`.
    #[inline(always)]
    pub fn lift(&mut self, course: &Course<N>, spot: Spot) {
        let target = self.owners.iter().position(|&owner| owner == Some(spot)).unwrap_or(0);
        self.base = self.total - i32::from(course.distances(spot)[target]);
        if self.precision == Precision::Rough {
            self.base -= i32::from(self.prices[target]);
        } else {
            self.tolls
                .copy_from_slice(&self.detours[target * course.row_length..][..course.row_length]);
        }
    }

    /// The cost with the lifted box on `spot`.
    #[inline(always)]
    pub fn total_with(&self, course: &Course<N>, spot: Spot) -> u32 {
        let mut least = [i16::MAX; 8];
        for (distances, tolls) in lanes(course.distances(spot)).zip(lanes(&self.tolls)) {
            least = std::array::from_fn(|i| least[i].min(distances[i].saturating_add(tolls[i])));
        }
        (self.base + i32::from(least.into_iter().fold(i16::MAX, i16::min))).max(0) as u32
    }

    /// Dijkstra's search over targets, from a box without one to the nearest that is free.
    #[inline(always)]
    fn assign(&mut self, course: &Course<N>, newcomer: Spot) {
        let count = self.owners.len();
        self.costs.fill(SETTLED - 1);
        self.via.fill(-1);
        self.floors.fill(SETTLED);
        self.floors[..count].fill(i16::MIN);
        let (mut spot, mut last, mut base) = (newcomer, -1, 0i16);
        let (mut target, total) = loop {
            let row = course.distances(spot);
            let mut least = [SETTLED; 8];
            let inputs = lanes(row).zip(lanes(&self.prices)).zip(lanes(&self.floors));
            for ((costs, via), ((row, prices), floors)) in
                lanes_mut(&mut self.costs).zip(lanes_mut(&mut self.via)).zip(inputs)
            {
                let offer: [i16; 8] = std::array::from_fn(|i| {
                    base.saturating_add(row[i]).saturating_add(prices[i]).max(floors[i])
                });
                *via = std::array::from_fn(|i| if offer[i] < costs[i] { last } else { via[i] });
                *costs = std::array::from_fn(|i| costs[i].min(offer[i]));
                least = std::array::from_fn(|i| least[i].min(costs[i].max(floors[i])));
            }
            let least = least.into_iter().fold(SETTLED, i16::min);
            let mut nearest = NONE;
            for (target, (&cost, &floor)) in self.costs.iter().zip(&self.floors).enumerate() {
                if cost.max(floor) == least {
                    nearest = target;
                    if self.owners[target].is_none() {
                        break;
                    }
                }
            }
            self.work += 6 + count as u64 / 3;
            let Some(owner) = self.owners[nearest] else { break (nearest, least) };
            self.floors[nearest] = SETTLED;
            base = least
                .saturating_sub(course.distances(owner)[nearest])
                .saturating_sub(self.prices[nearest]);
            (spot, last) = (owner, nearest as i16);
        };
        for ((price, &cost), &floor) in
            self.prices[..count].iter_mut().zip(&self.costs).zip(&self.floors)
        {
            if floor == SETTLED {
                *price = price.saturating_add(total.saturating_sub(cost).max(0));
            }
        }
        while let Ok(earlier) = usize::try_from(self.via[target]) {
            self.owners[target] = self.owners[earlier];
            target = earlier;
        }
        self.owners[target] = Some(newcomer);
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
