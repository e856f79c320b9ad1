//! The total that one file may expand to.

use estiba_rules::boxes::Draft;
use estiba_rules::{limits, msg};

use crate::{Place, Problem, moves};

pub(crate) struct Budget {
    left: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self { left: limits::FILE_EXPANSION }
    }

    pub fn spend(&mut self, amount: usize, place: Place) -> Result<(), Problem> {
        let refusal = || Problem::error(msg!("limit.expansion", limit = limits::FILE_EXPANSION));
        self.left = self.left.checked_sub(amount).ok_or_else(|| refusal().at(place))?;
        Ok(())
    }

    /// Charges for replaying `text`. Each replay also sets up a board, so many tiny solutions of a
    /// huge level are not free.
    pub fn spend_on_moves(&mut self, text: &str, board: &Draft, at: Place) -> Result<(), Problem> {
        let area = board.width() * board.height();
        let set_up = if moves::is_reverse(text) { area } else { area / 64 };
        self.spend(moves::expanded_length(text) + set_up, at)
    }
}
