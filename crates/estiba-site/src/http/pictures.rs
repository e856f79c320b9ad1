//! Levels as PNG, drawn when they are first asked for.

use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::IntoResponse;
use estiba_publish::pictures::Skin;
use estiba_publish::site::{PICTURE_SIDE, picture};

use super::access::Insider;
use super::assets::cached;
use super::policy::EMBEDDABLE;
use super::visit::Visit;
use crate::judging::SEED;
use crate::picture_cache::Key;
use crate::refusal::{Answer, Refusal};
use crate::store::catalogue::{self, Listing};

const THUMBNAIL_SIDE: usize = 360;
const PNG: [(&str, &str); 1] = [("content-type", "image/png")];

static SKIN: LazyLock<Skin> = LazyLock::new(Skin::default);

/// `folder` is `pictures` or `thumbnails`. The revision makes a browser forget a replaced level.
pub fn address(folder: &str, set: &Listing, number: i64) -> String {
    format!("/{folder}/{}-{number}.png?v={}", set.id, set.revision)
}

/// For a link's preview, which needs a whole address.
pub fn full_address(visit: &Visit, set: &Listing, number: i64) -> String {
    visit.origin() + &address("pictures", set, number)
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
    if let Some(png) = site.pictures.get(key) {
        return Ok(png);
    }
    let level = site.store.read(move |db| catalogue::stored_level(db, revision, number)).await?;
    let draw = move || picture(&level.entry()?, &SKIN, SEED, side).map(Bytes::from);
    let png = site.renderings.run(move || draw().ok_or_else(Refusal::internal)).await?;
    site.pictures.keep(key, png.clone());
    Ok(png)
}
