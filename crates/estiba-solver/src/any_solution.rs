//! The search for any solution on one thread: the portfolio on the whole level, and its division into parts.

use estiba_rules::boxes::{Level, Position, Step};

use crate::division::Division;
use crate::search::{FinishedSearch, Sliced, Splittable};
use crate::widths::{MOST_FOR_PORTFOLIO, bit_level};
use crate::{Limit, Limits, Outcome, Search};

/// The work that the portfolio gets first, so that an easy level is never divided.
const HEAD_START: u64 = 100_000_000;

/// The division has one of so many parts of the limits.
const PARTS: usize = 5;

/// The portfolio has so many turns to each one of the division's, unless that has found a room.
const PORTFOLIO_TURNS: u64 = 7;
const TURN: u64 = 1_000_000;

/// With fewer boxes off goal there is nothing to divide.
const FEWEST_MISPLACED: usize = 4;

/// A level that is too large for the portfolio is only divided, if its floor has at most so many
/// squares. Choosing a part goes over all of them in one step, which must be short.
const MOST_SQUARES: usize = 1 << 16;

struct AnySolution {
    portfolio: Box<dyn Splittable>,
    division: Sliced<Division>,
    /// The work that is left of the portfolio's turn, and then of the division's.
    turns: [u64; 2],
    outcome: Outcome,
}

/// Each `number` searches in other orders.
pub(crate) fn any_solution(
    level: &Level,
    from: &Position,
    number: usize,
    limits: Limits,
) -> Box<dyn Splittable> {
    let seed = (number as u64) << 32;
    let bit_level = match bit_level(level, from, (MOST_FOR_PORTFOLIO, limits.memory)) {
        Ok(bit_level) if from.misplaced() < FEWEST_MISPLACED => {
            return bit_level.portfolio(number, limits);
        }
        Ok(bit_level) => bit_level,
        Err(Outcome::Stopped(Limit::Size))
            if from.misplaced() > 0 && level.floor().cells().count() <= MOST_SQUARES =>
        {
            return Box::new(Sliced::new(Division::new(level, from, seed, limits)));
        }
        Err(outcome) => return Box::new(FinishedSearch(outcome)),
    };
    let share = limits.share(PARTS - 1, PARTS);
    Box::new(AnySolution {
        portfolio: bit_level.portfolio(number, limits.less(share)),
        division: Sliced::new(Division::new(level, from, seed, share)),
        turns: [HEAD_START, TURN],
        outcome: Outcome::Paused,
    })
}

impl AnySolution {
    /// The one with the better position.
    fn furthest(&self) -> &dyn Search {
        let misplaced = |search: &dyn Search| search.fewest_misplaced().unwrap_or(usize::MAX);
        if misplaced(&self.division) < misplaced(&*self.portfolio) {
            &self.division
        } else {
            &*self.portfolio
        }
    }
}

impl Search for AnySolution {
    fn run(&mut self, mut work: u64) -> Outcome {
        while work > 0 && self.outcome == Outcome::Paused {
            if self.turns == [0, 0] {
                let turns = [PORTFOLIO_TURNS * TURN, TURN];
                self.turns = if self.division.search.has_room() { [TURN, 2 * TURN] } else { turns };
            }
            let turn = usize::from(self.turns[0] == 0);
            let slice = work.min(self.turns[turn]);
            (work, self.turns[turn]) = (work - slice, self.turns[turn] - slice);
            let outcome =
                if turn == 0 { self.portfolio.run(slice) } else { self.division.run(slice) };
            // Each goes on alone once the other has stopped, unless the portfolio has filled the memory.
            let is_out = |it: &Outcome| matches!(it, Outcome::Stopped(Limit::Nodes | Limit::Size));
            if !is_out(&outcome) {
                self.outcome = outcome;
            } else if is_out(&self.portfolio.run(0)) && self.division.is_over() {
                self.outcome = Outcome::Stopped(Limit::Nodes);
            } else {
                work = work.saturating_add(slice);
                self.turns[turn] = 0;
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.portfolio.nodes() + self.division.nodes()
    }

    fn fewest_misplaced(&self) -> Option<usize> {
        self.furthest().fewest_misplaced()
    }

    fn steps_to_best(&self) -> Option<Vec<Step>> {
        self.furthest().steps_to_best()
    }
}

impl Splittable for AnySolution {
    fn split_off(&mut self, parts: usize) -> Option<Box<dyn Splittable>> {
        let portfolio = self.portfolio.split_off(parts)?;
        let division = Sliced::new(self.division.search.split_off(parts));
        Some(Box::new(Self { portfolio, division, turns: self.turns, outcome: Outcome::Paused }))
    }
}
