//! A cache of the level pictures that were last asked for.

use axum::body::Bytes;
use lru::LruCache;
use parking_lot::Mutex;

const MAX_BYTES: usize = 16 << 20;

/// The revision of the set, the level's number, and the picture's side in pixels.
pub type PictureKey = (i64, i64, usize);

/// The pictures, and their total size in bytes.
pub struct PictureCache(Mutex<(LruCache<PictureKey, Bytes>, usize)>);

impl PictureCache {
    pub fn new() -> Self {
        Self(Mutex::new((LruCache::unbounded(), 0)))
    }

    pub fn get(&self, key: PictureKey) -> Option<Bytes> {
        self.0.lock().0.get(&key).cloned()
    }

    pub fn insert(&self, key: PictureKey, png: Bytes) {
        let (kept, bytes) = &mut *self.0.lock();
        *bytes += png.len();
        *bytes -= kept.put(key, png).map_or(0, |old| old.len());
        while *bytes > MAX_BYTES
            && let Some((_, oldest)) = kept.pop_lru()
        {
            *bytes -= oldest.len();
        }
    }
}
