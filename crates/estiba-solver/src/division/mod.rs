//! Solves a level part by part, with a portfolio on each part.
//!
//! A part is an area that is solved first or last, or else all that is left, whose best position is
//! kept if it is not solved. Either can leave a dead remainder, so it goes back when nothing works.
//! It may miss solutions, and so never ends as exhausted.

mod cut;
mod part;
mod remainder;
#[cfg(test)]
mod tests;

use estiba_rules::boxes::{DeadSquares, Level, MoveMode, Position, Step};
use estiba_rules::{Cell, Random};

use crate::reduced_level::ReducedLevel;
use crate::search::{CloseEnds, PartSearch, Push, Sliced, Splittable, Stepwise};
use crate::widths::{MOST_FOR_PORTFOLIO, bit_level_of};
use crate::{Limit, Limits, Outcome};
use part::Divider;
use remainder::Remainder;

const STEP: u64 = 50_000;

/// An attempt gets this work, and a share of all that was spent before it, times its part's
/// [`isolation`](Divider::part).
const FIRST_WORK: u64 = 6_000_000;
const GROWTH_DIVISOR: u64 = 60;

/// An area that is this isolated is a room of its own.
const ROOM: f32 = 5.0;

/// One attempt in so many is on all that is left, and has this many times the work.
const REST_PERIOD: usize = 4;
const REST_WORK: f32 = 4.0;
/// With no more boxes off goal, so is the first.
const FEW_BOXES: usize = 6;

/// The failures after which a stage is given up, times its isolation.
const PATIENCE: f32 = 12.0;

/// The attempts of a division that is to join two ends.
const ATTEMPTS_TO_JOIN: usize = 5;

/// No node takes less work.
const NODE_WORK: u64 = 100;

/// It stops after so many parts in a row that cannot be searched.
const MOST_TOO_LARGE: usize = 20;

struct Stage {
    remainder: Remainder,
    /// What it has over the stage before, and at which end of the solution.
    pushes: Vec<Push>,
    side: MoveMode,
    isolation: f32,
    /// Of the attempts to go on from it.
    attempts: usize,
    failures: f32,
    /// A square of the room of each such attempt.
    rooms_tried: Vec<Cell>,
}

impl Stage {
    fn new(remainder: Remainder, pushes: Vec<Push>, side: MoveMode, isolation: f32) -> Self {
        Self {
            remainder,
            pushes,
            side,
            isolation,
            attempts: 0,
            failures: 0.0,
            rooms_tried: Vec::new(),
        }
    }
}

struct Attempt {
    search: Box<dyn PartSearch>,
    side: MoveMode,
    /// `None` for all that is left.
    isolation: Option<f32>,
    work_left: u64,
    most_nodes: u64,
}

pub(crate) struct Division {
    level: Level,
    /// Found at the first attempt, which most levels never need.
    dead: Option<DeadSquares>,
    /// The first is the whole level.
    stages: Vec<Stage>,
    attempt: Option<Attempt>,
    attempts_left: usize,
    /// What its first step is to make stages of.
    ends: Option<CloseEnds>,
    /// Rooms all go to one end of the solution, so that one which the player cannot leave, or cannot
    /// enter, is the last to remain.
    side_of_rooms: MoveMode,
    /// The fewest boxes off goal that it has reached from the start, and the pushes there.
    best: Option<(usize, Vec<Push>)>,
    /// The attempts in a row whose part was too large to search.
    too_large: usize,
    random: Random,
    limits: Limits,
    nodes_before: u64,
    spent: u64,
}

impl Division {
    pub fn new(level: &Level, from: &Position, seed: u64, limits: Limits) -> Self {
        let whole = Remainder { floor: level.floor().clone(), position: from.clone(), end: None };
        Self {
            level: level.clone(),
            dead: None,
            stages: vec![Stage::new(whole, Vec::new(), MoveMode::Push, 1.0)],
            attempt: None,
            attempts_left: usize::MAX,
            ends: None,
            side_of_rooms: MoveMode::Push,
            best: None,
            too_large: 0,
            random: Random::new(seed),
            limits,
            nodes_before: 0,
            spent: 0,
        }
    }

    /// Another division from the start, with one of so many `parts` of the limits that are left.
    pub fn split_off(&mut self, parts: usize) -> Self {
        let taken = self.nodes_before + self.attempt.as_ref().map_or(0, |it| it.most_nodes);
        let share = self.limits.with_nodes(self.limits.nodes - taken).share(parts - 1, parts);
        self.limits = self.limits.less(share);
        let seed = self.random.bits();
        Self::new(&self.level, self.start(), seed, share)
    }

