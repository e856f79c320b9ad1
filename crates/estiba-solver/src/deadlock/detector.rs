//! Runs the deadlock tests for one direction of play, and remembers what they prove.
//!
//! The learned patterns are cheap, and are tried on every move. The other tests wait until a
//! position is to be expanded. On a large level with a wide board, they look only at a window around the
//! move, and each window has patterns of its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bipartite::has_matching;
use super::corrals::Corrals;
use super::freeze::frozen_boxes_after;
use super::frozen_board::FrozenBoardCache;
use super::patterns::Pattern;
use super::pi_corral::fence_to_move;
use crate::board::{
    Bit, BitPosition, Bitboard, Corner, MoveGen, Problem, WINDOW_WORDS, Window, has_windows,
};

/// Enough to cover a level of 60 by 60 squares. When there would be more, all are forgotten.
const MOST_WINDOWS: usize = 20;

/// The squares that frozen boxes leave to the player, and to the other boxes.
#[derive(Clone, Copy)]
pub(crate) struct Usable<const N: usize> {
    pub floor: Bitboard<N>,
    pub live: Bitboard<N>,
}

/// What the tests say of the position after a move.
pub(crate) enum Survival<const N: usize> {
    Dead,
    /// The same squares are usable as before the move.
    Unchanged,
    Changed(Arc<Usable<N>>),
}

type WindowTests = (Window, Corrals<WINDOW_WORDS>);

pub(crate) struct DeadlockDetector<const N: usize> {
    corrals: Corrals<N>,
    windows: FxHashMap<Corner, Box<WindowTests>>,
    frozen_boards: FrozenBoardCache<N>,
    owners: Vec<u16>,
    /// What each of the tables may take.
    table_bytes: usize,
    work: u64,
}

