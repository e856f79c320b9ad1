//! The commands, through the real executable.

mod check;
mod contract;
mod convert;
mod progress;
mod sealing;
mod solve;
mod verify;
mod workshop;
mod worlds;
