//! One executable for all the tests, since each takes seconds to link.

mod boxes;
mod history;
mod messages;
mod time;
mod view;
mod worlds;
