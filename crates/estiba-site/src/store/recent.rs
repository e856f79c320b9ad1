//! The pages of the catalogue that were last asked for.
//!
//! Each commit empties SQLite's own cache in every reader, so under a stream of scores even the
//! front page would be read from the file each time.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;

use super::Page;
use super::catalogue::Listing;

const KEPT: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// The words, whether worlds are wanted, and where the page begins.
pub type Search = (String, Option<bool>, Option<i64>);
pub type Found = Arc<Page<Listing>>;

/// How often the sets have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edition(u64);

pub struct Recent(Mutex<(LruCache<Search, Found>, Edition)>);

impl Recent {
    pub fn new() -> Self {
        Self(Mutex::new((LruCache::new(KEPT), Edition(0))))
    }

    /// Without the page, gives the edition that a read which begins now will at least see.
    pub fn get(&self, search: &Search) -> Result<Found, Edition> {
        let (pages, edition) = &mut *self.lock();
        pages.get(search).cloned().ok_or(*edition)
    }

    pub fn keep(&self, search: Search, found: Found, read_in: Edition) {
        let (pages, edition) = &mut *self.lock();
        if *edition == read_in {
            pages.put(search, found);
        }
    }

    pub fn forget(&self) {
        let (pages, edition) = &mut *self.lock();
        pages.clear();
        edition.0 += 1;
    }

    fn lock(&self) -> MutexGuard<'_, (LruCache<Search, Found>, Edition)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
