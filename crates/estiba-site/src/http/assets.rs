//! The files that never change while the site runs, compressed once.

use std::collections::HashMap;
use std::io::Write;

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use estiba_publish::pictures::BUILT_IN_SKINS;
use estiba_publish::{BASE_STYLES, FULL_PLAYER, LIGHT_PLAYER};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::policy::EMBEDDABLE;
use super::visit::Visit;
use crate::refusal::{Answer, Refusal};
use crate::secret::Hash;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLES: &str = "text/css; charset=utf-8";

const FILES: [(&str, &str, &str); 7] = [
    ("/estiba.js", SCRIPT, LIGHT_PLAYER),
    ("/robots.txt", "text/plain", include_str!("../../assets/robots.txt")),
    ("/assets/player.js", SCRIPT, FULL_PLAYER),
    ("/assets/pages.js", SCRIPT, include_str!("../../assets/pages.js")),
    ("/assets/base.css", STYLES, BASE_STYLES),
    ("/assets/pages.css", STYLES, include_str!("../../assets/pages.css")),
    ("/assets/icon.svg", "image/svg+xml", include_str!("../../assets/icon.svg")),
];

struct Asset {
    kind: &'static str,
    plain: &'static str,
    gzipped: Bytes,
    version: String,
}

pub struct Assets(HashMap<String, Asset>);

impl Assets {
    pub fn new() -> Self {
        let skins = BUILT_IN_SKINS
            .map(|(name, it)| (format!("/skins/{name}.json"), "application/json", it));
        let files = FILES.map(|(path, kind, text)| (path.to_owned(), kind, text));
        let asset = |(path, kind, plain): (String, _, &'static str)| {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            let gzipped = encoder.write_all(plain.as_bytes()).and_then(|()| encoder.finish());
            let gzipped = gzipped.expect("this is memory").into();
            (path, Asset { kind, plain, gzipped, version: Hash::of(plain).tag() })
        };
        Self(files.into_iter().chain(skins).map(asset).collect())
    }

    /// An address that changes with the file, so that a browser may keep it for good.
    pub fn address(&self, name: &str) -> String {
        let path = format!("/assets/{name}");
        format!("{path}?v={}", self.0.get(&path).map_or("", |asset| &asset.version))
    }
}

pub async fn serve(visit: Visit) -> Answer {
    let path = visit.uri.path();
    let asset = visit.site.assets.0.get(path).ok_or_else(Refusal::not_found)?;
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
