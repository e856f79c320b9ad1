//! The fewest pushes, by closing in from both sides. A* in each direction and the search for waste
//! raise a lower bound, while the portfolio and the optimizer shorten a solution until it meets it.

use std::sync::Arc;

use estiba_rules::boxes::MoveMode;

use super::a_star::AStar;
use super::bounds::{SolutionSource, Stage};
use super::part::Part;
use super::waste_search::WasteSearch;
use crate::Limits;
use crate::bit_level::BitLevel;
use crate::board::distance_columns;
use crate::round_robin::RoundRobin;
use crate::search::Splittable;

/// The work that forward A* gets first. That is a few hundredths of a second, in which it finishes
/// most small levels.
pub(crate) const HEAD_START: u64 = 15_000_000;

pub(crate) fn fewest_pushes<const N: usize>(
    level: BitLevel<N>,
    source: SolutionSource,
    limits: Limits,
) -> RoundRobin {
    let (level, bounds) = (Arc::new(level), Arc::default());
    let part = |stages: Vec<Stage>, limits| -> Box<dyn Splittable> {
        Box::new(Part::new(stages, limits, &bounds))
    };
    let a_star = |mode| -> Stage {
        let level = Arc::clone(&level);
        Box::new(move |limits| Box::new(AStar::new(level, mode, limits)))
    };
    // The others know nothing of the rule that a level which starts solved needs a push.
    if level.misplaced() == 0 {
        return RoundRobin::new(vec![part(vec![a_star(MoveMode::Push)], limits)]);
    }
    let solutions = |order| -> Stage {
        let it = Arc::clone(&level);
        Box::new(move |limits| source(&it.level, &it.from, order, limits))
    };
    let it = Arc::clone(&level);
    let waste: Stage = Box::new(move |limits| Box::new(WasteSearch::new(&it, limits)));
    // Without the prices of a matching, one step of that would take seconds, and prove little.
    let has_prices =
        distance_columns(level.layout.bit_count, level.box_count()) == level.box_count();
    let last = if has_prices { vec![waste, solutions(1)] } else { vec![solutions(1)] };
    let share = |index| limits.share(1, 2).share(index, 3);
    let searches = vec![
        part(vec![a_star(MoveMode::Push)], limits.share(0, 2)),
        part(vec![solutions(0)], share(0)),
        part(vec![a_star(MoveMode::Pull)], share(1)),
        part(last, share(2)),
    ];
    RoundRobin::new(searches).with_first_turn(HEAD_START)
}

/// What forward A*, backward A* and the search for waste each prove with `work`. It is the maximum
/// if one calls the level unsolvable.
#[cfg(test)]
pub(crate) fn lower_bounds<const N: usize>(level: BitLevel<N>, work: u64) -> [usize; 3] {
    use super::bounds::{Bounding, Bounds};
    use crate::search::Sliced;
    use crate::{Outcome, Search};

    let (level, limits) = (Arc::new(level), Limits::default());
    let searches: [Box<dyn Bounding>; 3] = [
        Box::new(AStar::new(Arc::clone(&level), MoveMode::Push, limits)),
        Box::new(AStar::new(Arc::clone(&level), MoveMode::Pull, limits)),
        Box::new(WasteSearch::new(&level, limits)),
    ];
    searches.map(|search| {
        let (mut sliced, mut bounds) = (Sliced::new(search), Bounds::default());
        let outcome = sliced.run(work);
        sliced.search.report(&mut bounds);
        match outcome {
            Outcome::Solved { solution, .. } => solution.scores().pushes.max(bounds.lower),
            Outcome::Exhausted | Outcome::Bug => usize::MAX,
            _ => bounds.lower,
        }
    })
}
