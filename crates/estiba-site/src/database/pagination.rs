//! Pagination: a query returns one page of a long list.

use serde::Deserialize;

use super::DbResult;
use crate::limits;

/// The query string that says where a page of a list begins.
#[derive(Deserialize)]
pub struct Paging {
    pub after: Option<i64>,
}

pub struct Paged<T> {
    pub items: Vec<T>,
    /// What to ask for as `after` to get the next part.
    pub next: Option<i64>,
}

/// A query asks for one row more than a page holds, to learn whether another follows.
pub(super) const PAGE_AND_ONE: i64 = limits::PAGE_ITEMS as i64 + 1;

impl<T> Paged<T> {
    pub(super) fn of(mut items: Vec<T>, position: impl Fn(&T) -> i64) -> Self {
        let has_more = items.len() > limits::PAGE_ITEMS;
        items.truncate(limits::PAGE_ITEMS);
        Self { next: items.last().filter(|_| has_more).map(position), items }
    }

    /// Pairs each item with something that is looked up for it.
    pub fn with<U>(self, look_up: impl Fn(&T) -> DbResult<U>) -> DbResult<Paged<(T, U)>> {
        let items = self.items.into_iter().map(|item| look_up(&item).map(|found| (item, found)));
        Ok(Paged { items: items.collect::<DbResult<_>>()?, next: self.next })
    }
}
