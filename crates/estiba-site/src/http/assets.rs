//! Serving the static files, and answering 304 when a browser has a file already.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::context::Context;
use super::security_headers::EMBEDDABLE;
use crate::error::{HttpError, HttpResult};

pub async fn serve(ctx: Context) -> HttpResult {
    let path = ctx.uri.path();
    let asset = ctx.site.assets.get(path).ok_or_else(HttpError::not_found)?;
    let body = match accepts_gzip(&ctx) {
        true => ([("content-encoding", "gzip")], asset.gzipped.clone()).into_response(),
        false => asset.plain.into_response(),
    };
    let file = ([("content-type", asset.content_type)], body);
    let cache_control = match ctx.parameter("v") {
        Some(version) if version == asset.version => "public, max-age=31536000, immutable",
        _ => "public, max-age=3600",
    };
    let is_for_embeds = !path.starts_with("/assets/");
    Ok((is_for_embeds.then_some(EMBEDDABLE), cached(&ctx, &asset.version, cache_control, file))
        .into_response())
}

fn accepts_gzip(ctx: &Context) -> bool {
    ctx.header("accept-encoding").unwrap_or_default().split(',').any(|coding| {
        let (name, weight) = coding.split_once(";").unwrap_or((coding, "q=1"));
        name.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

/// Adds the cache headers, and answers 304 if the browser has this version.
pub fn cached(
    ctx: &Context,
    version: &str,
    cache_control: &str,
    file: impl IntoResponse,
) -> Response {
    let etag = format!("W/\"{version}\"");
    let headers = [("etag", &*etag), ("cache-control", cache_control), ("vary", "accept-encoding")];
    match ctx.header("if-none-match").is_some_and(|known| known.contains(&etag[2..])) {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, file).into_response(),
    }
}
