//! Which macro moves of a position are scored. On a large level all of them would be hundreds of
//! thousands, so the work on a position is bounded instead. It proves nothing then.

use crate::board::{Bit, MacroMove, Problem};

/// The moves to look at once one of them makes progress, and while none does.
const MOVES_WITH_PROGRESS: usize = 500;
const MOVES_WITHOUT: usize = 12_000;

/// Moves of up to this many steps are all kept, and one in so many of the longer ones.
const SHORT_MOVE: u16 = 3;
const ONE_IN: u64 = 16;

pub(super) struct Sample {
    is_whole: bool,
    /// The same position gets the same sample, so that its moves can be queued in batches.
    seed: u64,
    moves_seen: usize,
    pub has_progress: bool,
}

impl Sample {
    /// `seed` must be odd.
    pub fn new<const N: usize>(problem: &Problem<N>, seed: u64) -> Self {
        Self { is_whole: !problem.is_large, seed, moves_seen: 0, has_progress: false }
    }

    /// Puts boxes in the order to try them: those off target, and among them roughly by `rank`.
    pub fn order<const N: usize>(
        &self,
        problem: &Problem<N>,
        rank: impl Fn(Bit) -> u8,
        squares: &mut [Bit],
    ) {
        if !self.is_whole {
            let place = |square| (u64::from(rank(square)) << 8) + (self.random(square, 0) >> 52);
            squares.sort_by_cached_key(|&square| (problem.targets.contains(square), place(square)));
        }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        let most = if self.has_progress { MOVES_WITH_PROGRESS } else { MOVES_WITHOUT };
        !self.is_whole && self.moves_seen > most
    }

    #[inline(always)]
    pub fn count(&mut self, moves: &[MacroMove]) {
        self.moves_seen += moves.len();
    }

    /// The caller also keeps every move that makes progress.
    #[inline(always)]
    pub fn keeps(&self, from: Bit, end: &MacroMove) -> bool {
        self.is_whole || end.steps <= SHORT_MOVE || self.random(from, end.to) < u64::MAX / ONE_IN
    }

    #[inline(always)]
    fn random(&self, from: Bit, to: Bit) -> u64 {
        let mixed = (u64::from(from) << 16 | u64::from(to)).wrapping_add(1).wrapping_mul(self.seed);
        (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
