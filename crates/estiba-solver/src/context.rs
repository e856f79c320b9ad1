//! The tables that all the searches of one worker and one direction of play use.

use crate::board::{
    Bit, BitPosition, Bitboard, MoveGen, Problem, ReachUpdater, SquareMap, is_wide,
};
use crate::deadlock::{DeadlockDetector, Pattern, Survival, Usable};
use crate::features::Hotspots;

pub(crate) struct Context<const N: usize> {
    pub problem: Problem<N>,
    pub move_gen: MoveGen<N>,
    reach_updater: ReachUpdater<N>,
    pub detector: DeadlockDetector<N>,
    pub hotspots: Option<Hotspots<N>>,
    /// The steps of a lone box from each square to the nearest target, and from the nearest origin.
    pub to_targets: SquareMap<u8, N>,
    pub from_origins: SquareMap<u8, N>,
    /// The shared patterns that the detector has been given.
    patterns_read: usize,
    pub expanded: u64,
}

impl<const N: usize> Context<N> {
    /// The detector may take `bytes`.
    pub fn new(problem: Problem<N>, mut move_gen: MoveGen<N>, bytes: usize) -> Self {
        let to_targets = move_gen.steps_from(problem.mode.opposite(), problem.targets);
        let from_origins = move_gen.steps_from(problem.mode, problem.origins);
        let detector = DeadlockDetector::new(&problem, bytes);
        Self {
            problem,
            move_gen,
            reach_updater: ReachUpdater::new(),
            detector,
            hotspots: None,
            to_targets,
            from_origins,
            patterns_read: 0,
            expanded: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.move_gen.work) + self.detector.take_work()
    }

    #[inline(always)]
    pub fn reach(&mut self, state: &BitPosition<N>) -> Bitboard<N> {
        self.move_gen.work += 10 + 10 * N as u64;
        self.problem.board.reach(state)
    }

    /// The same after a box has `moved`. On a wide board, `reach` must be that from before.
    #[inline(always)]
    pub fn update_reach(
        &mut self,
        state: &BitPosition<N>,
        moved: (Bit, Bit),
        reach: &mut Bitboard<N>,
    ) {
        if is_wide(N) {
            let words = self.reach_updater.update(&self.problem.board, reach, state, moved);
            self.move_gen.work += (48 + N / 32 + 6 * words) as u64;
        } else {
            *reach = self.reach(state);
        }
    }

    /// Whether the box that came to `moved` completes a deadlock pattern.
    #[inline(always)]
    pub fn matches_pattern_at(&mut self, state: &BitPosition<N>, moved: Bit) -> bool {
        self.detector.matches_pattern_at(&self.problem, state, moved)
    }

    /// `None` if frozen boxes make the state dead.
    pub fn usable_squares(&mut self, boxes: Bitboard<N>, reach: Bitboard<N>) -> Option<Usable<N>> {
        self.detector.usable_squares(&self.problem, &mut self.move_gen, boxes, reach, None)
    }

    /// All the costly tests. `floor` is what was usable before the box `moved`.
    pub fn test_deadlocks(
        &mut self,
        state: &BitPosition<N>,
        reach: &Bitboard<N>,
        (moved, floor): (Bit, &Bitboard<N>),
    ) -> Survival<N> {
        self.detector.test_move(&self.problem, &mut self.move_gen, (state, reach), (moved, floor))
    }

    /// Gives the other workers of `pool` the patterns that were proved here, and learns theirs.
    pub fn exchange_patterns(&mut self, pool: &mut Vec<(usize, Pattern<N>)>, worker: usize) {
        let unread = pool[self.patterns_read..].iter().filter(|(finder, _)| *finder != worker);
        unread.for_each(|&(_, pattern)| self.detector.learn(pattern));
        pool.extend(self.detector.new_patterns().drain(..).map(|pattern| (worker, pattern)));
        self.patterns_read = pool.len();
    }

    /// Measures a little more of the hotspots. False once they are ready.
    pub fn prepare_hotspots(&mut self) -> bool {
        let hotspots =
            self.hotspots.get_or_insert_with(|| Hotspots::new(&self.problem, &mut self.move_gen));
        hotspots.measure_next(&self.problem, &mut self.move_gen)
    }
}

/// Indexed by the mode: first for pushing, then for pulling.
pub(crate) type Contexts<const N: usize> = [Context<N>; 2];
