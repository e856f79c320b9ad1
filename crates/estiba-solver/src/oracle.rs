//! Exact distances to the goal, for many positions of one level. A solved position is at 0.
//!
//! A small level has a `distance_table` for each score. Any other is searched by A*, and what that
//! proves is remembered. One between the two gets as much of a table as its searches have cost.

use estiba_rules::Cell;
use estiba_rules::boxes::{DeadSquares, Level, Metric, MoveMode, Position, Solution, stuck_boxes};
use rustc_hash::FxHashMap;

use crate::distance_table::{DistanceTable, Entry};
use crate::widths::a_star;
use crate::{GoesOn, Limit, Limits, Outcome, Search, Solver};

/// The most positions of a small level, and of any level that gets a table.
const SMALL_LEVEL: u64 = 8 << 20;
const LARGEST_TABLE: u64 = 128 << 20;
/// The most memory of each table, and of what searches have proved.
const TABLE_BYTES: usize = 256 << 20;
const PROVED_BYTES: usize = 16 << 20;

/// What is done between two looks at whether to go on, and the work that one state is worth.
const STATES_A_SLICE: usize = 2_048;
const WORK_A_SLICE: u64 = 100_000;
const WORK_A_STATE: u64 = 8;

/// What one question may use, and has used.
pub struct Allowance<'a> {
    /// The nodes are those of all its searches together. Tables take none.
    pub limits: Limits,
    pub goes_on: GoesOn<'a>,
    pub nodes_spent: u64,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoAnswer {
    /// [`Allowance::goes_on`] said no.
    Stopped,
    Limit(Limit),
    Bug,
}

/// The boxes, and then the player.
type Key = Box<[Cell]>;

#[derive(Clone, Copy, Default)]
struct Proved {
    is_dead: Option<bool>,
    /// In the order of [`Metric::ALL`].
    least: [Option<u32>; 2],
}

pub struct GoalDistances {
    level: Level,
    dead_squares: DeadSquares,
    /// In the order of [`Metric::ALL`], each once it is needed.
    tables: [Option<DistanceTable>; 2],
    /// The states that the tables may still expand. `None` if there can be no more tables.
    credit: Option<u64>,
    proved: FxHashMap<Key, Proved>,
}

impl GoalDistances {
    pub fn new(level: &Level) -> Self {
        let dead_squares = DeadSquares::new(level.floor(), MoveMode::Push);
        let positions = DistanceTable::most_positions(level.floor(), &dead_squares);
        let credit = positions
            .filter(|&positions| positions <= LARGEST_TABLE)
            .map(|positions| if positions <= SMALL_LEVEL { u64::MAX } else { 0 });
        let (level, proved) = (level.clone(), FxHashMap::default());
        Self { level, dead_squares, tables: [None, None], credit, proved }
    }

    pub fn is_dead(
        &mut self,
        position: &Position,
        allowance: &mut Allowance,
    ) -> Result<bool, NoAnswer> {
        let looked_up = self.look_up(position, Metric::Moves, u32::MAX, allowance)?;
        let remembered = || self.proved.get(&self.key(position))?.is_dead;
        if let Some(is_dead) = looked_up.map(|least| least.is_none()).or_else(remembered) {
            return Ok(is_dead);
        }
        let start = |level: &Level, limits| -> Box<dyn Search> {
            Box::new(Solver::from_position(level, position, None, limits))
        };
        let solution = self.search(start, allowance)?;
        self.remember(position, solution.as_ref(), None, allowance);
        Ok(solution.is_none())
    }

    /// The least moves or pushes to the goal. `None` if it cannot be reached in at `most` these.
    pub fn least(
        &mut self,
        position: &Position,
        metric: Metric,
        most: u32,
        allowance: &mut Allowance,
    ) -> Result<Option<u32>, NoAnswer> {
        if let Some(least) = self.look_up(position, metric, most, allowance)? {
            return Ok(least.filter(|&least| least <= most));
        }
        let start = |level: &Level, limits| a_star(level, position, (metric, most), limits) as _;
        let solution = self.search(start, allowance)?;
        if solution.is_some() || most == u32::MAX {
            self.remember(position, solution.as_ref(), Some(metric), allowance);
        }
        Ok(solution.map(|solution| solution.scores().rank(metric)[0] as u32))
    }

    /// The distance, if it is known without any work.
    pub fn known(&self, position: &Position, metric: Metric) -> Option<u32> {
        if position.misplaced() == 0 {
            return Some(0);
        }
        match self.tables[metric as usize].as_ref().map(|table| table.get(position)) {
            Some(Entry::Distance(distance)) => Some(distance),
            _ => self.proved.get(&self.key(position))?.least[metric as usize],
        }
    }

