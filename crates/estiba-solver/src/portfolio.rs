//! Chooses the searches for a request.

use estiba_rules::boxes::{Level, Metric, Position};

use crate::astar::{self, Strategy};
use crate::search::Divisible;
use crate::turns::Turns;
use crate::{Limits, Outcome, Search, team};

/// The work that A* gets first in the middle of a game. That is a few hundredths of a second, in
/// which it finds the fewest pushes on most small levels.
const HEAD_START: u64 = 15_000_000;

/// Several searches of one position, interleaved by counted work.
pub struct Solver {
    /// A search that runs before the others, and the work that it has left.
    opening: Option<(Box<dyn Search>, u64)>,
    opening_nodes: u64,
    main: Box<dyn Divisible>,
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
        // The opening is over before the others take any memory.
        let share = |index| limits.with_nodes(limits.share(index, 2).nodes);
        let opening = astar::start(level, position, Strategy::Optimal(Metric::Pushes), share(0));
        Self {
            opening: Some((opening, HEAD_START)),
            ..Self::of(searches(level, position, None, share(1)))
        }
    }

    /// Deals the searches out to at most `threads` solvers that can run side by side, and that
    /// share what they learn. A solution or a proof from any of them answers for all.
    pub fn split(self, threads: usize) -> Vec<Self> {
        let mut solvers: Vec<Self> = self.main.split(threads).into_iter().map(Self::of).collect();
        (solvers[0].opening, solvers[0].opening_nodes) = (self.opening, self.opening_nodes);
        solvers
    }

    fn of(main: Box<dyn Divisible>) -> Self {
        Self { opening: None, opening_nodes: 0, main }
    }
}

fn searches(
    level: &Level,
    from: &Position,
    optimal: Option<Metric>,
    limits: Limits,
) -> Box<dyn Divisible> {
    let strategies = match optimal {
        Some(metric) => &[Strategy::Optimal(metric)][..],
        None => match team::stage(level, from) {
            Some(stage) => return stage.into_team(limits),
            None => &[Strategy::Optimal(Metric::Pushes), Strategy::Greedy],
        },
    };
    let start = |(index, &strategy)| {
        astar::start(level, from, strategy, limits.share(index, strategies.len()))
    };
    Box::new(Turns::new(strategies.iter().enumerate().map(start).collect()))
}

impl Search for Solver {
    fn run(&mut self, mut work: u64) -> Outcome {
        if let Some((opening, left)) = &mut self.opening {
            let slice = work.min(*left);
            (work, *left) = (work - slice, *left - slice);
            let outcome = opening.run(slice);
            self.opening_nodes = opening.nodes();
            match outcome {
                Outcome::Stopped(_) => self.opening = None,
                Outcome::Paused if *left == 0 => self.opening = None,
                outcome => return outcome,
            }
        }
        self.main.run(work)
    }

    fn nodes(&self) -> u64 {
        self.opening_nodes + self.main.nodes()
    }
}
