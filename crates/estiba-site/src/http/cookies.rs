//! The cookies of the site, each with its scope. `Context::set_cookie` adds `HttpOnly` and `Secure`.

use cookie::time::Duration;
use cookie::{Cookie, CookieBuilder, SameSite};

pub const LANGUAGE: &str = "estiba_language";
pub const FORM_TOKEN: &str = "estiba_form";
pub const ADMIN_SESSION: &str = "estiba_owner";
pub const AUTHOR_KEY: &str = "estiba_author";

pub fn language(code: &'static str) -> CookieBuilder<'static> {
    Cookie::build((LANGUAGE, code)).path("/").same_site(SameSite::Lax).max_age(Duration::days(365))
}

pub fn form_token(token: String) -> CookieBuilder<'static> {
    Cookie::build((FORM_TOKEN, token)).path("/").same_site(SameSite::Lax)
}

pub fn admin_session(token: String) -> CookieBuilder<'static> {
    Cookie::build((ADMIN_SESSION, token)).path("/admin").same_site(SameSite::Strict)
}

/// Stands for a private link on the pages under `path`, until the browser is closed.
pub fn author_key(key: String, path: String) -> CookieBuilder<'static> {
    Cookie::build((AUTHOR_KEY, key)).path(path).same_site(SameSite::Strict)
}
