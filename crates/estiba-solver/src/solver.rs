//! The solver of Sokoban levels, which chooses the searches for a request.

use estiba_rules::boxes::{Level, Metric, Position, Step};

use crate::any_solution::any_solution;
use crate::fewest_moves::fewest_moves;
use crate::head_start::HeadStart;
use crate::optimal::HEAD_START;
use crate::search::{FinishedSearch, Splittable};
use crate::short_solutions::short_solutions;
use crate::widths::{a_star, bit_level};
use crate::{Limits, Outcome, Search};

/// Only so that asking for any number of threads is safe.
pub const MOST_THREADS: usize = 1024;

/// Several searches of one position, interleaved by counted work.
pub struct Solver {
    main: Box<dyn Splittable>,
}

impl Solver {
    /// Looks for any solution, or with `optimal` for one that is best by that score.
    pub fn new(level: &Level, optimal: Option<Metric>, limits: Limits) -> Self {
        Self::of(searches(level, level.start(), optimal, limits))
    }

    /// As [`new`](Self::new), from a position reached in play. A person will follow the solution,
    /// so a little work goes first into finding the shortest.
    #[doc(hidden)]
    pub fn from_position(
        level: &Level,
        position: &Position,
        optimal: Option<Metric>,
        limits: Limits,
    ) -> Self {
        if optimal.is_some() {
            return Self::of(searches(level, position, optimal, limits));
        }
        let [first, second] = HeadStart::shares(limits);
        let first = a_star(level, position, (Metric::Pushes, u32::MAX), first);
        Self::of(Box::new(HeadStart::new(
            first,
            HEAD_START,
            any_solution(level, position, 0, second),
        )))
    }

    /// Looks for any solution in other orders than [`new`](Self::new) does, for a worker that can share
    /// no memory with that one. Each `number` from 1 gives another order. `None` if there is no other.
    #[doc(hidden)]
    pub fn alternative(
        level: &Level,
        position: &Position,
        number: usize,
        limits: Limits,
    ) -> Option<Self> {
        let mut search = any_solution(level, position, number, limits);
        (search.run(0) == Outcome::Paused).then(|| Self::of(search))
    }

    /// Deals the searches out to at most `threads` solvers that can run side by side, and that
    /// share what they learn. A solution or a proof from any of them answers for all.
    pub fn split(mut self, threads: usize) -> Vec<Self> {
        let parts = (2..=threads.min(MOST_THREADS)).rev();
        let others = Vec::from_iter(parts.filter_map(|parts| self.main.split_off(parts)));
        [self].into_iter().chain(others.into_iter().map(Self::of)).collect()
    }

    /// As [`split`](Self::split) in two, for a thread that has come free in the middle of a search.
    /// `None` if the search cannot use another.
    pub fn split_off(&mut self) -> Option<Self> {
        self.main.split_off(2).map(Self::of)
    }

    fn of(main: Box<dyn Splittable>) -> Self {
        Self { main }
    }
}

fn searches(
    level: &Level,
    from: &Position,
    optimal: Option<Metric>,
    limits: Limits,
) -> Box<dyn Splittable> {
    match optimal {
        None => any_solution(level, from, 0, limits),
        Some(Metric::Moves) => fewest_moves(level, from, limits),
        Some(_) => match bit_level(level, from, (usize::MAX, limits.memory)) {
            Ok(level) => level.fewest_pushes(short_solutions, limits),
            Err(outcome) => Box::new(FinishedSearch(outcome)),
        },
    }
}

impl Search for Solver {
    fn run(&mut self, work: u64) -> Outcome {
        self.main.run(work)
    }

    fn nodes(&self) -> u64 {
        self.main.nodes()
    }

    fn fewest_misplaced(&self) -> Option<usize> {
        self.main.fewest_misplaced()
    }

    fn steps_to_best(&self) -> Option<Vec<Step>> {
        self.main.steps_to_best()
    }
}
