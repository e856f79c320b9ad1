//! A cache of the catalogue searches that were last asked for.
//!
//! Each commit empties SQLite's own cache in every reader, so under a stream of scores even the
//! front page would be read from the file each time.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;

use super::Paged;
use super::catalogue::{Search, SetSummary};

const CAPACITY: NonZeroUsize = NonZeroUsize::new(256).unwrap();

pub type SearchResults = Arc<Paged<SetSummary>>;

/// How often the sets have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Generation(u64);

pub struct SearchCache(Mutex<(LruCache<Search, SearchResults>, Generation)>);

impl SearchCache {
    pub fn new() -> Self {
        Self(Mutex::new((LruCache::new(CAPACITY), Generation(0))))
    }

    /// On a miss, returns the generation to pass to `insert`, which ignores results that are stale
    /// by then.
    pub fn get(&self, search: &Search) -> Result<SearchResults, Generation> {
        let (pages, generation) = &mut *self.lock();
        pages.get(search).cloned().ok_or(*generation)
    }

    pub fn insert(&self, search: Search, found: SearchResults, read_in: Generation) {
        let (pages, generation) = &mut *self.lock();
        if *generation == read_in {
            pages.put(search, found);
        }
    }

    pub fn clear(&self) {
        let (pages, generation) = &mut *self.lock();
        pages.clear();
        generation.0 += 1;
    }

    fn lock(&self) -> MutexGuard<'_, (LruCache<Search, SearchResults>, Generation)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
