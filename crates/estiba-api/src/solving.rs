//! Solving a level in one call: with a time limit, on threads, and until it is cancelled.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use estiba_formats::{Checked, Entry, Problem};
use estiba_rules::boxes::{Level, Metric, Solution, Step};
use estiba_rules::msg;
use estiba_rules::worlds::{Run, WinningRun, World};
use estiba_solver::{Optimizer, Outcome, Search, Solver, WorldSolver};

use crate::budget::SLICE;
use crate::{Budget, Error, Position, Reason, optimizing, threads};

/// A search does not say how much of its last grant of work it has used. So a grant is at most this
/// part of the work before it, which keeps the count that close.
const GRANTS_IN_WORK: u64 = 64;
const LEAST_GRANT: u64 = 1000;

/// Which solution to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// Any, shortened for a tenth of the work that finding it took.
    #[default]
    Short,
    /// The first that is found, as it is.
    First,
    /// One that is proved to have the fewest moves or pushes. In a world only the fewest moves can be proved.
    Fewest(Metric),
}

impl Wanted {
    fn optimal(self) -> Option<Metric> {
        if let Self::Fewest(metric) = self { Some(metric) } else { None }
    }
}

/// What solves a level of either kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Win {
    /// That of a Sokoban level.
    Boxes(Solution),
    /// That of a level of a world.
    World(WinningRun),
}

impl Win {
    /// The stored solutions or runs that have passed the check.
    pub fn stored_in(checked: Checked) -> impl Iterator<Item = Self> {
        let solutions = checked.solutions.into_iter().map(|stored| Self::Boxes(stored.solution));
        solutions.chain(checked.runs.into_iter().map(Self::World))
    }
}

/// What a search has found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion<Found = Solution> {
    /// There is a solution.
    Solved {
        /// It has been replayed.
        solution: Found,
        /// A score in which no solution beats it, if that was proved.
        optimal: Option<Metric>,
    },
    /// It is proved that there is none.
    Unsolvable,
    /// A world that is only there to be explored.
    NothingToWin,
    /// Nothing is proved.
    Unknown(Reason),
}

impl<Found> Conclusion<Found> {
    /// Whether the other threads of a search may stop.
    fn is_final(&self) -> bool {
        !matches!(self, Self::Unknown(reason) if *reason != Reason::Bug)
    }
}

/// A [`Conclusion`], and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchResult<Found = Solution> {
    /// The answer, or why there is none.
    pub conclusion: Conclusion<Found>,
    /// The positions expanded.
    pub nodes: u64,
    /// The search's own count of its effort on all its threads, in units of a few nanoseconds. Unlike
    /// the time it repeats exactly on one thread, and unlike the nodes it allows for what each costs.
    pub work: u64,
    /// With [`Conclusion::Unknown`], the position with the fewest boxes off goals that the search has
    /// reached, if any beats the start. It has the steps that lead there, and it may be lost. A search
    /// for the fewest moves or pushes has none, nor has one in a world.
    pub best: Option<Position>,
    /// By the clock.
    pub elapsed: Duration,
    /// Rules of a world that keep setting each other off, if the search has come across any.
    pub rule_loop: Option<Problem>,
    /// The work of the whole slices that its first thread spent.
    own_work: u64,
}

impl<Found> SearchResult<Found> {
    /// The solution, or an error that says why there is none.
    pub fn into_solution(self) -> Result<Found, Error> {
        match self.conclusion {
            Conclusion::Solved { solution, .. } => Ok(solution),
            Conclusion::Unsolvable => Err(msg!("unsolvable").into()),
            Conclusion::NothingToWin => Err(msg!("unsolvable.nothing-to-win").into()),
            Conclusion::Unknown(reason) => Err(reason.into()),
        }
    }

    fn map<Other>(self, convert: fn(Found) -> Other) -> SearchResult<Other> {
        let Self { conclusion, nodes, work, best, elapsed, rule_loop, own_work } = self;
        let conclusion = match conclusion {
            Conclusion::Solved { solution, optimal } => {
                Conclusion::Solved { solution: convert(solution), optimal }
            }
            Conclusion::Unsolvable => Conclusion::Unsolvable,
            Conclusion::NothingToWin => Conclusion::NothingToWin,
            Conclusion::Unknown(reason) => Conclusion::Unknown(reason),
        };
        SearchResult { conclusion, nodes, work, best, elapsed, rule_loop, own_work }
    }
}

