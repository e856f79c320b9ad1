//! Lends the team's deadlock tests to a search that is not on the team.

use estiba_rules::Cell;
use estiba_rules::boxes::Handling;

use super::kit::Kit;
use super::stage::Stage;
use crate::board::{Hauler, Layout, State};

pub(crate) trait Sentry: Send {
    /// Whether a position, in which a box has just come to `moved`, is proved to have no solution.
    /// `boxes` are those that are not frozen at the start.
    fn is_dead(&mut self, boxes: &mut dyn Iterator<Item = Cell>, player: Cell, moved: Cell)
    -> bool;

    /// The work done since the last call.
    fn take_work(&mut self) -> u64;
}

pub(super) struct KitSentry<const N: usize> {
    layout: Layout,
    kit: Kit<N>,
}

impl<const N: usize> KitSentry<N> {
    pub fn new(stage: &Stage<N>, bytes: usize) -> Self {
        let mut hauler = Hauler::new(stage.board);
        let course = stage.course(&mut hauler, Handling::Push);
        Self { layout: stage.layout, kit: Kit::new(course, hauler, bytes) }
    }
}

impl<const N: usize> Sentry for KitSentry<N> {
    fn is_dead(
        &mut self,
        boxes: &mut dyn Iterator<Item = Cell>,
        player: Cell,
        moved: Cell,
    ) -> bool {
        let (layout, kit) = (&self.layout, &mut self.kit);
        let state = State {
            boxes: boxes.map(|cell| layout.spot(cell)).collect(),
            player: layout.spot(player),
        };
        kit.detector.discoveries.clear();
        kit.detector.has_died(&state, 0) || {
            let reach = kit.reach(&state);
            kit.examine(&state, reach, layout.spot(moved)).is_none()
        }
    }

    fn take_work(&mut self) -> u64 {
        self.kit.take_work()
    }
}
