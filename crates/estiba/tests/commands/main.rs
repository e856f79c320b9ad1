//! The commands, through the real executable.

mod authoring;
mod backups;
mod check;
mod contract;
mod convert;
mod editing;
mod frozen;
mod local_server;
mod overwriting;
mod progress;
mod publish;
mod render;
mod sealing;
mod site;
mod solve;
mod symbols;
mod verify;
mod workshop;
mod worlds;
