//! The interface of every search.

use estiba_rules::boxes::{Metric, MoveMode, Solution, Step};
use estiba_rules::{Cell, Direction};

/// A search that can be paused and resumed.
pub trait Search<Found = Solution>: Send {
    /// Does about `work` units of work, each a few nanoseconds' worth. The same slices always give
    /// the same results. Any outcome but [`Outcome::Paused`] is final, and is returned again.
    fn run(&mut self, work: u64) -> Outcome<Found>;

    /// The positions expanded so far.
    fn nodes(&self) -> u64;

    /// The boxes off goal in the best position so far. `None` until one beats the start.
    fn fewest_misplaced(&self) -> Option<usize> {
        None
    }

    /// The steps from the start to that position. It was not found to be dead, but it may be.
    fn steps_to_best(&self) -> Option<Vec<Step>> {
        None
    }
}

/// Searches that can be dealt out to threads.
pub(crate) trait Splittable: Search {
    /// Gives away about one of so many `parts` of the work, at any time. `None` if it has none to give.
    fn split_off(&mut self, parts: usize) -> Option<Box<dyn Splittable>>;

    /// The closest that its searches from the two ends have come since the last call, if that is close.
    fn take_close_ends(&mut self) -> Option<CloseEnds> {
        None
    }
}

/// The beginning and the end of a solution, with only a few boxes still to move between them.
pub(crate) struct CloseEnds {
    pub misplaced: usize,
    /// Indexed by the mode that found them, each in the order of play.
    pub pushes: [Vec<Push>; 2],
}

/// The square of a box, and where it is pushed.
pub(crate) type Push = (Cell, Direction);

/// A search of a part of a level.
pub(crate) trait PartSearch: Search<Vec<Push>> {
    /// The pushes from the start to the best position, or in [`MoveMode::Pull`] from the best
    /// position of a backward search to the goals.
    fn best_pushes(&self, side: MoveMode) -> Option<Vec<Push>>;
}

/// A search that goes by small steps. [`Sliced`] makes it a [`Search`].
pub(crate) trait Stepwise<Found = Solution>: Send {
    /// Returns the work that the step took. An error is the end of the search.
    fn step(&mut self) -> Result<u64, Outcome<Found>>;

    fn nodes(&self) -> u64;

    /// See [`Search::fewest_misplaced`].
    fn fewest_misplaced(&self) -> Option<usize> {
        None
    }

    fn steps_to_best(&self) -> Option<Vec<Step>> {
        None
    }
}

impl<S: Stepwise<Found> + ?Sized, Found> Stepwise<Found> for Box<S> {
    fn step(&mut self) -> Result<u64, Outcome<Found>> {
        (**self).step()
    }

    fn nodes(&self) -> u64 {
        (**self).nodes()
    }
}

pub(crate) struct Sliced<S, Found = Solution> {
    pub search: S,
    /// Work granted and not yet done. A long step overdraws it.
    credit: i64,
    outcome: Outcome<Found>,
}

impl<S, Found> Sliced<S, Found> {
    pub fn new(search: S) -> Self {
        Self { search, credit: 0, outcome: Outcome::Paused }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.outcome, Outcome::Paused)
    }
}

impl<S: Stepwise<Found>, Found: Clone + Send> Search<Found> for Sliced<S, Found> {
    fn run(&mut self, work: u64) -> Outcome<Found> {
        self.credit = self.credit.saturating_add_unsigned(work);
        while self.credit > 0 && !self.is_over() {
            match self.search.step() {
                Ok(work) => self.credit -= work as i64,
                Err(outcome) => self.outcome = outcome,
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    fn fewest_misplaced(&self) -> Option<usize> {
        self.search.fewest_misplaced()
    }

    fn steps_to_best(&self) -> Option<Vec<Step>> {
        self.search.steps_to_best()
    }
}

/// Where a slice of work ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<Found = Solution> {
    /// There is a solution.
    #[non_exhaustive]
    Solved {
        /// It has been replayed.
        solution: Found,
        /// A score in which no solution beats it, if that was proved.
        optimal: Option<Metric>,
    },
    /// Every position was tried or soundly ruled out: there is no solution.
    Exhausted,
    /// The work is used up, and the search can go on.
    Paused,
    /// The search cannot go on, and proves nothing.
    Stopped(Limit),
    /// The search found a solution that failed its replay. That is a bug in Estiba, and proves
    /// nothing about the level.
    Bug,
}

impl<Found> Outcome<Found> {
    #[doc(hidden)]
    pub fn map<Other>(self, convert: impl FnOnce(Found) -> Other) -> Outcome<Other> {
        match self {
            Self::Solved { solution, optimal } => {
                Outcome::Solved { solution: convert(solution), optimal }
            }
            Self::Exhausted => Outcome::Exhausted,
            Self::Paused => Outcome::Paused,
            Self::Stopped(limit) => Outcome::Stopped(limit),
            Self::Bug => Outcome::Bug,
        }
    }

    /// The end of a search whose result has been replayed. `None` means that the replay failed.
    pub(crate) fn of_replay(solution: Option<Found>, optimal: Option<Metric>) -> Self {
        solution.map_or(Self::Bug, |solution| Self::Solved { solution, optimal })
    }
}

/// Asked between small pieces of work. Once it says no, the work ends without a result.
pub type GoesOn<'a> = &'a dyn Fn() -> bool;

/// What the optimizer and the generator return in the case of [`Outcome::Bug`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bug;

/// A search that was over before it began.
pub(crate) struct FinishedSearch(pub Outcome);

impl Search for FinishedSearch {
    fn run(&mut self, _: u64) -> Outcome {
        self.0.clone()
    }

    fn nodes(&self) -> u64 {
        0
    }
}

impl Splittable for FinishedSearch {
    fn split_off(&mut self, _: usize) -> Option<Box<dyn Splittable>> {
        None
    }
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::nodes`] are expanded.
    Nodes,
    /// [`Limits::memory`] is full.
    Memory,
    /// The level has too many squares, or too many boxes for its squares.
    Size,
}

/// What a search may use. Time is the caller's to limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Positions to expand.
    pub nodes: u64,
    /// Bytes, precomputed tables included.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { nodes: u64::MAX, memory: 1 << 30 }
    }
}

impl Limits {
    /// With this many positions to expand.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// With this much memory.
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    pub(crate) fn less(self, share: Self) -> Self {
        Self { nodes: self.nodes - share.nodes, memory: self.memory - share.memory }
    }

    /// The share of one of `count` searches. The shares add up to no more than the whole.
    pub(crate) fn share(self, index: usize, count: usize) -> Self {
        let extra = u64::from((index as u64) < self.nodes % count as u64);
        Self { nodes: self.nodes / count as u64 + extra, memory: self.memory / count }
    }
}
