//! The query string of a list that comes a page at a time.

use serde::Deserialize;

/// Where a page of a list begins.
#[derive(Clone, Copy, Deserialize)]
pub struct Paging {
    pub after: Option<i64>,
}