    /// A division that makes a few attempts on what lies between two ends. It has half of the limits that
    /// are left, until [`take_back`](Self::take_back).
    pub fn between(&mut self, ends: CloseEnds) -> Self {
        Self { attempts_left: ATTEMPTS_TO_JOIN, ends: Some(ends), ..self.split_off(2) }
    }

    pub fn take_back(&mut self, other: &Self) {
        self.limits.nodes += other.limits.nodes;
        self.limits.memory += other.limits.memory;
        self.nodes_before += other.nodes();
    }

    /// Whether it has solved a room on its own or is at one, which shows that the level suits it.
    pub fn has_room(&self) -> bool {
        self.stages.iter().any(|stage| stage.isolation >= ROOM)
            || self.attempt.as_ref().is_some_and(|attempt| attempt.isolation >= Some(ROOM))
    }

    fn last_stage(&mut self) -> &mut Stage {
        let last = self.stages.len() - 1;
        &mut self.stages[last]
    }

    /// Drops the last stage, and perhaps some before it that are no rooms. Half of the time, the
    /// beginning of the first of them stays. Now and then it takes the rooms from the other end instead.
    fn go_back(&mut self) -> Result<(), Outcome> {
        if self.last_stage().isolation >= ROOM && self.random.below(8) == 0 {
            self.stages.truncate(1);
            self.side_of_rooms = self.side_of_rooms.opposite();
            return Ok(());
        }
        let earlier = &self.stages[1..self.stages.len() - 1];
        let most = earlier.iter().rev().take_while(|stage| stage.isolation < ROOM).count();
        let count = 1 + self.random.below(most + 1) * self.random.below(100) / 100;
        let Stage { mut pushes, side, isolation, .. } =
            self.stages.split_off(self.stages.len() - count).swap_remove(0);
        if isolation >= ROOM || self.random.below(2) == 0 {
            return Ok(());
        }
        let middle = self.random.below(pushes.len());
        let end = pushes.split_off(middle);
        self.go_on(if side == MoveMode::Push { pushes } else { end }, side, 1.0)
    }

    fn begin_attempt(&mut self) -> Option<Attempt> {
        let stage = self.stages.last_mut()?;
        (stage.attempts, stage.failures) = (stage.attempts + 1, stage.failures + 1.0);
        let remainder = &stage.remainder;
        let is_rest = stage.attempts.is_multiple_of(REST_PERIOD)
            || stage.attempts == 1 && remainder.position.misplaced() <= FEW_BOXES;
        let mut side = [MoveMode::Push, MoveMode::Pull][self.random.below(2)];
        let mut divider = Divider {
            remainder,
            rooms_tried: &stage.rooms_tried,
            dead: self
                .dead
                .get_or_insert_with(|| DeadSquares::new(self.level.floor(), MoveMode::Push)),
            random: &mut self.random,
        };
        let (cut, isolation) = if is_rest {
            (divider.rest(), None)
        } else {
            let mut part = divider.part(side, stage.isolation >= ROOM)?;
            if part.1 >= ROOM && side != self.side_of_rooms {
                side = self.side_of_rooms;
                part = divider.part(side, stage.isolation >= ROOM)?;
            }
            (part.0, Some(part.1))
        };
        let part = cut.level(&remainder.floor)?;
        let level =
            bit_level_of(&self.level, &cut.from, &part, (MOST_FOR_PORTFOLIO, self.limits.memory));
        self.too_large =
            if matches!(level, Err(Outcome::Stopped(_))) { self.too_large + 1 } else { 0 };
        let level = level.ok()?;
        let work = (FIRST_WORK + self.spent / GROWTH_DIVISOR) as f32;
        let mut work_left = (work * isolation.unwrap_or(REST_WORK).max(0.7)) as u64;
        if isolation >= Some(ROOM) {
            // A room has to be solved whatever it takes, so each attempt at it gets twice the work.
            work_left <<= divider.attempts_at(&cut.area).min(16);
            stage.rooms_tried.push(cut.area[0]);
        }
        let most_nodes = (work_left / NODE_WORK).min(self.limits.nodes - self.nodes_before);
        let search = level.part(self.limits.with_nodes(most_nodes));
        Some(Attempt { search, side, isolation, work_left, most_nodes })
    }

