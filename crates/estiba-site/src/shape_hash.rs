//! The hash that a level shares with its copies, as `estiba duplicates` defines them.

use std::hash::{DefaultHasher, Hash, Hasher};

use estiba_formats::Entry;
use estiba_rules::boxes::Level;
use estiba_solver::analysis::Shape;

/// A level of a world is hashed by its id, so only an identical level is its copy.
pub fn of_entry(entry: &Entry) -> String {
    entry.level().map_or_else(|| entry.id().to_string(), |level| of_level(&level))
}

/// The hashes may differ from one build to the next. This text changes when they do.
pub fn version() -> String {
    let sample = Level::from_symbols("#######|#@$ .*#|#  ####|####").expect("the sample is valid");
    format!("{} {}", env!("CARGO_PKG_VERSION"), of_level(&sample))
}

fn of_level(level: &Level) -> String {
    let mut hasher = DefaultHasher::new();
    Shape::of(level).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
