//! Deadlock tests on bitboards. All are sound: what they reject cannot be solved.
//!
//! A new test gets a file here and a call in `detector`, which serves the portfolio and the optimal searches. The
//! tests that players see are in `estiba_rules::boxes`.

mod bipartite;
mod corral_search;
mod corrals;
mod detector;
mod freeze;
mod frozen_board;
mod patterns;
mod pi_corral;

pub(crate) use bipartite::has_matching;
pub(crate) use detector::{DeadlockDetector, Survival, Usable};
pub(crate) use freeze::frozen_boxes;
pub(crate) use patterns::Pattern;
pub(crate) use pi_corral::boxes_to_move;