impl<const N: usize> DeadlockDetector<N> {
    pub fn new(problem: &Problem<N>, bytes: usize) -> Self {
        let table_bytes = bytes / 4;
        Self {
            corrals: Corrals::new(table_bytes),
            windows: FxHashMap::default(),
            frozen_boards: FrozenBoardCache::new(problem, table_bytes),
            owners: vec![0; 64 * N],
            table_bytes,
            work: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + self.corrals.take_work()
    }

    /// Takes a pattern that another detector of the same problem has proved.
    pub fn learn(&mut self, pattern: Pattern<N>) {
        self.corrals.learn(pattern);
    }

    /// The patterns of the whole board that were proved here, and have not been passed on.
    pub fn new_patterns(&mut self) -> &mut Vec<Pattern<N>> {
        &mut self.corrals.new_patterns
    }

    /// Runs `test` on the window around a square. `None` if the whole board is to be tested instead.
    #[inline(always)]
    fn in_window<T>(
        &mut self,
        problem: &Problem<N>,
        square: Bit,
        test: impl FnOnce(&Window, &mut Corrals<WINDOW_WORDS>, &mut u64) -> T,
    ) -> Option<T> {
        if !has_windows::<N>(problem.is_large) {
            return None;
        }
        let corner = Window::corner_for(problem, square);
        if self.windows.len() >= MOST_WINDOWS && !self.windows.contains_key(&corner) {
            self.windows.clear();
        }
        let (window, corrals) = &mut **self.windows.entry(corner).or_insert_with(|| {
            self.work += 3000;
            Box::new((Window::new(problem, corner), Corrals::new(self.table_bytes / MOST_WINDOWS)))
        });
        let result = test(window, corrals, &mut self.work);
        corrals.new_patterns.clear();
        self.work += 30 + corrals.take_work();
        Some(result)
    }

    /// The number of patterns that a move to `square` is tested with.
    #[inline(always)]
    pub fn pattern_count(&mut self, problem: &Problem<N>, square: Bit) -> u16 {
        self.in_window(problem, square, |_, corrals, _| corrals.pattern_count())
            .unwrap_or_else(|| self.corrals.pattern_count())
    }

    /// Whether the box that came to `moved` completes a pattern.
    #[inline(always)]
    pub fn matches_pattern_at(
        &mut self,
        problem: &Problem<N>,
        state: &BitPosition<N>,
        moved: Bit,
    ) -> bool {
        self.in_window(problem, moved, |window, corrals, _| {
            corrals.matches_pattern_at(&window.position(state), window.square(moved))
        })
        .unwrap_or_else(|| self.corrals.matches_pattern_at(state, moved))
    }

    /// Whether a state that passed the first `known` patterns for `moved` fails a later one.
    #[inline(always)]
    pub fn matches_pattern_since(
        &mut self,
        problem: &Problem<N>,
        (state, moved): (&BitPosition<N>, Bit),
        known: u16,
    ) -> bool {
        self.in_window(problem, moved, |window, corrals, _| {
            corrals.matches_pattern_since(&window.position(state), known)
        })
        .unwrap_or_else(|| self.corrals.matches_pattern_since(state, known))
    }

    /// All the costly tests, for a position whose box has just `moved`. `floor` was usable before that.
    #[inline(always)]
    pub fn test_move(
        &mut self,
        problem: &Problem<N>,
        move_gen: &mut MoveGen<N>,
        (state, reach): (&BitPosition<N>, &Bitboard<N>),
        (moved, floor): (Bit, &Bitboard<N>),
    ) -> Survival<N> {
        let near = self.in_window(problem, moved, |window, corrals, work| {
            *work += 40 + 20 * WINDOW_WORDS as u64;
            let (problem, state, moved) =
                (&window.problem, window.position(state), window.square(moved));
            let (reach, whole) = (problem.board.reach(&state), &problem.board.floor);
            let floor = floor_left(problem, state.boxes, reach, Some((moved, whole)))?;
            (!corrals.has_dead_corral(problem, &state, reach, moved)).then_some(floor == *whole)
        });
        match near {
            Some(None) => Survival::Dead,
            Some(Some(true)) => Survival::Unchanged,
            // A box that freezes on its target can close a way for boxes anywhere.
            _ => self.test_board(problem, move_gen, (state, reach), (moved, floor), near.is_none()),
        }
    }

    /// It is not inlined, since its copies of a wide board would enlarge every move's stack frame.
    #[inline(never)]
    fn test_board(
        &mut self,
        problem: &Problem<N>,
        move_gen: &mut MoveGen<N>,
        (state, reach): (&BitPosition<N>, &Bitboard<N>),
        (moved, floor): (Bit, &Bitboard<N>),
        tests_corrals: bool,
    ) -> Survival<N> {
        match self.usable_squares(problem, move_gen, state.boxes, *reach, Some((moved, floor))) {
            None => Survival::Dead,
            Some(_)
                if tests_corrals && self.corrals.has_dead_corral(problem, state, *reach, moved) =>
            {
                Survival::Dead
            }
            Some(usable) if usable.floor == *floor => Survival::Unchanged,
            Some(usable) => Survival::Changed(usable.into()),
        }
    }

    /// `None` for a freeze, goal-area or bipartite deadlock. It is quicker with the box that `moved`
    /// last, and the floor that was usable before.
    pub fn usable_squares(
        &mut self,
        problem: &Problem<N>,
        move_gen: &mut MoveGen<N>,
        boxes: Bitboard<N>,
        reach: Bitboard<N>,
        moved: Option<(Bit, &Bitboard<N>)>,
    ) -> Option<Usable<N>> {
        self.work += 30 + 10 * N as u64;
        let floor = floor_left(problem, boxes, reach, moved)?;
        let (tables, boxes) = (self.frozen_boards.get(problem, move_gen, floor), boxes & floor);
        self.work += 20 + 2 * tables.source_sets.len() as u64;
        let is_alive = boxes.is_subset(tables.live)
            && tables.prefilled.iter().any(|needed| needed.is_subset(boxes))
            && has_matching(&tables.source_sets, boxes, &mut self.owners);
        is_alive.then_some(Usable { floor, live: tables.live })
    }

    /// Whether a corral near the moved box is dead. Some of the level's boxes may have been left out.
    pub fn has_dead_corral(
        &mut self,
        problem: &Problem<N>,
        state: &BitPosition<N>,
        reach: Bitboard<N>,
        moved: Bit,
    ) -> bool {
        self.in_window(problem, moved, |window, corrals, _| {
            let (problem, state) = (&window.problem, window.position(state));
            corrals.has_dead_corral(
                problem,
                &state,
                problem.board.reach(&state),
                window.square(moved),
            )
        })
        .unwrap_or_else(|| self.corrals.has_dead_corral(problem, state, reach, moved))
    }

    /// The boxes to move if there is a PI-corral next to the box that has `moved`.
    pub fn fence_near(
        &mut self,
        problem: &Problem<N>,
        (boxes, reach): (&Bitboard<N>, &Bitboard<N>),
        moved: Bit,
    ) -> Option<Vec<Bit>> {
        self.in_window(problem, moved, |window, _, work| {
            let near = (window.crop(boxes), window.crop(reach));
            let fence = fence_near(&window.problem, near, window.square(moved), work)?;
            Some(fence.squares().map(|square| window.board_square(square)).collect())
        })
        .unwrap_or_else(|| {
            Some(fence_near(problem, (*boxes, *reach), moved, &mut self.work)?.squares().collect())
        })
    }
}

fn fence_near<const N: usize>(
    problem: &Problem<N>,
    position: (Bitboard<N>, Bitboard<N>),
    moved: Bit,
    work: &mut u64,
) -> Option<Bitboard<N>> {
    let area = problem.board.grown(problem.board.grown_diagonally(Bitboard::of(moved)));
    fence_to_move(problem, position, area, || true, work)
}

/// The floor that frozen boxes leave. `None` if one is off target, or they shut off a target or the end.
#[inline(always)]
fn floor_left<const N: usize>(
    problem: &Problem<N>,
    boxes: Bitboard<N>,
    reach: Bitboard<N>,
    moved: Option<(Bit, &Bitboard<N>)>,
) -> Option<Bitboard<N>> {
    let (frozen, floor) =
        frozen_boxes_after(&problem.board, problem.mode, problem.live, (boxes, reach), moved);
    (frozen == problem.targets - floor && floor.intersects(problem.end_region)).then_some(floor)
}
