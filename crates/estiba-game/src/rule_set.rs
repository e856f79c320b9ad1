//! What history and timing need from a rule set.

use std::time::Duration;

use estiba_rules::Direction;
use serde::Serialize;

/// What the player does in one turn or tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnInput {
    Move(Direction),
    Wait,
}

impl TurnInput {
    pub fn direction(self) -> Option<Direction> {
        if let Self::Move(direction) = self { Some(direction) } else { None }
    }
}

impl From<Option<Direction>> for TurnInput {
    fn from(direction: Option<Direction>) -> Self {
        direction.map_or(Self::Wait, Self::Move)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Playing,
    Solved,
    Lost,
}

/// The rules of a game together with its current state.
pub trait RuleSet {
    /// One turn or tick: small, and enough to take it back.
    type Step: Copy + PartialEq;

    /// The step that an input means now, if any.
    fn step_for(&self, input: TurnInput) -> Option<Self::Step>;

    /// Whether a step from elsewhere, such as a saved game, is legal now.
    fn allows(&self, step: Self::Step) -> bool;

    fn apply(&mut self, step: Self::Step);

    /// Takes back the step that was applied last.
    fn undo(&mut self, step: Self::Step);

    /// How the game stands after `last`, the latest step.
    fn status(&self, last: Self::Step) -> Status;

    /// Whether undoing by the longer unit stops at this step.
    fn is_undo_stop(step: Self::Step) -> bool;

    /// The length of a tick, if the game moves on by itself.
    fn tick(&self) -> Option<Duration> {
        None
    }
}
