//! What every face says about a game.

use estiba_rules::{Message, msg};
use serde::Serialize;

use crate::{Attempt, RuleSet, Status};

/// How a face should stress a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Quiet,
    Strong,
    Notable,
    Alarm,
}

/// The one thing about a game that matters most just now.
pub type Headline = (Message, Tone);

/// A figure with its label.
pub type Fact = (Message, String);

impl<R: RuleSet> Attempt<R> {
    pub(crate) fn replay_headline(&self) -> Headline {
        let playback = self.playback().unwrap_or_default();
        let (step, count) = (self.taken().len(), self.steps().len());
        let speed = playback.steps_per_second();
        let message = match self.status() {
            Status::Solved => msg!("state.replay-solved", step = step, count = count),
            _ if playback.paused || step == count => {
                msg!("state.replay-paused", step = step, count = count, speed = speed)
            }
            _ => msg!("state.replay", step = step, count = count, speed = speed),
        };
        (message, Tone::Notable)
    }
}
