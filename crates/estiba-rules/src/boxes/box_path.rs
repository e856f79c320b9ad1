//! Where one box can be taken while the others stand still, and how.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Floor, Level, MoveMode, Position, SideConnectivity, Solution, Step, WalkDistances};
use crate::{Cell, CellMap, Direction};

/// The best way of one box to every square: fewest pushes, then fewest turns.
pub struct BoxPaths {
    mode: MoveMode,
    origin: Cell,
    /// For each cell, how the box arrives there moving in each direction.
    arrivals: CellMap<[Option<Arrival>; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    pushes: u32,
    turns: u32,
    /// The direction of the push before this one.
    after: Option<Direction>,
}

impl BoxPaths {
    pub fn new(floor: &Floor, position: &Position, origin: Cell, mode: MoveMode) -> Self {
        let grid = floor.grid();
        let is_free = |cell| cell == origin || position.is_free(floor, cell);
        let sides = SideConnectivity::new(grid, position.player(), is_free);
        let mut arrivals = CellMap::new(grid, [None; 4]);
        let mut queue = BinaryHeap::new();
        if sides.contains(origin) && origin != position.player() {
            queue.push(Reverse((Arrival { pushes: 0, turns: 0, after: None }, origin, None)));
        }
        while let Some(Reverse((arrival, cell, last))) = queue.pop() {
            let player = match last {
                None => position.player(),
                Some(last) if arrivals[cell][last as usize].is_some() => continue,
                Some(last) => {
                    arrivals[cell][last as usize] = Some(arrival);
                    grid.next(cell, mode.side(last))
                }
            };
            for direction in Direction::ALL {
                if mode.has_room(grid, cell, direction, is_free)
                    && sides.connects(cell, player, grid.next(cell, mode.side(direction)))
                {
                    let turns = arrival.turns + u32::from(last != Some(direction));
                    let next = Arrival { pushes: arrival.pushes + 1, turns, after: last };
                    queue.push(Reverse((next, grid.next(cell, direction), Some(direction))));
                }
            }
        }
        Self { mode, origin, arrivals }
    }

    /// The square of the box.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    pub fn reaches(&self, target: Cell) -> bool {
        target != self.origin && self.arrivals[target].iter().any(Option::is_some)
    }

    /// The steps that take the box to `target`, from the position that the paths were made for.
    pub fn steps_to(&self, floor: &Floor, position: &Position, target: Cell) -> Option<Vec<Step>> {
        if !self.reaches(target) {
            return None;
        }
        let arrival = |cell: Cell, direction: Direction| self.arrivals[cell][direction as usize];
        let arrives = Direction::ALL.into_iter().filter(|&d| arrival(target, d).is_some());
        let mut last = arrives.min_by_key(|&direction| arrival(target, direction));
        let (mut cell, mut box_moves) = (target, Vec::new());
        while let Some(direction) = last {
            last = arrival(cell, direction)?.after;
            cell = floor.next(cell, direction.opposite());
            box_moves.push((cell, direction));
        }
        box_moves.reverse();
        self.mode.steps_for(floor, position, &box_moves)
    }
}

impl MoveMode {
    /// Joins moves of boxes, each a box's cell and a direction, with the shortest walks between
    /// them. `None` if one of them cannot be made.
    pub fn steps_for(
        self,
        floor: &Floor,
        position: &Position,
        box_moves: &[(Cell, Direction)],
    ) -> Option<Vec<Step>> {
        let (mut position, mut steps) = (position.clone(), Vec::new());
        let mut walks = WalkDistances::new(floor.grid());
        for &(cell, direction) in box_moves {
            let is_free = |cell| position.is_free(floor, cell);
            if !position.has_box(cell) || !self.has_room(floor.grid(), cell, direction, is_free) {
                return None;
            }
            let walk = walks.walk(floor, &position, floor.next(cell, self.side(direction)))?;
            for step in walk.into_iter().map(Step::walk).chain([self.step(direction)]) {
                position.apply(floor, step);
                steps.push(step);
            }
        }
        Some(steps)
    }
}

impl Level {
    /// Joins pushes by the shortest walks and replays them. `None` unless they solve the level.
    #[doc(hidden)]
    pub fn replay_pushes(&self, from: &Position, pushes: &[(Cell, Direction)]) -> Option<Solution> {
        let steps = MoveMode::Push.steps_for(self.floor(), from, pushes)?;
        self.replay_from(from, steps.iter().map(|step| step.direction)).into_solution()
    }
}
