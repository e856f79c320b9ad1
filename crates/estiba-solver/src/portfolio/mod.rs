//! The default solver: searches from both ends that share their positions and their deadlocks.
//!
//! `strategies` lists them. A `runner` carries out one strategy, and a `worker` interleaves the
//! runners of one thread.

mod bit_level;
mod context;
mod deadlock_tester;
mod fess;
mod greedy;
mod runner;
mod shared_tables;
mod strategies;
mod tree;
mod worker;

use estiba_rules::boxes::{Level, MoveMode, Position};

use crate::Limits;
use crate::board::BitLayout;
use crate::reduced_level::ReducedLevel;
use crate::search::Splittable;
pub(crate) use bit_level::BitLevel;
#[cfg(test)]
pub(crate) use context::Context;
use deadlock_tester::BitboardTester;
pub(crate) use deadlock_tester::DeadlockTester;
pub(crate) use worker::Worker;

/// A level on bitboards of whatever width.
pub(crate) trait AnyBitLevel {
    fn into_portfolio(self: Box<Self>, limits: Limits) -> Box<dyn Splittable>;

    /// Its tables may take `bytes`.
    fn deadlock_tester(&self, bytes: usize) -> Box<dyn DeadlockTester>;
}

impl<const N: usize> AnyBitLevel for BitLevel<N> {
    fn into_portfolio(self: Box<Self>, limits: Limits) -> Box<dyn Splittable> {
        Box::new(Worker::new(*self, limits))
    }

    fn deadlock_tester(&self, bytes: usize) -> Box<dyn DeadlockTester> {
        let context = self.context(MoveMode::Push, bytes);
        Box::new(BitboardTester { layout: self.layout, context })
    }
}

/// Puts a position on the narrowest bitboard that holds it. `None` if none does, or if the position
/// is plainly dead or has no box that can move.
pub(crate) fn bit_level(level: &Level, from: &Position) -> Option<Box<dyn AnyBitLevel>> {
    fn on<const N: usize>(
        level: &Level,
        from: &Position,
        reduced: &ReducedLevel,
        layout: BitLayout,
    ) -> Box<dyn AnyBitLevel> {
        Box::new(BitLevel::<N>::new(level, from, reduced, layout))
    }

    if level.floor().grid().cell_count() > 1 << 14 {
        return None;
    }
    let reduced =
        ReducedLevel::new(level.floor(), from).filter(|reduced| !reduced.boxes.is_empty())?;
    let layout = BitLayout::new(&reduced.floor)?;
    let start = match layout.bit_count.div_ceil(64) {
        ..=2 => on::<2>,
        3..=4 => on::<4>,
        // Each width is a copy of the searches, which a browser has to download.
        #[cfg(not(target_family = "wasm"))]
        5..=8 => on::<8>,
        _ if layout.bit_count <= 1024 => on::<16>,
        _ => return None,
    };
    Some(start(level, from, &reduced, layout))
}
