//! The search for any solution on one thread: the portfolio on the whole level, and its division into parts.
//! Where two searches of the portfolio nearly meet, another division tries to join them.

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
    /// While there is one, it has as many turns as the portfolio.
    joining: Option<Sliced<Division>>,
    /// The work that is left of the turn of each of those.
    turns: [u64; 3],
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
        joining: None,
        turns: [HEAD_START, TURN, 0],
        outcome: Outcome::Paused,
    })
}

impl AnySolution {
    fn deal_turns(&mut self) {
        if self.joining.is_none() && !self.division.is_over() {
            let ends = self.portfolio.take_close_ends();
            self.joining = ends.map(|ends| Sliced::new(self.division.search.between(ends)));
        }
        let (portfolio, division) =
            if self.division.search.has_room() { (1, 2) } else { (PORTFOLIO_TURNS, 1) };
        let joining = if self.joining.is_some() { portfolio } else { 0 };
        self.turns = [portfolio, division, joining].map(|turns| turns * TURN);
    }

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
            let Some(turn) = self.turns.iter().position(|&left| left > 0) else {
                self.deal_turns();
                continue;
            };
            let slice = work.min(self.turns[turn]);
            (work, self.turns[turn]) = (work - slice, self.turns[turn] - slice);
            let outcome = match (turn, &mut self.joining) {
                (2, Some(joining)) => joining.run(slice),
                (1, _) => self.division.run(slice),
                _ => self.portfolio.run(slice),
            };
            if let Some(joining) = self.joining.take_if(|it| it.is_over()) {
                self.division.search.take_back(&joining.search);
            }
            // Each goes on alone once the other has stopped, unless the portfolio has filled the memory.
            let is_out = |it: &Outcome| matches!(it, Outcome::Stopped(Limit::Nodes | Limit::Size));
            if !is_out(&outcome) {
                self.outcome = outcome;
            } else if is_out(&self.portfolio.run(0))
                && self.division.is_over()
                && self.joining.is_none()
            {
                self.outcome = Outcome::Stopped(Limit::Nodes);
            } else {
                work = work.saturating_add(slice);
                self.turns[turn] = 0;
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.portfolio.nodes()
            + self.division.nodes()
            + self.joining.as_ref().map_or(0, Search::nodes)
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
        let turns = [self.turns[0], self.turns[1], 0];
        Some(Box::new(Self { portfolio, division, joining: None, turns, outcome: Outcome::Paused }))
    }
}