/// Finds a solution, or proves that there is none.
///
/// It follows the players' rule that only a push can win, even if the level starts solved. For
/// distances to the goal, ask an [`Oracle`](crate::Oracle).
///
/// ```
/// # use estiba_api as estiba;
/// use estiba::{Budget, Level, Metric, Wanted};
///
/// let level: Level = "######|#@$ .#|######".parse()?;
/// let result = estiba::solve(&level, Wanted::Fewest(Metric::Moves), &Budget::default());
/// assert_eq!(result.into_solution()?.to_string(), "RR");
/// # Ok::<(), estiba::Error>(())
/// ```
pub fn solve(level: &Level, wanted: Wanted, budget: &Budget) -> SearchResult {
    let started = Instant::now();
    let solvers = Solver::new(level, wanted.optimal(), budget.limits).split(budget.threads.max(1));
    let search = ThreadedSearch::new(budget, started, Solver::split_off, |_| None);
    let mut result = search.run(solvers);
    if matches!(result.conclusion, Conclusion::Unknown(_)) {
        result.best = search.into_steps_to_best().and_then(|steps| position_after(level, &steps));
    }
    if let Conclusion::Solved { solution, optimal: None } = &mut result.conclusion
        && wanted == Wanted::Short
        && result.own_work / 10 >= SLICE
    {
        let optimizer = Optimizer::new(level, solution.clone(), Metric::Pushes);
        let mut optimizer = optimizer.with_memory(budget.limits.memory / 2);
        // The limit on nodes is for the search.
        let budget = budget.clone().with_nodes(u64::MAX);
        match optimizing::Run::new(&budget, started).spend(&mut optimizer, result.own_work / 10) {
            Err(Reason::Bug) => result.conclusion = Conclusion::Unknown(Reason::Bug),
            _ => *solution = optimizer.best().clone(),
        }
        result.elapsed = started.elapsed();
    }
    result
}

/// `None` if a step is illegal.
fn position_after(level: &Level, steps: &[Step]) -> Option<Position> {
    let mut position = Position::new(level);
    steps.iter().all(|step| position.step(step.direction).is_ok()).then_some(position)
}

/// Solves as many levels at a time as there are threads. Each level gets the budget's time and nodes.
pub fn solve_all(levels: &[Level], wanted: Wanted, budget: &Budget) -> Vec<SearchResult> {
    let each = budget.of_each(levels.len());
    threads::map(levels, budget.threads, |level| match budget.cancel.is_cancelled() {
        true => without_search(Conclusion::Unknown(Reason::Interrupted)),
        false => solve(level, wanted, &each),
    })
}

/// Finds a run that wins a level of a world with this seed, or proves that there is none. It uses
/// one thread.
pub fn solve_world(
    world: &World,
    seed: u64,
    wanted: Wanted,
    budget: &Budget,
) -> SearchResult<WinningRun> {
    finish_run(world, &Run::new(world.terms(seed), Vec::new()), wanted, budget)
}

/// [`solve`] or [`solve_world`], whichever the entry is for. It fails if the level is invalid.
pub fn solve_entry(
    entry: &Entry,
    seed: u64,
    wanted: Wanted,
    budget: &Budget,
) -> Result<SearchResult<Win>, Error> {
    Ok(match entry.world() {
        Some(world) => solve_world(&world, seed, wanted, budget).map(Win::World),
        None => solve(&entry.try_level()?, wanted, budget).map(Win::Boxes),
    })
}

pub(crate) fn finish_run(
    world: &World,
    run: &Run,
    wanted: Wanted,
    budget: &Budget,
) -> SearchResult<WinningRun> {
    if !world.can_be_won() {
        return without_search(Conclusion::NothingToWin);
    }
    let started = Instant::now();
    let solver = WorldSolver::after(world, run, wanted.optimal(), budget.limits);
    let loop_of = |solver: &WorldSolver| solver.rule_loop().map(Problem::of_loop);
    ThreadedSearch::new(budget, started, |_| None, loop_of).run(vec![solver])
}

fn without_search<Found>(conclusion: Conclusion<Found>) -> SearchResult<Found> {
    let elapsed = Duration::ZERO;
    SearchResult {
        conclusion,
        nodes: 0,
        work: 0,
        best: None,
        elapsed,
        rule_loop: None,
        own_work: 0,
    }
}

/// Runs the parts of a search, each on a thread, until there is an answer or the budget is spent.
struct ThreadedSearch<'a, S> {
    budget: &'a Budget,
    started: Instant,
    split_off: fn(&mut S) -> Option<S>,
    loop_of: fn(&S) -> Option<Problem>,
    is_answered: AtomicBool,
    /// What has been granted to all the parts.
    work: AtomicU64,
    /// The fewest boxes off goals of the parts that have ended, and the steps there.
    best: Mutex<Option<(usize, Vec<Step>)>>,
}

