//! The commands, through the real executable.

mod authoring;
mod check;
mod contract;
mod convert;
mod frozen;
mod local_server;
mod progress;
mod publish;
mod render;
mod sealing;
mod site;
mod solve;
mod verify;
mod workshop;
mod worlds;
