//! Part of a list.

use super::Stored;
use crate::limits;

pub struct Page<T> {
    pub items: Vec<T>,
    /// What to ask for as `after` to get the next part.
    pub next: Option<i64>,
}

/// A query asks for one row more than a page holds, to learn whether another follows.
pub(super) const PAGE_AND_ONE: i64 = limits::PAGE as i64 + 1;

impl<T> Page<T> {
    pub(super) fn of(mut items: Vec<T>, position: impl Fn(&T) -> i64) -> Self {
        let has_more = items.len() > limits::PAGE;
        items.truncate(limits::PAGE);
        Self { next: items.last().filter(|_| has_more).map(position), items }
    }

    /// Pairs each item with something that is looked up for it.
    pub fn with<U>(self, look_up: impl Fn(&T) -> Stored<U>) -> Stored<Page<(T, U)>> {
        let items = self.items.into_iter().map(|item| look_up(&item).map(|found| (item, found)));
        Ok(Page { items: items.collect::<Stored<_>>()?, next: self.next })
    }
}
