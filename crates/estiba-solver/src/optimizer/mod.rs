//! Shortens solutions by vicinity search, and by solving segments of them again optimally.

mod beam;
mod box_lines;
mod deviation;
mod level_tables;
mod schedule;
mod segment_search;
mod splice;
mod surroundings;
mod vicinity;
mod vicinity_search;

use std::sync::{Arc, Mutex};

use estiba_rules::boxes::{Floor, Level, Metric, Position, Solution};

use crate::Bug;
use crate::tree::lock;
use box_lines::{lines_of, solution_of};
use schedule::{NextPass, Schedule};
use segment_search::SegmentSearch;
use splice::splice;
use surroundings::surroundings;
use vicinity::{StartVicinity, Vicinity};
use vicinity_search::vicinity_searches;

/// The work of turning lines back into a solution, for each move.
const REPLAY_WORK: u64 = 30;

/// Enough to straighten a small level's solution, in a few hundredths of a second.
const TIDYING_WORK: u64 = 10_000_000;

enum Pass {
    Vicinity(Box<dyn Vicinity>),
    Segment(Box<SegmentSearch>),
}

/// What the optimizers of one solution share.
struct Common {
    best: Solution,
    /// How many there have been.
    count: u64,
}

/// It can be stopped at any time, and never holds a worse solution than it was given. It proves
/// nothing, and unless it is split, the same slices of work always give the same result.
pub struct Optimizer {
    level: Level,
    /// The part of its floor that is searched.
    floor: Floor,
    from: Position,
    metric: Metric,
    best: Solution,
    /// As good as the best by the first score. Each such solution has another vicinity to search.
    current: Solution,
    /// `None` once there is nothing left to try.
    start_vicinity: Option<StartVicinity>,
    schedule: Schedule,
    pass: Option<Pass>,
    has_gained: bool,
    /// The work since the result of a vicinity search was last replayed.
    unreported: u64,
    nodes: u64,
    /// `None` until it is split.
    common: Option<Arc<Mutex<Common>>>,
}

impl Optimizer {
    /// `solution` must be one of `level`.
    pub fn new(level: &Level, solution: Solution, metric: Metric) -> Self {
        Self::from_position(level, level.start(), solution, metric)
    }

    pub(crate) fn from_position(
        level: &Level,
        from: &Position,
        solution: Solution,
        metric: Metric,
    ) -> Self {
        let floor = surroundings(level.floor(), from, &solution);
        Self {
            level: level.clone(),
            from: from.clone(),
            metric,
            current: solution.clone(),
            best: solution,
            start_vicinity: vicinity_searches(level, &floor, from),
            floor,
            schedule: Schedule::new(level, metric),
            pass: None,
            has_gained: true,
            unreported: 0,
            nodes: 0,
            common: None,
        }
    }

