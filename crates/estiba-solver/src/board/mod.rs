//! A level as bitboards of `N` words, and the moves on it.

mod bit_layout;
mod bitboard;
mod contacts;
mod distances;
mod geometry;
mod islands;
mod macro_moves;
mod problem;

pub(crate) use bit_layout::{BitDirection, BitLayout, SquareMap};
pub(crate) use bitboard::{Bit, Bitboard};
pub(crate) use distances::{Distances, FAR, Row};
pub(crate) use geometry::{BitPosition, Board};
pub(crate) use macro_moves::{MacroMove, MoveGen};
pub(crate) use problem::{Problem, is_large};
