//! Moves as text: LURD for Sokoban, runs for worlds, and what they do on a level.

pub(crate) mod lurd;
pub(crate) mod reading;
pub(crate) mod world_run;
