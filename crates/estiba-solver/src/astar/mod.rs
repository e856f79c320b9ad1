//! Search over single pushes, for a level of any size: the optimal searches, and a greedy one for
//! levels too big for the team.

mod best_first;
mod corral;
mod distances;
mod matching;
mod nodes;

pub(crate) use best_first::{Strategy, start};
