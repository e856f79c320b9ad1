//! A game of Sokoban, apart from the board that it is played on.

use estiba_formats::progress::Origin;
use estiba_formats::{MoveSequence, Reading};
use estiba_rules::boxes::{Level, MoveMode, Step, Verdict};

use super::BoxRules;
use crate::Attempt;
use crate::history::MoveList;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub steps: Vec<Step>,
    /// How many of the steps are played. The others can be redone.
    pub taken: usize,
    pub move_mode: MoveMode,
    /// Where the steps that are played came from, and where the others did.
    pub origin: Origin,
    pub ahead: Origin,
}

impl SavedGame {
    /// `None` unless every step is legal.
    pub fn read(level: &Level, moves: &str) -> Option<Self> {
        legal_reading(level, moves).map(Self::of_reading)
    }

    /// The part of a reading that is legal and comes before the win.
    pub fn of_reading(reading: Reading) -> Self {
        let move_mode = if reading.moves.reverse { MoveMode::Pull } else { MoveMode::Push };
        let taken = reading.moves.played().len().min(reading.replay.steps().len());
        let (origin, ahead) = (Origin::Imported, Origin::Imported);
        Self { steps: reading.replay.steps().to_vec(), taken, move_mode, origin, ahead }
    }

    /// The moves of a file or a link. To go on from another's solution is to play with its help.
    pub fn from_file_or_link(level: &Level, moves: &str) -> Option<Self> {
        let reading = legal_reading(level, moves)?;
        let solves = reading.replay.verdict() == Verdict::Solved;
        Some(Self::of_reading(reading).with_origin(if solves {
            Origin::Hinted
        } else {
            Origin::Imported
        }))
    }

    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ahead: origin, ..self }
    }

    pub fn script(&self) -> MoveSequence {
        let reverse = self.move_mode == MoveMode::Pull;
        MoveSequence { steps: self.steps.clone(), star: Some(self.taken), reverse }
    }

    pub(super) fn of_attempt(attempt: &Attempt<BoxRules>) -> Self {
        Self::of_game(attempt.history.game(), attempt.rules().move_mode())
    }

    pub(super) fn of_game(game: &MoveList<Step>, move_mode: MoveMode) -> Self {
        let MoveList { steps, taken, origin, ahead } = game.clone();
        Self { steps, taken, move_mode, origin, ahead }
    }

    pub(super) fn game(&self) -> MoveList<Step> {
        let Self { steps, taken, origin, ahead, .. } = self.clone();
        MoveList { steps, taken, origin, ahead }
    }
}

pub(super) fn legal_reading(level: &Level, moves: &str) -> Option<Reading> {
    Reading::new(level, moves, None)
        .ok()
        .filter(|reading| !matches!(reading.replay.verdict(), Verdict::Illegal { .. }))
}
