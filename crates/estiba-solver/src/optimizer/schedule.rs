//! Chooses the optimizer's next pass. Narrow beams with two displaced boxes find the most for their
//! work, so they come first and most often. The beam widens whenever a pass finds nothing.

use estiba_rules::Random;
use estiba_rules::boxes::{Level, Metric};

use super::deviation::MOST_DISPLACED;
use super::vicinity::{CostModel, VicinitySettings};

/// The most displaced boxes of each vicinity search, and whether it may ignore moves when pushes
/// come first. 0 stands for a segment search.
const CYCLE: [(usize, bool); 10] = [
    (1, true),
    (2, true),
    (2, false),
    (3, true),
    (0, false),
    (2, true),
    (2, true),
    (3, false),
    (0, false),
    (MOST_DISPLACED, false),
];

const MOST_BYTES: usize = 100 << 20;
/// Another thread is not worth less.
const LEAST_BYTES: usize = 4 << 20;

const NARROWEST: usize = 16;
/// Cycles at the widest with no gain, after which the optimizer gives up.
const PATIENCE: usize = 3;

pub(super) enum NextPass {
    Vicinity(VicinitySettings),
    Segment { first: usize, boxes: usize, work: u64 },
}

pub(super) struct Schedule {
    /// Its own, and that of the schedules which it may still split off.
    pub memory: usize,
    metric: Metric,
    boxes: usize,
    squares: usize,
    random: Random,
    round: usize,
    /// The width of the beam: the positions to expand at each box line.
    width: usize,
    idle_rounds: usize,
}

impl Schedule {
    pub fn new(level: &Level, metric: Metric) -> Self {
        Self {
            boxes: level.floor().goals().count(),
            squares: level.floor().grid().cell_count(),
            memory: MOST_BYTES,
            metric,
            random: Random::new(1),
            round: 0,
            width: NARROWEST,
            idle_rounds: 0,
        }
    }

    pub fn memory(&self) -> usize {
        self.memory.min(MOST_BYTES)
    }

    /// Another `number` gives other passes.
    pub fn split_off(&mut self, parts: usize, number: u64) -> Option<Self> {
        let memory = Some(self.memory / parts).filter(|&bytes| bytes >= LEAST_BYTES)?;
        self.memory -= memory;
        let (random, round) = (Random::new(number), self.round + 3 * (number as usize - 1));
        Some(Self { memory, random, round, ..*self })
    }

    pub fn next(&mut self, lines: usize, has_gained: bool) -> Option<NextPass> {
        // The bytes of the history, the waiting positions and their areas, for a width of 1.
        let sizes = [35 * lines, 350 * self.boxes.max(10), 2 * self.squares];
        let widest = (self.memory() / sizes.into_iter().max().unwrap_or(1)).max(1);
        self.width = (if has_gained { self.width } else { self.width * 4 / 3 }).min(widest);
        self.idle_rounds = if has_gained || self.width < widest { 0 } else { self.idle_rounds + 1 };
        let (displaced, may_ignore_moves) = CYCLE[self.round % CYCLE.len()];
        self.round += 1;
        if self.idle_rounds > PATIENCE * CYCLE.len() {
            return None;
        }
        if displaced == 0 {
            let (first, boxes) = (self.random.below(lines), 3 + self.random.below(4));
            let work = 100 * (self.width * lines) as u64;
            return Some(NextPass::Segment { first, boxes, work });
        }
        let mut quotas = [0; MOST_DISPLACED + 1];
        quotas[..=displaced].fill(self.width.div_ceil(displaced.min(self.boxes)));
        quotas[0] += 8;
        let ignores_moves = may_ignore_moves && self.metric == Metric::Pushes;
        let model =
            if ignores_moves { CostModel::PushesAlone } else { CostModel::Both(self.metric) };
        let noise = 2 << self.random.below(4);
        Some(NextPass::Vicinity(VicinitySettings {
            model,
            quotas,
            noise,
            seed: self.random.bits(),
            prefers_new: self.random.below(2) == 0,
        }))
    }
}
