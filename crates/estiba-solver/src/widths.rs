//! Starts searches on a level whose bitboards may have any width.

use std::sync::Arc;

use estiba_rules::boxes::{Level, Metric, Position};

use crate::bit_level::{BitLevel, MOST_WORDS, OnBitLevel, on_narrowest};
use crate::board::{BitLayout, distance_columns, is_wide};
use crate::optimal::{AStar, Part, SolutionSource, Stage, fewest_pushes};
use crate::portfolio::{PartWorker, Worker};
use crate::reduced_level::ReducedLevel;
use crate::search::{FinishedSearch, PartSearch, Sliced, Splittable};
use crate::{Limit, Limits, Outcome};

/// The boxes times the squares. A packing order is made in one step that takes so long, and each
/// position on a best path takes a whole bitboard.
pub(crate) const MOST_FOR_PORTFOLIO: usize = 16 << 20;
/// Most searches have a table of their own.
const BYTES_A_DISTANCE: usize = 32;
/// The maps and pattern lists of the searches, for each square.
const BYTES_A_SQUARE: usize = 256;

/// A level on bitboards of whatever width.
pub(crate) trait AnyBitLevel {
    /// Each `number` searches in another order.
    fn portfolio(self: Box<Self>, number: usize, limits: Limits) -> Box<dyn Splittable>;

    /// The same for a part of a level, which gives pushes that need not win.
    fn part(self: Box<Self>, limits: Limits) -> Box<dyn PartSearch>;

    /// It is exhausted once no solution can cost at `most` this.
    fn a_star(self: Box<Self>, metric: Metric, most: u32, limits: Limits) -> Box<dyn Splittable>;

    fn fewest_pushes(
        self: Box<Self>,
        source: SolutionSource,
        limits: Limits,
    ) -> Box<dyn Splittable>;
}

impl<const N: usize> AnyBitLevel for BitLevel<N> {
    fn portfolio(self: Box<Self>, number: usize, limits: Limits) -> Box<dyn Splittable> {
        Box::new(Sliced::new(Worker::new((*self).into(), number, limits)))
    }

    fn part(self: Box<Self>, limits: Limits) -> Box<dyn PartSearch> {
        Box::new(Sliced::new(PartWorker(Worker::new((*self).into(), 0, limits))))
    }

    fn a_star(self: Box<Self>, metric: Metric, most: u32, limits: Limits) -> Box<dyn Splittable> {
        let level = Arc::from(self);
        let stage: Stage =
            Box::new(move |limits| Box::new(AStar::forward(level, metric, most, limits)));
        Box::new(Part::new(vec![stage], limits, &Arc::default()))
    }

    fn fewest_pushes(
        self: Box<Self>,
        source: SolutionSource,
        limits: Limits,
    ) -> Box<dyn Splittable> {
        Box::new(fewest_pushes(*self, source, limits))
    }
}

/// The error is how any search would end: the position is plainly dead, or too large. It may
/// have at `most` so many boxes times squares.
pub(crate) fn bit_level(
    level: &Level,
    from: &Position,
    (most, memory): (usize, usize),
) -> Result<Box<dyn AnyBitLevel>, Outcome> {
    let reduced = ReducedLevel::new(level.floor(), from).ok_or(Outcome::Exhausted)?;
    bit_level_of(level, from, &reduced, (most, memory))
}

pub(crate) fn bit_level_of(
    level: &Level,
    from: &Position,
    reduced: &ReducedLevel,
    (most, memory): (usize, usize),
) -> Result<Box<dyn AnyBitLevel>, Outcome> {
    struct Boxed;

    impl OnBitLevel for Boxed {
        type Output = Box<dyn AnyBitLevel>;

        fn on<const N: usize>(self, level: BitLevel<N>) -> Self::Output {
            Box::new(level)
        }
    }

    let layout = BitLayout::new(&reduced.floor).filter(|_| !reduced.boxes.is_empty());
    let layout = layout.ok_or(Outcome::Exhausted)?;
    let (boxes, squares) = (reduced.boxes.len(), layout.bit_count);
    if boxes.saturating_mul(squares) > most || layout.words() > MOST_WORDS {
        return Err(Outcome::Stopped(Limit::Size));
    }
    let bytes = squares * (distance_columns(squares, boxes) * BYTES_A_DISTANCE + BYTES_A_SQUARE);
    if is_wide(layout.words()) && bytes > memory {
        return Err(Outcome::Stopped(Limit::Memory));
    }
    on_narrowest(Boxed, (level, from), reduced, layout).ok_or(Outcome::Stopped(Limit::Size))
}

/// It is exhausted once no solution can cost at `most` this.
pub(crate) fn a_star(
    level: &Level,
    from: &Position,
    (metric, most): (Metric, u32),
    limits: Limits,
) -> Box<dyn Splittable> {
    match bit_level(level, from, (usize::MAX, limits.memory)) {
        Ok(level) => level.a_star(metric, most, limits),
        Err(outcome) => Box::new(FinishedSearch(outcome)),
    }
}
