//! Shortens solutions by vicinity search and by solving stretches anew.

mod both;
mod deviation;
mod potential;
mod schedule;
mod stage;
mod stretch;
mod sweep;
mod terrain;

use estiba_rules::boxes::{Level, Metric, Solution};

pub use both::BothScores;
use schedule::{Next, Schedule};
use stretch::Stretch;
use sweep::Sweep;
use terrain::Terrain;

use crate::Bug;

/// The work of turning lines back into a solution, for each move.
const REPLAY_WORK: u64 = 30;

/// Enough to straighten a small level's solution, in a few hundredths of a second.
const TIDYING_WORK: u64 = 10_000_000;

enum Pass {
    Sweep(Box<Sweep>),
    Stretch(Box<Stretch>),
}

/// It can be stopped at any time, and never holds a worse solution than it was given. It proves
/// nothing, and the same slices of work always give the same result.
pub struct Optimizer {
    level: Level,
    metric: Metric,
    best: Solution,
    /// As good as the best by the first score. Drifting among such solutions opens new ways.
    current: Solution,
    /// `None` once there is nothing left to try.
    terrain: Option<Terrain>,
    schedule: Schedule,
    pass: Option<Pass>,
    has_gained: bool,
    /// The work since a sweep's findings were last replayed.
    unreported: u64,
    nodes: u64,
}

impl Optimizer {
    /// `solution` must be one of `level`.
    pub fn new(level: &Level, solution: Solution, metric: Metric) -> Self {
        Self {
            level: level.clone(),
            metric,
            current: solution.clone(),
            best: solution,
            terrain: Terrain::new(level),
            schedule: Schedule::new(metric),
            pass: None,
            has_gained: true,
            unreported: 0,
            nodes: 0,
        }
    }

    /// Keeps its sweeps narrow enough for this many bytes, instead of 100 MB.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.schedule.memory = self.schedule.memory.min(bytes);
        self
    }

    /// Removes a solver's detours, which would otherwise pass for the level's own.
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

    /// The positions that its sweeps have expanded.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Does about `work` units, as a [`Search`](crate::Search) does. Returns whether there is more.
    /// After an error there is no more, and [`best`](Self::best) is still a replayed solution.
    pub fn run(&mut self, mut work: u64) -> Result<bool, Bug> {
        let Some(terrain) = self.terrain.take() else { return Ok(false) };
        while work > 0 {
            let Some(spent) = self.advance(&terrain, work)? else { return Ok(false) };
            work = work.saturating_sub(spent);
        }
        self.terrain = Some(terrain);
        Ok(true)
    }

    /// Returns the work spent, or `None` at the end.
    fn advance(&mut self, terrain: &Terrain, work: u64) -> Result<Option<u64>, Bug> {
        let replay_work = REPLAY_WORK * self.current.steps().len() as u64;
        Ok(match self.pass.take() {
            None => self.begin_pass(terrain).map(|pass| {
                self.pass = pass;
                2 * replay_work + 20 * terrain.graph.len() as u64
            }),
            Some(Pass::Stretch(mut stretch)) => {
                let slice = work.min(100_000);
                let (goes_on, lines) = stretch.run(terrain, slice)?;
                if let Some(solution) = lines.and_then(|it| terrain.solution_of(&self.level, &it)) {
                    self.consider(solution);
                }
                self.pass = goes_on.then_some(Pass::Stretch(stretch));
                Some(slice)
            }
            Some(Pass::Sweep(mut sweep)) => {
                let (mut spent, mut goes_on) = (0, true);
                while goes_on && spent < work {
                    let step = sweep.step(terrain);
                    (spent, goes_on) = (spent + step.unwrap_or(0), step.is_some());
                    self.nodes += 1;
                }
                self.unreported += spent;
                if !goes_on || self.unreported > 4 * replay_work {
                    self.unreported = 0;
                    if let Some(lines) = sweep.take_news() {
                        self.consider(terrain.solution_of(&self.level, &lines).ok_or(Bug)?);
                    }
                }
                let is_final = !goes_on && sweep.was_exhaustive();
                self.pass = goes_on.then_some(Pass::Sweep(sweep));
                (!is_final).then_some(spent)
            }
        })
    }

    /// The inner `None` is a stretch with nothing to gain.
    fn begin_pass(&mut self, terrain: &Terrain) -> Option<Option<Pass>> {
        let mut lines = terrain.lines_of(terrain.player, &self.current);
        Some(
            match self.schedule.next(terrain, lines.len(), std::mem::take(&mut self.has_gained))? {
                Next::Sweep(plan) => {
                    if plan.counts_moves() {
                        self.current = self.best.clone();
                        lines = terrain.lines_of(terrain.player, &self.best);
                    }
                    Some(Pass::Sweep(Sweep::new(terrain, lines, plan).into()))
                }
                Next::Stretch { first, boxes, work } => {
                    let lines = lines.into_iter().map(|(line, _)| line).collect();
                    Stretch::new(
                        &self.level,
                        terrain,
                        lines,
                        (first, boxes),
                        self.metric,
                        (work, self.schedule.memory / 2),
                    )
                    .map(|stretch| Pass::Stretch(stretch.into()))
                }
            },
        )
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

/// How many box lines of a solution stray from a shortest transport of the boxes to the goals.
pub(crate) fn detours(level: &Level, solution: &Solution) -> usize {
    Terrain::new(level).map_or(0, |terrain| {
        let lines = terrain.lines_of(terrain.player, solution);
        lines.into_iter().filter(|&(line, _)| terrain.is_detour(line)).count()
    })
}

#[test]
fn an_improvement_that_fails_its_replay_is_reported_as_a_bug() {
    let [searched, replayed] = ["@$ . #", "@$  .#"].map(|row| Level::from_symbols(row).unwrap());
    let solution = searched.replay([estiba_rules::Direction::Right; 2]).into_solution().unwrap();
    let mut optimizer = Optimizer::new(&searched, solution.clone(), Metric::Pushes);
    optimizer.level = replayed;
    assert_eq!((optimizer.run(u64::MAX), optimizer.best()), (Err(Bug), &solution));
}
