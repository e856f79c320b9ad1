//! What the boxes on targets keep the others from, if they stay where they are.
//!
//! This stands in for a plan where the targets can be filled in many orders, or in none that a
//! planner finds. It proves nothing: those boxes may well move again.

use crate::board::{Bits, Board, Course, Spot};
use estiba_rules::boxes::Handling;

#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    settled: Bits<N>,
    /// The squares from which a box can still reach an empty target.
    useful: Bits<N>,
    /// The empty targets that cannot be filled in any order.
    starved: u32,
}

/// What the boxes on targets deny to the rest of a position.
pub(crate) struct Lack<const N: usize> {
    useful: Bits<N>,
    starved: u32,
    stranded: u32,
}

impl<const N: usize> Lack<N> {
    /// The starved targets or the stranded boxes, whichever are more, with a box on `spot` too.
    #[inline(always)]
    pub fn with(&self, spot: Spot) -> u32 {
        self.starved.max(self.stranded + u32::from(!self.useful.has(spot)))
    }
}

const ENTRIES: usize = 1 << 12;

pub(crate) struct Supply<const N: usize> {
    cache: Vec<Option<Entry<N>>>,
    misses: usize,
    pub work: u64,
}

impl<const N: usize> Supply<N> {
    pub fn new() -> Self {
        Self { cache: vec![None; 16], misses: 0, work: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cache[..])
    }

    #[inline(always)]
    pub fn judge(&mut self, course: &Course<N>, boxes: Bits<N>) -> Lack<N> {
        let settled = boxes & course.targets;
        let index = settled.hash(0) as usize & (self.cache.len() - 1);
        self.work += 4;
        let (starved, useful) = match &self.cache[index] {
            Some(entry) if entry.settled == settled => (entry.starved, entry.useful),
            _ => self.measure(course, settled, index),
        };
        Lack { useful, starved, stranded: (boxes - useful).count() }
    }

    fn measure(&mut self, course: &Course<N>, settled: Bits<N>, index: usize) -> (u32, Bits<N>) {
        let (board, open) = (&course.board, course.board.floor - settled);
        let mut empty = course.targets - settled;
        let useful =
            spread(board, course.handling.opposite(), empty, open, &mut self.work) | settled;
        // Fill every target, and take out again whichever box could have been the last to come.
        let mut supplied = course.origins - course.targets;
        if supplied.is_empty() {
            supplied = course.live - course.targets;
        }
        while !empty.is_empty() {
            supplied = spread(board, course.handling, supplied, open - empty, &mut self.work);
            let served = step(board, course.handling, supplied, open - empty, empty);
            if served.is_empty() {
                break;
            }
            (supplied, empty) = (supplied | served, empty - served);
        }
        self.cache[index] = Some(Entry { settled, useful, starved: empty.count() });
        self.misses += 1;
        if self.misses > self.cache.len() && self.cache.len() < ENTRIES {
            self.cache.extend_from_within(..);
        }
        (empty.count(), useful)
    }
}

/// The squares of `onto` that a box can get to in one step, if the player can stand anywhere `open`.
#[inline(always)]
fn step<const N: usize>(
    board: &Board<N>,
    handling: Handling,
    from: Bits<N>,
    open: Bits<N>,
    onto: Bits<N>,
) -> Bits<N> {
    let along = |way| match handling {
        Handling::Push => board.shifted(from & board.shifted(open, way), way),
        Handling::Pull => board.shifted(from, way) & board.shifted(open, way ^ 2),
    };
    (along(0) | along(1) | along(2) | along(3)) & onto
}

fn spread<const N: usize>(
    board: &Board<N>,
    handling: Handling,
    mut squares: Bits<N>,
    open: Bits<N>,
    work: &mut u64,
) -> Bits<N> {
    loop {
        *work += 2 + 2 * N as u64;
        let further = step(board, handling, squares, open, open - squares);
        if further.is_empty() {
            return squares;
        }
        squares |= further;
    }
}