impl<'a, S> ThreadedSearch<'a, S> {
    fn new(
        budget: &'a Budget,
        started: Instant,
        split_off: fn(&mut S) -> Option<S>,
        loop_of: fn(&S) -> Option<Problem>,
    ) -> Self {
        let (is_answered, work, best) = Default::default();
        Self { budget, started, split_off, loop_of, is_answered, work, best }
    }

    fn into_steps_to_best(self) -> Option<Vec<Step>> {
        Some(self.best.into_inner().ok()??.1)
    }

    fn run<Found: Send>(&self, mut parts: Vec<S>) -> SearchResult<Found>
    where
        S: Search<Found>,
    {
        let own = parts.remove(0);
        thread::scope(|scope| self.run_part(scope, own, parts, 0))
    }

    /// The result of a part, and of all those that it starts threads for.
    fn run_part<'scope, Found: Send + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        mut part: S,
        others: Vec<S>,
        work_before: u64,
    ) -> SearchResult<Found>
    where
        S: Search<Found>,
    {
        let start =
            |other, work| scope.spawn(move || self.run_part(scope, other, Vec::new(), work));
        let mut threads = Vec::from_iter(others.into_iter().map(|other| start(other, 0)));
        let mut work = work_before;
        let mut conclusion = loop {
            if let Some(conclusion) = self.run_slice(&mut part) {
                break conclusion;
            }
            work += SLICE;
            let other = self.budget.part_for_spare_thread(work, || (self.split_off)(&mut part));
            threads.extend(other.map(|other| start(other, work)));
        };
        self.is_answered.fetch_or(conclusion.is_final(), Relaxed);
        if !self.is_answered.load(Relaxed) {
            self.keep_best(&part);
        }
        let (mut nodes, rule_loop) = (part.nodes(), (self.loop_of)(&part));
        drop(part);
        self.budget.free_spare_thread(work_before);
        for thread in threads {
            let other = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            nodes += other.nodes;
            if !conclusion.is_final() {
                conclusion = other.conclusion;
            }
        }
        let (own_work, work, elapsed) = (work, self.work.load(Relaxed), self.started.elapsed());
        SearchResult { conclusion, nodes, work, best: None, elapsed, rule_loop, own_work }
    }

    fn keep_best<Found>(&self, part: &S)
    where
        S: Search<Found>,
    {
        let Some(count) = part.fewest_misplaced() else { return };
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|&(fewest, _)| count < fewest)
            && let Some(steps) = part.steps_to_best()
        {
            *best = Some((count, steps));
        }
    }

    /// Takes at most so much work from the budget. `None` once that is used up.
    fn grant(&self, most: u64) -> Option<u64> {
        let limit = self.budget.work.unwrap_or(u64::MAX);
        let after =
            |spent: u64| (spent / GRANTS_IN_WORK).max(LEAST_GRANT).min(most).min(limit - spent);
        let take = |spent| (spent < limit).then(|| spent + after(spent));
        self.work.fetch_update(Relaxed, Relaxed, take).ok().map(after)
    }

    /// `None` if the part is to go on.
    fn run_slice<Found>(&self, part: &mut S) -> Option<Conclusion<Found>>
    where
        S: Search<Found>,
    {
        let (before, mut left, mut outcome) = (part.nodes(), SLICE, Outcome::Paused);
        while left > 0
            && matches!(outcome, Outcome::Paused)
            && let Some(work) = self.grant(left)
        {
            (outcome, left) = (part.run(work), left - work);
        }
        self.budget.count_nodes(part.nodes() - before);
        if let Some(count) = part.fewest_misplaced() {
            self.budget.note_boxes_off_goals(count);
        }
        Some(match outcome {
            Outcome::Solved { solution, optimal, .. } => Conclusion::Solved { solution, optimal },
            Outcome::Exhausted => Conclusion::Unsolvable,
            Outcome::Stopped(limit) => Conclusion::Unknown(Reason::Limit(limit)),
            Outcome::Bug => Conclusion::Unknown(Reason::Bug),
            _ if self.is_answered.load(Relaxed) => Conclusion::Unknown(Reason::Interrupted),
            _ if left > 0 => Conclusion::Unknown(Reason::Work),
            _ => Conclusion::Unknown(self.budget.reason_to_stop(self.started)?),
        })
    }
}
