//! Gives A* the portfolio's deadlock tests, whatever the width of their bitboards.

use estiba_rules::Cell;

use super::context::Context;
use crate::board::{BitLayout, BitPosition};

pub(crate) trait DeadlockTester: Send {
    /// Whether a position, in which a box has just come to `moved`, is proved to have no solution.
    /// `boxes` are those that are not frozen at the start.
    fn is_dead(&mut self, boxes: &mut dyn Iterator<Item = Cell>, player: Cell, moved: Cell)
    -> bool;

    /// The work done since the last call.
    fn take_work(&mut self) -> u64;
}

pub(super) struct BitboardTester<const N: usize> {
    pub layout: BitLayout,
    pub context: Context<N>,
}

impl<const N: usize> DeadlockTester for BitboardTester<N> {
    fn is_dead(
        &mut self,
        boxes: &mut dyn Iterator<Item = Cell>,
        player: Cell,
        moved: Cell,
    ) -> bool {
        let (layout, context) = (&self.layout, &mut self.context);
        let boxes = boxes.map(|cell| layout.bit(cell)).collect();
        let state = BitPosition { boxes, player: layout.bit(player) };
        context.detector.new_patterns.clear();
        context.detector.matches_pattern_since(&state, 0) || {
            let reach = context.reach(&state);
            context.test_deadlocks(&state, reach, layout.bit(moved)).is_none()
        }
    }

    fn take_work(&mut self) -> u64 {
        self.context.take_work()
    }
}
