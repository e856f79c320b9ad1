//! Hints: asking for a search, and following its plan for as long as the player does.

use std::collections::VecDeque;

use estiba_rules::boxes::{Floor, Handling, Position, Solution, Step};
use estiba_rules::{Cell, Direction};

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Show the next push.
    Hint,
    /// Play the rest of the level.
    Solve,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The steps from the position that was asked about.
    Solved(Solution),
    Unsolvable,
    Unknown,
}

/// The pushes that solve a level from some arrangement of its boxes. Keeping to one plan stops
/// successive hints from sending a box back and forth.
pub(super) struct Plan {
    from: Position,
    pushes: VecDeque<(Cell, Direction)>,
}

impl Plan {
    pub fn new(floor: &Floor, from: &Position, solution: &Solution) -> Self {
        let (mut player, mut pushes) = (from.player(), VecDeque::new());
        for step in solution.steps() {
            player = floor.next(player, step.direction);
            pushes.extend(step.moves_box().then_some((player, step.direction)));
        }
        Self { from: from.clone(), pushes }
    }

    pub fn from(&self) -> &Position {
        &self.from
    }

    pub fn next_push(&self) -> Option<(Cell, Direction)> {
        self.pushes.front().copied()
    }

    /// The plan for `now`, if the player has only walked since, or made the next pushes of the plan.
    pub fn followed_to(mut self, floor: &Floor, now: &Position) -> Option<Self> {
        while self.from.box_map() != now.box_map() {
            let (cell, direction) = self.pushes.pop_front()?;
            let ahead = floor.next(cell, direction);
            if now.has_box(cell) && !now.has_box(ahead) {
                return None;
            }
            for step in Handling::Push.steps_for(floor, &self.from, &[(cell, direction)])? {
                self.from.apply(floor, step);
            }
        }
        Handling::Push.steps_for(floor, now, &[self.next_push()?]).map(|_| self)
    }

    pub fn steps(&mut self, floor: &Floor, now: &Position) -> Option<Vec<Step>> {
        Handling::Push.steps_for(floor, now, self.pushes.make_contiguous())
    }
}
