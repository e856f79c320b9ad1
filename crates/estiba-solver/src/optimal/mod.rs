//! The searches that prove a solution to have the fewest pushes or moves.

mod a_star;
mod bounds;
mod fewest_pushes;
mod layers;
mod part;
mod side_distances;
mod step_queue;
mod table_search;
#[cfg(test)]
mod tests;
mod walking_bound;
mod waste_search;

pub(crate) use a_star::AStar;
pub(crate) use bounds::{Bounding, Bounds, SolutionSource, Stage};
#[cfg(test)]
pub(crate) use fewest_pushes::lower_bounds;
pub(crate) use fewest_pushes::{HEAD_START, fewest_pushes};
pub(crate) use part::Part;
pub(crate) use table_search::TableSearch;
