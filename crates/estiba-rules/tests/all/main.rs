//! One executable for all the tests, since each takes seconds to link.

mod properties;
mod rules;
