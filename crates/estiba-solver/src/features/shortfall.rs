//! Counts the targets and boxes that the packed boxes would cut off, if they stayed where they are.
//!
//! This replaces a packing order where the targets can be filled in many orders, or where none is
//! found. It proves nothing, since the packed boxes may move again.

use estiba_rules::boxes::MoveMode;

use crate::board::{Bit, Bitboard, Board, Problem};

#[derive(Clone, Copy)]
struct CacheEntry<const N: usize> {
    packed: Bitboard<N>,
    /// The squares from which a box can still reach an empty target.
    useful: Bitboard<N>,
    /// The empty targets that cannot be filled in any order.
    unfillable: u32,
}

/// The targets that cannot be filled, and the boxes that can reach no empty target.
pub(crate) struct Shortfall<const N: usize> {
    useful: Bitboard<N>,
    unfillable: u32,
    cut_off: u32,
}

impl<const N: usize> Shortfall<N> {
    /// The larger of the two counts, with a box on `square` too.
    #[inline(always)]
    pub fn with(&self, square: Bit) -> u32 {
        self.unfillable.max(self.cut_off + u32::from(!self.useful.contains(square)))
    }
}

const ENTRIES: usize = 1 << 12;

pub(crate) struct ShortfallCache<const N: usize> {
    cache: Vec<Option<CacheEntry<N>>>,
    misses: usize,
    pub work: u64,
}

impl<const N: usize> ShortfallCache<N> {
    pub fn new() -> Self {
        Self { cache: vec![None; 16], misses: 0, work: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cache[..])
    }

    #[inline(always)]
    pub fn shortfall(&mut self, problem: &Problem<N>, boxes: Bitboard<N>) -> Shortfall<N> {
        let packed = boxes & problem.targets;
        let index = packed.hash(0) as usize & (self.cache.len() - 1);
        self.work += 4;
        let (unfillable, useful) = match &self.cache[index] {
            Some(entry) if entry.packed == packed => (entry.unfillable, entry.useful),
            _ => self.measure(problem, packed, index),
        };
        Shortfall { useful, unfillable, cut_off: (boxes - useful).count() }
    }

    fn measure(
        &mut self,
        problem: &Problem<N>,
        packed: Bitboard<N>,
        index: usize,
    ) -> (u32, Bitboard<N>) {
        let (board, open) = (&problem.board, problem.board.floor - packed);
        let mut empty = problem.targets - packed;
        let useful =
            reachable(board, problem.mode.opposite(), empty, open, &mut self.work) | packed;
        // Fill every target, and take out again whichever box could have been the last to come.
        let mut reached = problem.origins - problem.targets;
        if reached.is_empty() {
            reached = problem.live - problem.targets;
        }
        while !empty.is_empty() {
            reached = reachable(board, problem.mode, reached, open - empty, &mut self.work);
            let filled = one_step(board, problem.mode, reached, open - empty, empty);
            if filled.is_empty() {
                break;
            }
            (reached, empty) = (reached | filled, empty - filled);
        }
        self.cache[index] = Some(CacheEntry { packed, useful, unfillable: empty.count() });
        self.misses += 1;
        if self.misses > self.cache.len() && self.cache.len() < ENTRIES {
            self.cache.extend_from_within(..);
        }
        (empty.count(), useful)
    }
}

/// The squares of `onto` that a box gets to in one step, if the player can stand anywhere `open`.
#[inline(always)]
fn one_step<const N: usize>(
    board: &Board<N>,
    mode: MoveMode,
    from: Bitboard<N>,
    open: Bitboard<N>,
    onto: Bitboard<N>,
) -> Bitboard<N> {
    let along = |direction| match mode {
        MoveMode::Push => board.shifted(from & board.shifted(open, direction), direction),
        MoveMode::Pull => board.shifted(from, direction) & board.shifted(open, direction ^ 2),
    };
    (along(0) | along(1) | along(2) | along(3)) & onto
}

fn reachable<const N: usize>(
    board: &Board<N>,
    mode: MoveMode,
    mut squares: Bitboard<N>,
    open: Bitboard<N>,
    work: &mut u64,
) -> Bitboard<N> {
    loop {
        *work += 2 + 2 * N as u64;
        let further = one_step(board, mode, squares, open, open - squares);
        if further.is_empty() {
            return squares;
        }
        squares |= further;
    }
}
