//! The fewest moves on a small level, by a table from each end. They grow until they meet.
//!
//! A* knows little of the walking that is left, so it tries most positions of such a level anyway,
//! and each costs it far more than it costs a table.

use estiba_rules::boxes::{DeadSquares, Level, Metric, MoveMode, Position, Solution};
use estiba_rules::{Cell, Direction};

use crate::distance_table::DistanceTable;
use crate::search::{Sliced, Splittable, Stepwise};
use crate::{Limit, Limits, Outcome};

/// With more, A* is often quicker.
const MOST_POSITIONS: u64 = 4 << 20;
/// The most memory of a position, with the spare room of both tables' vectors.
const BYTES_A_POSITION: u64 = 64;

const STATES_A_STEP: u64 = 256;
const WORK_A_STATE: u64 = 8;

pub(crate) struct TableSearch {
    level: Level,
    from: Position,
    /// Forward and backward.
    tables: [DistanceTable; 2],
    /// The table that is growing by one depth, and the states of it that are left to expand.
    turn: (usize, usize),
    limits: Limits,
    /// The most that a table can come to hold.
    pub positions: u64,
    expanded: u64,
}

impl TableSearch {
    /// `None` unless the level is small. A table cannot say how to win from a solved position.
    pub fn new(level: &Level, from: &Position, limits: Limits) -> Option<Self> {
        let dead = DeadSquares::new(level.floor(), MoveMode::Push);
        let most = MOST_POSITIONS.min(limits.memory as u64 / BYTES_A_POSITION);
        let positions = DistanceTable::most_positions(level.floor(), &dead)
            .filter(|&positions| positions <= most && from.misplaced() > 0)?;
        let floor = level.floor();
        if from.boxes(floor).any(|cell| dead.contains(cell)) {
            return None;
        }
        let backward = DistanceTable::to_goal(floor, &dead, Metric::Moves);
        Some(Self {
            level: level.clone(),
            from: from.clone(),
            tables: [DistanceTable::from_start(floor, &dead, from), backward],
            turn: (0, 1),
            limits,
            positions,
            expanded: 0,
        })
    }

    fn solution(&self, [to_start, to_goal]: [Option<Vec<Cell>>; 2]) -> Option<Solution> {
        let (floor, mut position, mut pushes) = (self.level.floor(), self.from.clone(), Vec::new());
        for next in to_start?.into_iter().rev().skip(1).chain(to_goal?.into_iter().skip(1)) {
            let leads_there = |&it: &Direction| floor.next(position.player(), it) == next;
            let step =
                position.forward_step(floor, Direction::ALL.into_iter().find(leads_there)?)?;
            position.apply(floor, step);
            pushes.extend(step.moves_box().then_some((next, step.direction)));
        }
        self.level.replay_pushes(&self.from, &pushes)
    }
}

/// It is over too soon to repay another thread.
impl Splittable for Sliced<TableSearch> {
    fn split_off(&mut self, _: usize) -> Option<Box<dyn Splittable>> {
        None
    }
}

impl Stepwise for TableSearch {
    fn step(&mut self) -> Result<u64, Outcome> {
        let (side, left) = self.turn;
        let states = STATES_A_STEP.min(self.limits.nodes - self.expanded).min(left as u64);
        if states == 0 {
            return Err(Outcome::Stopped(Limit::Nodes));
        } else if !self.tables[side].grow(states as usize, usize::MAX) {
            return Err(Outcome::Stopped(Limit::Size));
        }
        self.expanded += states;
        self.turn.1 -= states as usize;
        if self.turn.1 > 0 {
            return Ok(states * WORK_A_STATE);
        }
        // Both depths are whole, and did not meet a step earlier, so any meeting is a shortest way.
        if let Some(state) = self.tables[side].meeting(&self.tables[1 - side]) {
            let ways = self.tables.each_ref().map(|table| table.way_back(state));
            return Err(Outcome::of_replay(self.solution(ways), Some(Metric::Moves)));
        }
        let sizes = self.tables.each_ref().map(DistanceTable::layer_size);
        let smaller = usize::from(sizes[1] < sizes[0]);
        self.turn = (smaller, sizes[smaller]);
        if self.turn.1 == 0 { Err(Outcome::Exhausted) } else { Ok(states * WORK_A_STATE) }
    }

    fn nodes(&self) -> u64 {
        self.expanded
    }
}
