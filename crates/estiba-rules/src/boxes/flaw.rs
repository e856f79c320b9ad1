//! What validation can find wrong with a draft.

use crate::{Message, Severity, Square, msg};

/// One finding of validation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoPlayer,
    ManyPlayers {
        count: usize,
        second: Square,
    },
    NoBoxes,
    BoxGoalMismatch {
        boxes: usize,
        goals: usize,
    },
    /// Loose boxes or empty goals that walls cut off from the player. They are decoration.
    Unreachable {
        count: usize,
        first: Square,
    },
    /// The player can reach the edge, which then acts as a wall.
    Open {
        at: Square,
    },
}

impl Flaw {
    pub fn severity(self) -> Severity {
        match self {
            Self::Unreachable { .. } | Self::Open { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// The square to point at, if the flaw has one.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::ManyPlayers { second: at, .. }
            | Self::Unreachable { first: at, .. }
            | Self::Open { at } => Some(at),
            _ => None,
        }
    }

    pub fn message(self) -> Message {
        match self {
            Self::NoPlayer => msg!("no-player"),
            Self::ManyPlayers { count, .. } => msg!("many-players", count = count),
            Self::NoBoxes => msg!("no-boxes"),
            Self::BoxGoalMismatch { boxes, goals } => {
                msg!("box-goal-mismatch", boxes = boxes, goals = goals)
            }
            Self::Unreachable { count, .. } => msg!("unreachable", count = count),
            Self::Open { .. } => msg!("open"),
        }
    }
}