    /// What can be said without a search: the distance, or `Some(None)` if it is more than `most`.
    fn look_up(
        &mut self,
        position: &Position,
        metric: Metric,
        most: u32,
        allowance: &Allowance,
    ) -> Result<Option<Option<u32>>, NoAnswer> {
        if let Some(distance) = self.known(position, metric) {
            return Ok(Some(Some(distance)));
        }
        let (floor, dead) = (self.level.floor(), &self.dead_squares);
        if !stuck_boxes(floor, dead, position, MoveMode::Push).is_empty()
            || self.proved.get(&self.key(position)).is_some_and(|it| it.is_dead == Some(true))
        {
            return Ok(Some(None));
        }
        while let Some(credit) = self.credit {
            let table = self.tables[metric as usize]
                .get_or_insert_with(|| DistanceTable::to_goal(floor, dead, metric));
            match table.get(position) {
                Entry::Distance(distance) => return Ok(Some(Some(distance))),
                Entry::Dead => return Ok(Some(None)),
                Entry::Beyond(depth) if depth >= most => return Ok(Some(None)),
                _ if credit < STATES_A_SLICE as u64 => break,
                _ if !(allowance.goes_on)() => return Err(NoAnswer::Stopped),
                _ if table.grow(STATES_A_SLICE, TABLE_BYTES.min(allowance.limits.memory / 4)) => {
                    self.credit = Some(credit - STATES_A_SLICE as u64)
                }
                _ => (self.tables, self.credit) = ([None, None], None),
            }
        }
        Ok(None)
    }

    /// `None` if the search has run out of positions.
    fn search(
        &mut self,
        start: impl FnOnce(&Level, Limits) -> Box<dyn Search>,
        allowance: &mut Allowance,
    ) -> Result<Option<Solution>, NoAnswer> {
        let Allowance { limits, goes_on, nodes_spent } = *allowance;
        if nodes_spent >= limits.nodes {
            return Err(NoAnswer::Limit(Limit::Nodes));
        } else if !goes_on() {
            return Err(NoAnswer::Stopped);
        }
        // The tables may have half, and what is remembered a sixteenth.
        let memory = limits.memory / 16 * if self.credit.is_some() { 7 } else { 15 };
        let mut search =
            start(&self.level, limits.with_nodes(limits.nodes - nodes_spent).with_memory(memory));
        loop {
            let outcome = search.run(WORK_A_SLICE);
            allowance.nodes_spent = nodes_spent + search.nodes();
            self.credit = self.credit.map(|it| it.saturating_add(WORK_A_SLICE / WORK_A_STATE));
            match outcome {
                Outcome::Solved { solution, .. } => return Ok(Some(solution)),
                Outcome::Exhausted => return Ok(None),
                Outcome::Stopped(limit) => return Err(NoAnswer::Limit(limit)),
                Outcome::Bug => return Err(NoAnswer::Bug),
                Outcome::Paused if !goes_on() => return Err(NoAnswer::Stopped),
                Outcome::Paused => {}
            }
        }
    }

    /// Notes a dead position, or all those of a solution. Any rest of an optimal one is optimal.
    fn remember(
        &mut self,
        from: &Position,
        solution: Option<&Solution>,
        optimal: Option<Metric>,
        allowance: &Allowance,
    ) {
        let entry_bytes = size_of_val(&*self.key(from)) + 3 * size_of::<(Key, Proved)>();
        let most_entries = (PROVED_BYTES.min(allowance.limits.memory / 16) / entry_bytes).max(1);
        let steps = solution.map_or(&[][..], Solution::steps);
        if self.proved.len() + steps.len() >= most_entries {
            self.proved.clear();
        }
        self.proved.entry(self.key(from)).or_default().is_dead = Some(solution.is_none());
        let (mut position, scores) =
            (from.clone(), solution.map(Solution::scores).unwrap_or_default());
        let mut left = [scores.moves as u32, scores.pushes as u32];
        for &step in steps.iter().take(most_entries) {
            let proved = self.proved.entry(self.key(&position)).or_default();
            proved.is_dead = Some(false);
            optimal.iter().for_each(|&it| proved.least[it as usize] = Some(left[it as usize]));
            left = [left[0] - 1, left[1] - u32::from(step.moves_box())];
            position.apply(self.level.floor(), step);
        }
    }

    fn key(&self, position: &Position) -> Key {
        position.boxes(self.level.floor()).chain([position.player()]).collect()
    }
}
