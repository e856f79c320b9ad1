//! One executable for all the tests, since each takes seconds to link.

mod boxes;
mod controller;
mod history;
mod messages;
mod resume;
mod resume_worlds;
mod time;
mod view;
mod worlds;