    /// Adds a stage, unless it is plainly dead. The error is the solution of the whole level.
    fn go_on(&mut self, pushes: Vec<Push>, side: MoveMode, isolation: f32) -> Result<(), Outcome> {
        let remainder = self.last_stage().remainder.without(side, &pushes);
        let (Remainder { floor, position, .. }, is_finished) =
            (&remainder, remainder.is_finished());
        let is_alive = || position.misplaced() > 0 && ReducedLevel::new(floor, position).is_some();
        if is_finished || !pushes.is_empty() && is_alive() {
            let whole = self.level.floor();
            let misplaced = position.boxes(whole).filter(|&cell| !whole.is_goal(cell)).count();
            self.stages.push(Stage::new(remainder, pushes, side, isolation));
            if misplaced < self.fewest_misplaced().unwrap_or(self.start().misplaced()) {
                self.best = Some((misplaced, self.pushes_at(MoveMode::Push)));
            }
        }
        if !is_finished {
            return Ok(());
        }
        let pushes = [MoveMode::Push, MoveMode::Pull].map(|side| self.pushes_at(side)).concat();
        Err(Outcome::of_replay(self.level.replay_pushes(self.start(), &pushes), None))
    }

    fn start(&self) -> &Position {
        &self.stages[0].remainder.position
    }

    /// The pushes at one end of the solution, in the order of play.
    fn pushes_at(&self, side: MoveMode) -> Vec<Push> {
        let mut stages = Vec::from_iter(self.stages.iter().filter(|stage| stage.side == side));
        if side == MoveMode::Pull {
            stages.reverse();
        }
        stages.iter().flat_map(|stage| stage.pushes.iter().copied()).collect()
    }
}

impl Stepwise for Division {
    fn step(&mut self) -> Result<u64, Outcome> {
        if self.nodes() >= self.limits.nodes {
            return Err(Outcome::Stopped(Limit::Nodes));
        } else if self.too_large >= MOST_TOO_LARGE {
            return Err(Outcome::Stopped(Limit::Size));
        }
        if let Some(CloseEnds { misplaced, pushes: [first, last] }) = self.ends.take() {
            self.go_on(first, MoveMode::Push, 1.0)?;
            self.go_on(last, MoveMode::Pull, 1.0)?;
            // An end is left out if there is plainly no way from one to the other.
            if self.last_stage().remainder.position.misplaced() > misplaced {
                self.attempts_left = 0;
            }
        }
        let Some(attempt) = &mut self.attempt else {
            self.attempts_left =
                self.attempts_left.checked_sub(1).ok_or(Outcome::Stopped(Limit::Nodes))?;
            if self.stages[1..]
                .last()
                .is_some_and(|it| it.failures >= PATIENCE * it.isolation.max(1.0))
            {
                self.go_back()?;
            }
            // An attempt counts as a node, so that a limit on those ends it on any level.
            self.nodes_before += 1;
            self.attempt = self.begin_attempt();
            return Ok(STEP + 300 * self.level.floor().grid().cell_count() as u64);
        };
        self.spent += STEP;
        attempt.work_left = attempt.work_left.saturating_sub(STEP);
        let Attempt { side, isolation, .. } = *attempt;
        let pushes = match attempt.search.run(STEP) {
            Outcome::Paused if attempt.work_left > 0 => return Ok(STEP),
            Outcome::Paused if isolation.is_none() => attempt.search.best_pushes(side),
            Outcome::Solved { solution, .. } => Some(solution),
            Outcome::Bug => return Err(Outcome::Bug),
            Outcome::Exhausted => {
                // A room that cannot be solved now points to the order of the rooms.
                self.last_stage().failures += isolation.filter(|&it| it >= ROOM).unwrap_or(0.0);
                None
            }
            _ => None,
        };
        (self.nodes_before, self.attempt) = (self.nodes(), None);
        pushes.map_or(Ok(()), |pushes| self.go_on(pushes, side, isolation.unwrap_or(1.0)))?;
        Ok(STEP)
    }

    fn nodes(&self) -> u64 {
        self.nodes_before + self.attempt.as_ref().map_or(0, |it| it.search.nodes())
    }

    fn fewest_misplaced(&self) -> Option<usize> {
        self.best.as_ref().map(|&(misplaced, _)| misplaced)
    }

    fn steps_to_best(&self) -> Option<Vec<Step>> {
        MoveMode::Push.steps_for(self.level.floor(), self.start(), &self.best.as_ref()?.1)
    }
}

impl Splittable for Sliced<Division> {
    fn split_off(&mut self, parts: usize) -> Option<Box<dyn Splittable>> {
        (!self.is_over()).then(|| Box::new(Self::new(self.search.split_off(parts))) as _)
    }
}
