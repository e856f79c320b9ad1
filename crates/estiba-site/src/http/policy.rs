//! The headers that tell a browser what a response may do. The strictest is the default.

use axum::http::header::SET_COOKIE;
use axum::http::{HeaderMap, HeaderValue};

use super::access::FORM_COOKIE;
use super::visit::{LANGUAGE_COOKIE, Visit};

pub const POLICY: &str = "content-security-policy";

const OF_PAGES: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// A page with the light player, which runs WebAssembly and fetches its levels.
pub fn of_page_with_board() -> String {
    OF_PAGES
        .replace("script-src 'self'", "connect-src 'self'; script-src 'self' 'wasm-unsafe-eval'")
}

/// The player runs WebAssembly, and its solver in a worker. Only an embed may be framed.
pub fn of_player(is_embed: bool) -> String {
    format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; \
         img-src 'self' data: blob:; connect-src 'self'; form-action 'none'; base-uri 'none'; \
         frame-ancestors {}",
        if is_embed { "*" } else { "'none'" }
    )
}

/// For the parts of an embed, which pages on any origin may load.
pub const EMBEDDABLE: [(&str, &str); 2] =
    [("access-control-allow-origin", "*"), ("cross-origin-resource-policy", "cross-origin")];

pub fn apply(visit: &Visit, headers: &mut HeaderMap) {
    const DEFAULTS: [(&str, &str); 6] = [
        (POLICY, OF_PAGES),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cache-control", "no-store"),
        ("vary", "accept-language, cookie"),
    ];
    if !headers.contains_key("access-control-allow-origin") {
        headers.insert("x-frame-options", HeaderValue::from_static("DENY"));
    }
    for (name, value) in DEFAULTS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    let language = visit.chosen_language().map(|language| {
        visit.cookie_of(LANGUAGE_COOKIE, language.code(), "Path=/; SameSite=Lax; Max-Age=31536000")
    });
    let form = visit.new_form_token.get();
    let form = form.map(|token| visit.cookie_of(FORM_COOKIE, token, "Path=/; SameSite=Lax"));
    for cookie in language.into_iter().chain(form).filter_map(|it| HeaderValue::try_from(it).ok()) {
        headers.append(SET_COOKIE, cookie);
    }
}
