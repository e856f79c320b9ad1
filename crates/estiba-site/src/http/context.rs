//! The context of one request: the site, the client's address, its headers, cookies and language.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri};
use cookie::{Cookie, CookieBuilder, CookieJar};
use estiba_game::Language;
use estiba_rules::Message;
use parking_lot::Mutex;

use super::cookies;
use crate::error::{HttpError, HttpResult};
use crate::rate_limits::RateLimit;
use crate::state::Site;

#[derive(Clone)]
pub struct Context {
    pub site: Arc<Site>,
    pub client: IpAddr,
    pub uri: Uri,
    pub language: Language,
    /// The cookies that came with the request, and those that the response will set.
    pub cookies: Arc<Mutex<CookieJar>>,
    headers: Arc<HeaderMap>,
    is_proxied: bool,
}

impl Context {
    pub fn new(site: Arc<Site>, request: &Parts) -> Self {
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>();
        let peer = peer.map_or(site.options.listen.ip(), |peer| peer.ip()).to_canonical();
        let mut ctx = Self {
            client: client_behind(peer, &request.headers, &site.options.trusted_proxies),
            is_proxied: site.options.trusted_proxies.contains(&peer),
            uri: request.uri.clone(),
            language: site.options.language,
            cookies: Arc::new(Mutex::new(cookies_in(&request.headers))),
            headers: Arc::new(request.headers.clone()),
            site,
        };
        let accepted = ctx.header("accept-language").unwrap_or_default().split(',');
        let chosen = ctx.parameter("lang").and_then(|code| Language::of_locale(&code));
        ctx.language = chosen
            .or_else(|| Language::of_locale(&ctx.cookie(cookies::LANGUAGE)?))
            .or_else(|| accepted.map(str::trim).find_map(Language::of_locale))
            .unwrap_or(ctx.language);
        if chosen.is_some() {
            ctx.set_cookie(cookies::language(ctx.language.code()));
        }
        ctx
    }

    pub fn say(&self, message: Message) -> String {
        self.language.say(&message)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn cookie(&self, name: &str) -> Option<String> {
        self.cookies.lock().get(name).map(|cookie| cookie.value().to_owned())
    }

    pub fn set_cookie(&self, cookie: CookieBuilder<'static>) {
        self.cookies.lock().add(cookie.http_only(true).secure(self.origin().starts_with("https:")));
    }

    pub fn bearer(&self) -> Option<String> {
        let (scheme, token) = self.header("authorization")?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
    }

    pub fn parameters(&self) -> Vec<(String, String)> {
        serde_urlencoded::from_str(self.uri.query().unwrap_or_default()).unwrap_or_default()
    }

    pub fn parameter(&self, name: &str) -> Option<String> {
        self.parameters().into_iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The query of this request, from its `?`, with one parameter changed, or dropped if empty.
    pub fn query_with(&self, name: &str, value: impl ToString) -> String {
        let mut parameters = self.parameters();
        parameters.retain(|(key, _)| key != name);
        parameters.push((name.to_owned(), value.to_string()));
        parameters.retain(|(_, value)| !value.is_empty());
        format!("?{}", serde_urlencoded::to_string(parameters).unwrap_or_default())
    }

    pub fn is_for_api(&self) -> bool {
        self.uri.path().starts_with("/api/")
    }

    /// The scheme and host that an absolute URL of this site begins with.
    pub fn origin(&self) -> String {
        if let Some(url) = &self.site.options.public_url {
            return url.clone();
        }
        let is_secure = self.is_proxied && self.header("x-forwarded-proto") == Some("https");
        let scheme = if is_secure { "https" } else { "http" };
        match self.header("host").and_then(|host| host.parse::<Authority>().ok()) {
            Some(host) => format!("{scheme}://{host}"),
            None => format!("{scheme}://{}", self.site.options.listen),
        }
    }

    pub fn charge(&self, rate: RateLimit, cost: u32) -> HttpResult<()> {
        match self.site.options.limits_rates {
            true => self.site.rate_limiter.charge(self.client, rate, cost, Instant::now()),
            false => Ok(()),
        }
    }
}

/// Of two cookies with one name the first is kept, since a browser sends the more specific first.
fn cookies_in(headers: &HeaderMap) -> CookieJar {
    let lists = headers.get_all("cookie").iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
    let sent = Vec::from_iter(lists.flat_map(Cookie::split_parse).flatten());
    let mut jar = CookieJar::new();
    sent.into_iter().rev().for_each(|cookie| jar.add_original(cookie.into_owned()));
    jar
}

/// Each proxy appends the address that it saw, so the list is believed from its end, for as long as
/// it was written by a trusted one.
fn client_behind(peer: IpAddr, headers: &HeaderMap, trusted: &[IpAddr]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
    let mut client = peer;
    while trusted.contains(&client)
        && let Some(Ok(hop)) = hops.next().map(|hop| hop.trim().parse::<IpAddr>())
    {
        client = hop.to_canonical();
    }
    client
}

impl<S: Sync> FromRequestParts<S> for Context {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, _: &S) -> HttpResult<Self> {
        request.extensions.get().cloned().ok_or_else(HttpError::internal)
    }
}
