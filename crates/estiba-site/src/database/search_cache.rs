//! A cache of the catalogue searches that were last asked for.
//!
//! Each commit empties SQLite's own cache in every reader, so under a stream of scores even the
//! front page would be read from the file each time.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lru::LruCache;
use parking_lot::Mutex;

use super::Paged;
use super::catalogue::{Search, SetSummary};
use crate::error::HttpResult;

const CAPACITY: NonZeroUsize = NonZeroUsize::new(256).unwrap();

pub type SearchResults = Arc<Paged<SetSummary>>;

pub struct SearchCache {
    /// How often the sets have changed. It is part of each key, so that the results of a query that
    /// was running during a change are never found.
    generation: AtomicU64,
    pages: Mutex<LruCache<(Search, u64), SearchResults>>,
}

impl SearchCache {
    pub fn new() -> Self {
        Self { generation: AtomicU64::new(0), pages: Mutex::new(LruCache::new(CAPACITY)) }
    }

    pub async fn get_or_insert(
        &self,
        search: Search,
        query: impl Future<Output = HttpResult<Paged<SetSummary>>>,
    ) -> HttpResult<SearchResults> {
        let key = (search, self.generation.load(Ordering::SeqCst));
        if let Some(found) = self.pages.lock().get(&key) {
            return Ok(Arc::clone(found));
        }
        let found = Arc::new(query.await?);
        self.pages.lock().put(key, Arc::clone(&found));
        Ok(found)
    }

    pub fn clear(&self) {
        self.generation.fetch_add(1, Ordering::SeqCst);
        self.pages.lock().clear();
    }
}
