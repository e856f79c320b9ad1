//! Parsers for the values of options, which several commands use.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use estiba_formats::{Counts, Spelling};
use estiba_rules::{Message, msg};

/// Says what a value should have been. clap carries it to [`crate::help::usage_error`].
#[derive(Debug)]
pub struct BadValue(pub Message);

impl Display for BadValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for BadValue {}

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
        let found = named.iter().find(|(name, _)| *name == given);
        found.map(|&(_, value)| value).ok_or("no such value")
    })
}

pub fn seconds(text: &str) -> Result<Duration, BadValue> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or(BadValue(msg!("usage.expected-seconds")))
}

pub fn in_range<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, BadValue> + Clone
where
    T: Clone + Display + FromStr + PartialOrd,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or(BadValue(msg!("usage.expected-range", min = range.start(), max = range.end())))
    }
}
