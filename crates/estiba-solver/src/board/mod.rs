//! A level as bitboards of `N` words, and the moves on it.

mod bit_layout;
mod bitboard;
mod contacts;
mod distances;
mod flood;
mod geometry;
mod islands;
mod macro_moves;
mod problem;
mod reach;
mod window;

pub(crate) use bit_layout::{BitDirection, BitLayout, SquareMap};
pub(crate) use bitboard::{Bit, Bitboard, is_wide};
pub(crate) use distances::{Distances, FAR, FEW_TARGETS, LANE, Lane, Row, distance_columns};
pub(crate) use geometry::{BitPosition, Board};
pub(crate) use macro_moves::{MacroMove, MoveGen};
pub(crate) use problem::{Problem, has_windows, is_large};
pub(crate) use reach::ReachUpdater;
pub(crate) use window::{Corner, WINDOW_WORDS, Window};
