//! Shortening a solution in one call.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use estiba_rules::boxes::{Level, Metric, Solution};
use estiba_rules::msg;
use estiba_solver::{Limit, MOST_THREADS, Optimizer};

use crate::budget::SLICE;
use crate::{Budget, Error, Reason, threads};

/// What [`optimize`] has made of a solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Optimized {
    /// Replayed, and never worse than the one that was given. It is not proved optimal.
    pub solution: Solution,
    /// Why it ended while there was more to try.
    pub stopped: Option<Reason>,
    /// The positions expanded.
    pub nodes: u64,
    /// By the clock.
    pub elapsed: Duration,
}

/// Shortens a solution on the budget's threads, until there is nothing left to try or the budget is spent.
/// Cancelling keeps what was gained. It fails if the solution is not one of this level.
///
/// ```
/// # use estiba_api as estiba;
/// use estiba::{Budget, Level, Metric, Position};
///
/// let level: Level = "######|#@$ .#|#    #|######".parse()?;
/// let mut position = Position::new(&level);
/// position.play("duRR")?;
/// let shorter = estiba::optimize(&level, &position.solution()?, Metric::Moves, &Budget::default())?;
/// assert_eq!(shorter.solution.to_string(), "RR");
/// # Ok::<(), estiba::Error>(())
/// ```
pub fn optimize(
    level: &Level,
    solution: &Solution,
    metric: Metric,
    budget: &Budget,
) -> Result<Optimized, Error> {
    let started = Instant::now();
    let replay = level.replay(solution.steps().iter().map(|step| step.direction));
    let solution = replay.into_solution().ok_or(msg!("wrong-solution.other-level"))?;
    let mut optimizer = Optimizer::new(level, solution, metric).with_memory(budget.limits.memory);
    let run = Run::new(budget, started);
    let parts = (2..=budget.threads.min(MOST_THREADS)).rev();
    let others = Vec::from_iter(parts.filter_map(|parts| optimizer.split_off(parts)));
    match thread::scope(|scope| run.on_threads(scope, &mut optimizer, others, 0)) {
        Some(Reason::Bug) => Err(Reason::Bug.into()),
        stopped => {
            let (solution, nodes) = (optimizer.best().clone(), run.nodes.load(Relaxed));
            Ok(Optimized { solution, stopped, nodes, elapsed: started.elapsed() })
        }
    }
}

/// Shortens as many solutions at a time as there are threads. Each gets the budget's time and nodes.
pub fn optimize_all(
    solved: &[(Level, Solution)],
    metric: Metric,
    budget: &Budget,
) -> Vec<Result<Optimized, Error>> {
    let each = budget.of_each(solved.len());
    threads::map(solved, budget.threads, |it| optimize(&it.0, &it.1, metric, &each))
}

/// The optimizers of one solution at work.
pub(crate) struct Run<'a> {
    budget: &'a Budget,
    started: Instant,
    nodes: AtomicU64,
}

impl<'a> Run<'a> {
    pub fn new(budget: &'a Budget, started: Instant) -> Self {
        Self { budget, started, nodes: 0.into() }
    }

    /// Runs an optimizer for at most `work`. Returns whether it has more to try, or why it must stop.
    pub fn spend(&self, optimizer: &mut Optimizer, mut work: u64) -> Result<bool, Reason> {
        while work > 0 {
            let (before, slice) = (optimizer.nodes(), work.min(SLICE));
            let lacks_nodes = self.nodes.load(Relaxed) >= self.budget.limits.nodes;
            let lacks_nodes = lacks_nodes.then_some(Reason::Limit(Limit::Nodes));
            self.budget.reason_to_stop(self.started).or(lacks_nodes).map_or(Ok(()), Err)?;
            let has_more = optimizer.run(slice).map_err(|_| Reason::Bug)?;
            self.budget.count_nodes(optimizer.nodes() - before);
            self.nodes.fetch_add(optimizer.nodes() - before, Relaxed);
            if !has_more {
                return Ok(false);
            }
            work -= slice;
        }
        Ok(true)
    }

    /// Runs it to the end, with a thread for each of `others` and any that come free. It ends with the
    /// gains of them all. Returns why one stopped early.
    fn on_threads<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        optimizer: &mut Optimizer,
        others: Vec<Optimizer>,
        work_before: u64,
    ) -> Option<Reason> {
        let start = |mut other, work| {
            scope.spawn(move || self.on_threads(scope, &mut other, Vec::new(), work))
        };
        let mut threads = Vec::from_iter(others.into_iter().map(|other| start(other, 0)));
        let mut work = work_before;
        let mut stopped = loop {
            match self.spend(optimizer, SLICE) {
                Ok(true) => work += SLICE,
                end => break end.err(),
            }
            let other = self.budget.part_for_spare_thread(work, || optimizer.split_off(2));
            threads.extend(other.map(|other| start(other, work)));
        };
        self.budget.free_spare_thread(work_before);
        for thread in threads {
            let other = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            stopped = other.filter(|&it| it == Reason::Bug).or(stopped).or(other);
        }
        optimizer.exchange_gains();
        stopped
    }
}
