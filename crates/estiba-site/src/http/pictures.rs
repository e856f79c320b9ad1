//! Levels as PNG, drawn when they are first asked for.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::IntoResponse;
use estiba_publish::pictures::Skin;
use estiba_publish::site::{PICTURE_SIDE, picture};
use lru::LruCache;

use super::access::Insider;
use super::assets::cached;
use super::policy::EMBEDDABLE;
use super::visit::Visit;
use crate::playable::SEED;
use crate::refusal::{Answer, Refusal};
use crate::store::catalogue::{self, Listing};

const THUMBNAIL_SIDE: usize = 360;
const KEPT_BYTES: usize = 16 << 20;
const PNG: [(&str, &str); 1] = [("content-type", "image/png")];

static SKIN: LazyLock<Skin> = LazyLock::new(Skin::default);

/// The revision, the level's number and the side.
type Key = (i64, i64, usize);

/// Those that were last asked for, and their size in all.
pub struct Pictures(Mutex<(LruCache<Key, Bytes>, usize)>);

impl Pictures {
    pub fn new() -> Self {
        Self(Mutex::new((LruCache::unbounded(), 0)))
    }

    fn lock(&self) -> MutexGuard<'_, (LruCache<Key, Bytes>, usize)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, key: Key, png: Bytes) {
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

/// `folder` is `pictures` or `thumbnails`. The revision makes a browser forget a replaced level.
pub fn address(folder: &str, set: &Listing, number: i64) -> String {
    format!("/{folder}/{}-{number}.png?v={}", set.id, set.revision)
}

pub async fn full_size(visit: Visit, Path(name): Path<String>) -> Answer {
    Ok((EMBEDDABLE, published(&visit, &name, PICTURE_SIDE).await?).into_response())
}

pub async fn thumbnail(visit: Visit, Path(name): Path<String>) -> Answer {
    published(&visit, &name, THUMBNAIL_SIDE).await
}

pub async fn preview(
    visit: Visit,
    insider: Insider,
    Path((_, number)): Path<(String, i64)>,
) -> Answer {
    let png = drawn(&visit, (insider.set.newest.revision, number, THUMBNAIL_SIDE)).await?;
    Ok((PNG, png).into_response())
}

async fn published(visit: &Visit, name: &str, side: usize) -> Answer {
    let parts = name.strip_suffix(".png").and_then(|name| name.rsplit_once('-'));
    let parts = parts.and_then(|(id, number)| Some((id.to_owned(), number.parse().ok()?)));
    let (id, number) = parts.ok_or_else(Refusal::not_found)?;
    let revision = visit.site.store.read(move |db| catalogue::published(db, &id)).await?.revision;
    let png = drawn(visit, (revision, number, side)).await?;
    Ok(cached(visit, &revision.to_string(), "public, max-age=3600", (PNG, png)))
}

async fn drawn(visit: &Visit, key: Key) -> Answer<Bytes> {
    let (site, (revision, number, side)) = (&visit.site, key);
    let kept = site.pictures.lock().0.get(&key).cloned();
    if let Some(png) = kept {
        return Ok(png);
    }
    let level = site.store.read(move |db| catalogue::stored_level(db, revision, number)).await?;
    let draw = move || picture(&level.entry()?, &SKIN, SEED, side).map(Bytes::from);
    let png = site.renderings.run(move || draw().ok_or_else(Refusal::internal)).await?;
    site.pictures.keep(key, png.clone());
    Ok(png)
}
