//! The tag that a level shares with its copies, as `estiba duplicates` judges them.

use std::hash::{DefaultHasher, Hash, Hasher};

use estiba_formats::Entry;
use estiba_rules::boxes::Level;
use estiba_solver::analysis::Shape;

/// A level of a world is a copy only of the very same.
pub fn tag(entry: &Entry) -> String {
    entry.level().map_or_else(|| entry.id().to_string(), |level| tag_of_level(&level))
}

/// Tags are not promised to stay the same from one build to the next. This changes when they do.
pub fn method() -> String {
    let sample = Level::from_symbols("#######|#@$ .*#|#  ####|####").expect("the sample is valid");
    format!("{} {}", env!("CARGO_PKG_VERSION"), tag_of_level(&sample))
}

fn tag_of_level(level: &Level) -> String {
    let mut hasher = DefaultHasher::new();
    Shape::of(level).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
