//! The default solver: searches from both ends that share their positions and their deadlocks.
//!
//! `strategies` lists them. A `runner` carries out one strategy, and a `worker` interleaves the
//! runners of one thread.

mod buckets;
mod fess;
mod focus;
mod gaps;
mod greedy;
mod runner;
mod strategies;
mod worker;

pub(crate) use worker::{PartWorker, Worker};
