//! Sending the fixed files, and sparing a browser what it has already.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::policy::EMBEDDABLE;
use super::visit::Visit;
use crate::refusal::{Answer, Refusal};

pub async fn serve(visit: Visit) -> Answer {
    let path = visit.uri.path();
    let asset = visit.site.assets.get(path).ok_or_else(Refusal::not_found)?;
    let kind = [("content-type", asset.kind)];
    let file = match takes_gzip(&visit) {
        true => (kind, [("content-encoding", "gzip")], asset.gzipped.clone()).into_response(),
        false => (kind, asset.plain).into_response(),
    };
    let lifetime = match visit.parameter("v") {
        Some(version) if version == asset.version => "public, max-age=31536000, immutable",
        _ => "public, max-age=3600",
    };
    let is_for_embeds = !path.starts_with("/assets/");
    Ok((is_for_embeds.then_some(EMBEDDABLE), cached(&visit, &asset.version, lifetime, file))
        .into_response())
}

fn takes_gzip(visit: &Visit) -> bool {
    visit.header("accept-encoding").unwrap_or_default().split(',').any(|coding| {
        let (name, weight) = coding.split_once(";").unwrap_or((coding, "q=1"));
        name.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

/// Leaves the file out if the browser has this version of it.
pub fn cached(visit: &Visit, version: &str, lifetime: &str, file: impl IntoResponse) -> Response {
    let tag = format!("W/\"{version}\"");
    let headers = [("etag", &*tag), ("cache-control", lifetime), ("vary", "accept-encoding")];
    match visit.header("if-none-match").is_some_and(|known| known.contains(&tag[2..])) {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (headers, file).into_response(),
    }
}
