//! The features of a position: a few small numbers, each better when it is lower.
//!
//! They are worked out for all the macro moves of a position at once, as differences from its own
//! values, so no child has to be made. `portfolio::fess::evaluator` puts them together.

mod crowding;
mod feature;
mod hotspots;
mod matching_distance;
mod packing_order;
mod path_lane;
mod prices;

pub(crate) use crowding::Crowding;
pub(crate) use feature::{Feature, FeatureOrder, Features, SCORE_BITS};
pub(crate) use hotspots::Hotspots;
pub(crate) use matching_distance::MatchingDistance;
pub(crate) use packing_order::{PackingOrder, Placement};
