//! The dates that are stored with wins.

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// The present time in UTC, in the form that is stored.
pub fn now() -> String {
    format!("{:.0}", Timestamp::now())
}

/// The day of a stored date in the player's time zone, or nothing if there is no date.
pub fn local_day(date: Option<&str>) -> String {
    let time = date.and_then(|date| date.parse::<Timestamp>().ok());
    time.map_or_else(String::new, |time| time.to_zoned(TimeZone::system()).date().to_string())
}
