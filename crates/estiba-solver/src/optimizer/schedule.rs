//! Which pass comes next. Narrow sweeps over two stray boxes find the most for their work, so they
//! come first and most often, and all sweeps widen whenever one finds nothing.

use estiba_rules::Random;
use estiba_rules::boxes::Metric;

use super::deviation::MOST_STRAYS;
use super::sweep::{Aim, Plan};
use super::terrain::Terrain;

/// The strays of each sweep, and whether it may ignore moves when pushes come first. With no strays,
/// it is a stretch to solve anew.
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
    (MOST_STRAYS, false),
];

const NARROWEST: usize = 16;
/// Cycles at the widest with no gain, after which the optimizer gives up.
const PATIENCE: usize = 3;

pub(super) enum Next {
    Sweep(Plan),
    Stretch { first: usize, boxes: usize, work: u64 },
}

pub(super) struct Schedule {
    pub memory: usize,
    metric: Metric,
    random: Random,
    round: usize,
    /// Positions for each line.
    width: usize,
    idle_rounds: usize,
}

impl Schedule {
    pub fn new(metric: Metric) -> Self {
        Self {
            memory: 100 << 20,
            metric,
            random: Random::new(1),
            round: 0,
            width: NARROWEST,
            idle_rounds: 0,
        }
    }

    pub fn next(&mut self, terrain: &Terrain, lines: usize, has_gained: bool) -> Option<Next> {
        // The bytes of the trail, of the positions that wait, and of their areas, for a width of 1.
        let sizes = [35 * lines, 350 * terrain.boxes.len().max(10), terrain.graph.len()];
        let widest = (self.memory / sizes.into_iter().max().unwrap_or(1)).max(1);
        self.width = (if has_gained { self.width } else { self.width * 4 / 3 }).min(widest);
        self.idle_rounds = if has_gained || self.width < widest { 0 } else { self.idle_rounds + 1 };
        let (strays, may_ignore_moves) = CYCLE[self.round % CYCLE.len()];
        self.round += 1;
        if self.idle_rounds > PATIENCE * CYCLE.len() {
            return None;
        }
        if strays == 0 {
            let (first, boxes) = (self.random.below(lines), 3 + self.random.below(4));
            return Some(Next::Stretch { first, boxes, work: 100 * (self.width * lines) as u64 });
        }
        let mut quotas = [0; MOST_STRAYS + 1];
        quotas[..=strays].fill(self.width.div_ceil(strays.min(terrain.boxes.len())));
        quotas[0] += 8;
        let ignores_moves = may_ignore_moves && self.metric == Metric::Pushes;
        let noise = 2 << self.random.below(4);
        Some(Next::Sweep(Plan {
            aim: if ignores_moves { Aim::PushesAlone } else { Aim::Both(self.metric) },
            quotas,
            bias: (0..terrain.graph.len()).map(|_| self.random.below(noise) as i32).collect(),
            drifts: self.random.below(2) == 0,
        }))
    }
}
