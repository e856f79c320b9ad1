//! One executable for all the tests, since each takes seconds to link.

mod boxes;
mod controller;
mod history;
mod keeping;
mod keeping_worlds;
mod messages;
mod time;
mod view;
mod worlds;
