//! Feature space search (FESS) over macro moves, after Shoham and Schaeffer.
//!
//! A node is filed in the cell of the best features on its path. Each cell has its own queue, and
//! the cells take turns. Within a cell, the paths with the fewest moves that no advisor named come
//! first.

mod advisors;
mod evaluator;
mod feature_space;
mod novelty;
mod packing_search;
mod sampling;
mod search;
mod settings;

pub(super) use evaluator::Objective;
pub(super) use packing_search::PackingSearch;
pub(super) use search::Fess;
pub(super) use settings::{FessSettings, ObjectiveKind};
