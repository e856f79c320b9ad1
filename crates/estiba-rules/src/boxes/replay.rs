//! Replays moves. Nothing else decides whether a level is solved.

use super::{Floor, Level, Position, Scores, Step, StepKind, lurd};
use crate::{Direction, Square};

/// How a replay ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A push left every box on a goal.
    Solved,
    /// Every step was legal, and none won.
    Unfinished,
    /// A step could not be taken.
    Illegal {
        /// Which, from 1.
        step: usize,
    },
}

/// The result of replaying moves on a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    verdict: Verdict,
    steps: Vec<Step>,
    surplus: usize,
    player: Square,
}

impl Replay {
    /// Plays forward or in reverse, until a move has no `legal_step` or a step wins.
    pub(super) fn play<Move>(
        floor: &Floor,
        start: &Position,
        moves: impl IntoIterator<Item = Move>,
        mut legal_step: impl FnMut(&Position, Move) -> Option<Step>,
        is_won_by: impl Fn(&Position, Step) -> bool,
    ) -> Self {
        let (mut position, mut moves, mut steps) = (start.clone(), moves.into_iter(), Vec::new());
        let verdict = loop {
            let Some(next) = moves.next() else { break Verdict::Unfinished };
            let Some(step) = legal_step(&position, next) else {
                break Verdict::Illegal { step: steps.len() + 1 };
            };
            position.apply(floor, step);
            steps.push(step);
            if is_won_by(&position, step) {
                break Verdict::Solved;
            }
        };
        let surplus = if verdict == Verdict::Solved { moves.count() } else { 0 };
        Self { verdict, steps, surplus, player: floor.grid().square(position.player()) }
    }

    /// How it ended.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The steps taken, up to the win or the illegal step.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many steps were left over after the win.
    pub fn surplus(&self) -> usize {
        self.surplus
    }

    /// Where the player ended.
    pub fn player(&self) -> Square {
        self.player
    }

    /// The scores of the steps taken.
    pub fn scores(&self) -> Scores {
        Scores::of(&self.steps)
    }

    /// `None` unless the level was solved, by pushing. `Reading::solution` turns pulls around.
    pub fn into_solution(self) -> Option<Solution> {
        let is_forward = self.steps.last().is_some_and(|last| last.kind == StepKind::Push);
        (self.verdict == Verdict::Solved && is_forward)
            .then(|| Solution { scores: self.scores(), steps: self.steps })
    }

    /// The replay with an invalid step after these, which makes it illegal even after a win.
    #[doc(hidden)]
    pub fn before_invalid_step(self) -> Self {
        let verdict = match self.verdict {
            Verdict::Illegal { .. } => self.verdict,
            _ => Verdict::Illegal { step: self.steps.len() + self.surplus + 1 },
        };
        Self { verdict, surplus: 0, ..self }
    }
}

/// Steps that a replay has shown to solve a level. There is no other way to make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    steps: Vec<Step>,
    scores: Scores,
}

impl Solution {
    /// Up to the push that wins.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Moves, pushes and the four secondary scores.
    pub fn scores(&self) -> Scores {
        self.scores
    }

    /// The steps as `l u r d`, with capitals for pushes.
    pub fn lurd(&self) -> String {
        lurd(&self.steps)
    }
}

impl Level {
    /// Replays moves from the start. The level is solved at the first position, after at least one
    /// push, with every box on a goal.
    pub fn replay(&self, moves: impl IntoIterator<Item = Direction>) -> Replay {
        self.replay_from(self.start(), moves)
    }

    /// As [`replay`](Self::replay), from a position of this level.
    #[doc(hidden)]
    pub fn replay_from(
        &self,
        position: &Position,
        moves: impl IntoIterator<Item = Direction>,
    ) -> Replay {
        let step = |position: &Position, direction| position.forward_step(self.floor(), direction);
        Replay::play(self.floor(), position, moves, step, Position::is_won_by)
    }
}

impl Position {
    /// Whether `last`, the step that led here, left every box on a goal.
    pub fn is_won_by(&self, last: Step) -> bool {
        last.moves_box() && self.misplaced() == 0
    }
}
