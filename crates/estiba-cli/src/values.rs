//! The values of options, by name.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use estiba_formats::{Counts, Spelling};

pub const COUNTS: [(&str, Counts); 2] =
    [(Counts::Before.name(), Counts::Before), (Counts::After.name(), Counts::After)];

pub const SPELLINGS: [(&str, Spelling); 3] = [
    ("none", None),
    (Counts::Before.name(), Some(Counts::Before)),
    (Counts::After.name(), Some(Counts::After)),
];

pub fn choice<T, const N: usize>(named: [(&'static str, T); N]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(named.map(|(name, _)| name)).try_map(move |given| {
        named
            .iter()
            .find(|(name, _)| *name == given)
            .map(|&(_, value)| value)
            .ok_or("no such value")
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 10 or 0.5")
}
