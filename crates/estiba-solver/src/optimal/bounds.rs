//! The bounds that the searches for the fewest pushes share.

use estiba_rules::boxes::{Level, Position, Solution};

use crate::Limits;
use crate::search::Stepwise;

/// What is known of the fewest pushes.
#[derive(Default)]
pub(crate) struct Bounds {
    pub lower: usize,
    pub shortest: Option<Solution>,
}

/// A search that narrows the bounds.
pub(crate) trait Bounding: Stepwise {
    fn report(&mut self, bounds: &mut Bounds);

    /// The same search for another thread, with one of so many `parts` of its nodes. `None` if it can
    /// use only one.
    fn split_off(&mut self, _parts: usize) -> Option<(Stage, Limits)> {
        None
    }
}

/// Makes a search when its first turn comes, which on a small level is never.
pub(crate) type Stage = Box<dyn FnOnce(Limits) -> Box<dyn Bounding> + Send>;

/// Starts a search that reports ever shorter solutions. Each number gives another order.
pub(crate) type SolutionSource = fn(&Level, &Position, usize, Limits) -> Box<dyn Bounding>;
