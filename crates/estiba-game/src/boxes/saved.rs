//! A game of Sokoban, apart from the board that it is played on.

use estiba_formats::progress::Origin;
use estiba_formats::{MoveSequence, Reading};
use estiba_rules::boxes::{Level, MoveMode, Step, Verdict};

use super::BoxRules;
use crate::{Attempt, MoveList};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub list: MoveList<Step>,
    pub move_mode: MoveMode,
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
        let list =
            MoveList { steps: reading.replay.steps().to_vec(), taken, ..MoveList::default() };
        Self { list, move_mode }.with_origin(Origin::Imported)
    }

    /// The moves of a file or a link. To go on from another's solution is to play with its help.
    pub fn from_file_or_link(level: &Level, moves: &str) -> Option<Self> {
        let reading = legal_reading(level, moves)?;
        let solves = reading.replay.verdict() == Verdict::Solved;
        let origin = if solves { Origin::Hinted } else { Origin::Imported };
        Some(Self::of_reading(reading).with_origin(origin))
    }

    pub fn with_origin(self, origin: Origin) -> Self {
        Self { list: MoveList { origin, ahead: origin, ..self.list }, ..self }
    }

    pub(super) fn move_sequence(&self) -> MoveSequence {
        let reverse = self.move_mode == MoveMode::Pull;
        MoveSequence { steps: self.list.steps.clone(), star: Some(self.list.taken), reverse }
    }

    pub(super) fn of_attempt(attempt: &Attempt<BoxRules>) -> Self {
        Self { list: attempt.history.game().clone(), move_mode: attempt.rules().move_mode() }
    }
}

pub(super) fn legal_reading(level: &Level, moves: &str) -> Option<Reading> {
    Reading::new(level, moves, None)
        .ok()
        .filter(|reading| !matches!(reading.replay.verdict(), Verdict::Illegal { .. }))
}
