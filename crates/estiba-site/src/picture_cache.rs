//! The pictures that were last asked for.

use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use lru::LruCache;

const KEPT_BYTES: usize = 16 << 20;

/// The revision, the level's number and the side.
pub type Key = (i64, i64, usize);

/// With their size in all.
pub struct PictureCache(Mutex<(LruCache<Key, Bytes>, usize)>);

impl PictureCache {
    pub fn new() -> Self {
        Self(Mutex::new((LruCache::unbounded(), 0)))
    }

    fn lock(&self) -> MutexGuard<'_, (LruCache<Key, Bytes>, usize)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Key) -> Option<Bytes> {
        self.lock().0.get(&key).cloned()
    }

    pub fn keep(&self, key: Key, png: Bytes) {
        let (kept, bytes) = &mut *self.lock();
        *bytes += png.len();
        *bytes -= kept.put(key, png).map_or(0, |old| old.len());
        while *bytes > KEPT_BYTES
            && let Some((_, oldest)) = kept.pop_lru()
        {
            *bytes -= oldest.len();
        }
    }
}
