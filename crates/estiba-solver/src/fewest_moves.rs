//! Chooses the searches for the fewest moves.

use estiba_rules::boxes::{Level, Metric, Position};

use crate::Limits;
use crate::head_start::HeadStart;
use crate::optimal::TableSearch;
use crate::search::{Sliced, Splittable};
use crate::widths::a_star;

/// The work that A* gets before a table is made, in which it finds a short solution.
const LEAST_BEFORE_TABLE: u64 = 20_000;

pub(crate) fn fewest_moves(level: &Level, from: &Position, limits: Limits) -> Box<dyn Splittable> {
    let a_star = |limits| a_star(level, from, (Metric::Moves, u32::MAX), limits);
    let [first, second] = HeadStart::shares(limits);
    let Some(table) = TableSearch::new(level, from, second) else {
        return a_star(limits);
    };
    let work = LEAST_BEFORE_TABLE.max(table.positions / 8);
    Box::new(HeadStart::new(a_star(first), work, Box::new(Sliced::new(table))))
}
