//! The settings of a vicinity search, and its interface at any width of bitboard.

use estiba_rules::boxes::Metric;

use super::box_lines::BoxLine;
use super::deviation::MOST_DISPLACED;

/// What a vicinity search minimizes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CostModel {
    /// The player is then only an area, so there are far fewer positions.
    PushesAlone,
    /// This score, and the other to break ties.
    Both(Metric),
}

impl CostModel {
    pub fn cost(self, pushes: u32, moves: u32) -> u64 {
        match self {
            Self::PushesAlone => u64::from(pushes),
            Self::Both(Metric::Moves) => u64::from(moves) << 32 | u64::from(pushes),
            Self::Both(_) => u64::from(pushes) << 32 | u64::from(moves),
        }
    }
}

pub(super) struct VicinitySettings {
    pub model: CostModel,
    /// How many positions to expand at each line, by their number of displaced boxes.
    pub quotas: [usize; MOST_DISPLACED + 1],
    /// A deviation on each square adds a random number below `noise` to the priority.
    pub noise: usize,
    pub seed: u64,
    /// Of two ways that cost the same, take the new one.
    pub prefers_new: bool,
}

impl VicinitySettings {
    pub fn counts_moves(&self) -> bool {
        self.model != CostModel::PushesAlone
    }
}

/// Starts a search along some lines, each of which comes with the moves made by its end.
pub(super) type StartVicinity =
    Box<dyn Fn(&[(BoxLine, u32)], VicinitySettings) -> Box<dyn Vicinity> + Send + Sync>;

pub(super) trait Vicinity: Send + Sync {
    /// Expands one position, or moves on to the next line. Returns the work, or `None` at the end.
    fn step(&mut self) -> Option<u64>;

    /// The lines of a solution that is no worse, if there is one since the last call.
    fn take_shortcut(&mut self) -> Option<Vec<BoxLine>>;

    /// Whether no position was turned away, so that no later search could do better.
    fn was_exhaustive(&self) -> bool;
}
