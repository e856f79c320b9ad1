//! Pictures and thumbnails of levels, drawn as PNG when they are first asked for.

use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::IntoResponse;
use estiba_publish::pictures::Skin;
use estiba_publish::site::{PICTURE_SIDE, picture};

use super::assets::cached;
use super::auth::AuthorOrAdmin;
use super::context::Context;
use super::security_headers::EMBEDDABLE;
use crate::database::catalogue::{self, SetSummary};
use crate::error::{HttpError, HttpResult};
use crate::picture_cache::PictureKey;
use crate::score_replay::WORLD_SEED;

const THUMBNAIL_SIDE: usize = 360;
const PNG: [(&str, &str); 1] = [("content-type", "image/png")];

static SKIN: LazyLock<Skin> = LazyLock::new(Skin::default);

/// `folder` is `pictures` or `thumbnails`. The revision keeps a browser from showing a replaced
/// level.
pub fn url(folder: &str, set: &SetSummary, number: i64) -> String {
    format!("/{folder}/{}-{number}.png?v={}", set.id, set.revision)
}

/// For the preview of a link, which needs an absolute URL.
pub fn absolute_url(ctx: &Context, set: &SetSummary, number: i64) -> String {
    ctx.origin() + &url("pictures", set, number)
}

pub async fn full_size(ctx: Context, Path(name): Path<String>) -> HttpResult {
    Ok((EMBEDDABLE, published(&ctx, &name, PICTURE_SIDE).await?).into_response())
}

pub async fn thumbnail(ctx: Context, Path(name): Path<String>) -> HttpResult {
    published(&ctx, &name, THUMBNAIL_SIDE).await
}

pub async fn preview(
    ctx: Context,
    viewer: AuthorOrAdmin,
    Path((_, number)): Path<(String, i64)>,
) -> HttpResult {
    let png = cached_or_drawn(&ctx, (viewer.set.newest.revision, number, THUMBNAIL_SIDE)).await?;
    Ok((PNG, png).into_response())
}

async fn published(ctx: &Context, name: &str, side: usize) -> HttpResult {
    let parts = name.strip_suffix(".png").and_then(|name| name.rsplit_once('-'));
    let parts = parts.and_then(|(id, number)| Some((id.to_owned(), number.parse().ok()?)));
    let (id, number) = parts.ok_or_else(HttpError::not_found)?;
    let revision = ctx.site.db.read(move |db| catalogue::published(db, &id)).await?.revision;
    let png = cached_or_drawn(ctx, (revision, number, side)).await?;
    Ok(cached(ctx, &revision.to_string(), "public, max-age=3600", (PNG, png)))
}

async fn cached_or_drawn(ctx: &Context, key: PictureKey) -> HttpResult<Bytes> {
    let (site, (revision, number, side)) = (&ctx.site, key);
    if let Some(png) = site.picture_cache.get(key) {
        return Ok(png);
    }
    let level = site.db.read(move |db| catalogue::stored_level(db, revision, number)).await?;
    let draw = move || picture(&level.entry()?, &SKIN, WORLD_SEED, side).map(Bytes::from);
    let png = site.render_pool.run(move || draw().ok_or_else(HttpError::internal)).await?;
    site.picture_cache.insert(key, png.clone());
    Ok(png)
}