    /// Keeps its beams narrow enough for this many bytes, instead of 100 MB.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.schedule.memory = bytes;
        self
    }

    /// Another optimizer for another thread, which searches in other orders, with one of so many `parts`
    /// of the memory. Each takes over the other's gains. `None` if there is nothing left to try, or too
    /// little memory.
    #[doc(hidden)]
    pub fn split_off(&mut self, parts: usize) -> Option<Self> {
        self.start_vicinity.as_ref()?;
        let new = || Arc::new(Mutex::new(Common { best: self.best.clone(), count: 1 }));
        let shared = self.common.get_or_insert_with(new);
        let mut common = lock(shared);
        let schedule = self.schedule.split_off(parts, common.count + 1)?;
        common.count += 1;
        drop(common);
        let other = Self::from_position(&self.level, &self.from, self.best.clone(), self.metric);
        Some(Self { schedule, common: Some(Arc::clone(shared)), ..other })
    }

    /// Joins its gains with those of the optimizers that were split off. It does so between passes itself,
    /// but not after its last.
    #[doc(hidden)]
    pub fn exchange_gains(&mut self) {
        let Some(common) = self.common.clone() else { return };
        let other = lock(&common).best.clone();
        if other != self.best {
            // The other one wins a tie, so that the threads keep many positions in common.
            let joined = splice(&self.level, &self.from, [&other, &self.best], self.metric);
            let metric = self.metric;
            let rank = |solution: &Solution| solution.scores().rank(metric);
            let best = joined.filter(|it| rank(it) < rank(&other)).unwrap_or(other);
            if rank(&best) < rank(&self.best) {
                self.consider(best);
            }
            let mut common = lock(&common);
            if rank(&self.best) < rank(&common.best) {
                common.best = self.best.clone();
            }
        }
    }

    /// Briefly removes a solver's detours, which would make the level look harder than it is.
    pub fn tidy(level: &Level, solution: Solution) -> Result<Solution, Bug> {
        Self::new(level, solution, Metric::Pushes).best_after(TIDYING_WORK)
    }

    pub(crate) fn best_after(mut self, work: u64) -> Result<Solution, Bug> {
        self.run(work)?;
        Ok(self.best)
    }

    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// The positions that its vicinity searches have expanded.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Does about `work` units, as a [`Search`](crate::Search) does. Returns whether there is more.
    /// After an error there is no more, and [`best`](Self::best) is still a replayed solution.
    pub fn run(&mut self, mut work: u64) -> Result<bool, Bug> {
        let Some(start) = self.start_vicinity.take() else { return Ok(false) };
        while work > 0 {
            let Some(spent) = self.advance(&start, work)? else { return Ok(false) };
            work = work.saturating_sub(spent);
        }
        self.start_vicinity = Some(start);
        Ok(true)
    }

    /// Returns the work spent, or `None` at the end.
    fn advance(&mut self, start: &StartVicinity, work: u64) -> Result<Option<u64>, Bug> {
        let replay_work = REPLAY_WORK * self.current.steps().len() as u64;
        Ok(match self.pass.take() {
            None => self.begin_pass(start).map(|pass| {
                self.pass = pass;
                2 * replay_work + 20 * self.level.floor().grid().cell_count() as u64
            }),
            Some(Pass::Segment(mut segment)) => {
                let slice = work.min(100_000);
                let (has_more, lines) = segment.run(slice)?;
                // A segment may leave the player cut off, so a failed replay is no bug here.
                if let Some(solution) =
                    lines.and_then(|it| solution_of(&self.level, &self.from, &it))
                {
                    self.consider(solution);
                }
                self.pass = has_more.then_some(Pass::Segment(segment));
                Some(slice)
            }
            Some(Pass::Vicinity(mut vicinity)) => {
                let (mut spent, mut has_more) = (0, true);
                while has_more && spent < work {
                    let step = vicinity.step();
                    (spent, has_more) = (spent + step.unwrap_or(0), step.is_some());
                    self.nodes += 1;
                }
                self.unreported += spent;
                if !has_more || self.unreported > 4 * replay_work {
                    self.unreported = 0;
                    if let Some(lines) = vicinity.take_shortcut() {
                        self.consider(solution_of(&self.level, &self.from, &lines).ok_or(Bug)?);
                    }
                }
                let is_final = !has_more && vicinity.was_exhaustive();
                self.pass = has_more.then_some(Pass::Vicinity(vicinity));
                (!is_final).then_some(spent)
            }
        })
    }

    /// The inner `None` is a segment with nothing to gain.
    fn begin_pass(&mut self, start: &StartVicinity) -> Option<Option<Pass>> {
        self.exchange_gains();
        let mut lines = lines_of(self.level.floor().grid(), self.from.player(), &self.current);
        let has_gained = std::mem::take(&mut self.has_gained);
        Some(match self.schedule.next(lines.len(), has_gained)? {
            NextPass::Vicinity(settings) => {
                if settings.counts_moves() {
                    self.current = self.best.clone();
                    lines = lines_of(self.level.floor().grid(), self.from.player(), &self.best);
                }
                Some(Pass::Vicinity(start(&lines, settings)))
            }
            NextPass::Segment { first, boxes, work } => {
                let lines = lines.into_iter().map(|(line, _)| line).collect();
                let budget = (work, self.schedule.memory() / 2);
                SegmentSearch::new(
                    &self.floor,
                    &self.from,
                    lines,
                    (first, boxes),
                    self.metric,
                    budget,
                )
                .map(|segment| Pass::Segment(segment.into()))
            }
        })
    }

    fn consider(&mut self, solution: Solution) {
        let [new, old] = [&solution, &self.best].map(|it| it.scores().rank(self.metric));
        self.has_gained |= new[0] < old[0];
        if new < old {
            self.best = solution.clone();
        }
        if new[0] <= old[0] {
            self.current = solution;
        }
    }
}

/// An [`Optimizer`] for each [`Metric`], in the order of [`Metric::ALL`].
pub struct OptimizerPair([Optimizer; 2]);

impl OptimizerPair {
    pub fn new(level: &Level, solution: &Solution) -> Self {
        Self(Metric::ALL.map(|metric| Optimizer::new(level, solution.clone(), metric)))
    }

    /// Gives each about `work` units. Returns whether either has more to do.
    pub fn run(&mut self, work: u64) -> Result<bool, Bug> {
        Ok(self.0[0].run(work)? | self.0[1].run(work)?)
    }

    pub fn nodes(&self) -> u64 {
        self.0.iter().map(Optimizer::nodes).sum()
    }

    pub fn best(&self) -> [&Solution; 2] {
        self.0.each_ref().map(Optimizer::best)
    }
}

#[test]
fn an_improvement_that_fails_its_replay_is_reported_as_a_bug() {
    let [searched, replayed] = ["@$ . #", "@$  .#"].map(|row| Level::from_symbols(row).unwrap());
    let solution = searched.replay([estiba_rules::Direction::Right; 2]).into_solution().unwrap();
    let mut optimizer = Optimizer::new(&searched, solution.clone(), Metric::Pushes);
    optimizer.level = replayed;
    assert_eq!((optimizer.run(u64::MAX), optimizer.best()), (Err(Bug), &solution));
}
