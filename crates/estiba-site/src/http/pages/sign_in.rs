//! The owner's signing in and out.

use axum::response::{IntoResponse, Redirect, Response};
use estiba_rules::msg;
use maud::{Markup, html};
use serde::Deserialize;

use super::{layout, parts};
use crate::http::access::{self, NoFields, Owner, Posted};
use crate::http::cookies;
use crate::http::visit::Visit;
use crate::refusal::{Answer, Refusal};

#[derive(Deserialize)]
pub struct Credentials {
    token: String,
    /// The page that was asked for.
    #[serde(default)]
    next: String,
}

/// Leads back to the page that it stands in for.
pub fn form(visit: &Visit, refusal: &Refusal) -> Response {
    let asked = visit.uri.path_and_query().map_or("", |it| it.as_str());
    form_leading_to(visit, refusal, asked)
}

fn form_leading_to(visit: &Visit, refusal: &Refusal, next: &str) -> Response {
    form_with(visit, refusal, "/admin", html! { input type="hidden" name="next" value=(next); })
}

/// `kept` are hidden fields that go to `action` with the token.
pub fn form_with(visit: &Visit, refusal: &Refusal, action: &str, kept: Markup) -> Response {
    let title = visit.say(msg!("site.owner"));
    let body = html! {
        form.panel.narrow.stack method="post" action=(action) {
            h1 { (title) }
            @if refusal.message.key != "unauthorized.owner" {
                p.notice.alarm role="alert" { (parts::sentence(visit, &refusal.message)) }
            }
            (parts::form_token(visit))
            (kept)
            div {
                label.field {
                    span { (visit.say(msg!("site.admin-token"))) }
                    input type="password" name="token" required autofocus
                        autocomplete="current-password";
                }
                p.hint { (visit.say(msg!("site.admin-token-note"))) }
            }
            p { button.button.primary { (visit.say(msg!("site.sign-in"))) } }
        }
    };
    layout::refusing(layout::page(visit, &title, body), refusal)
}

pub fn begin(visit: &Visit, token: &str) -> Answer<()> {
    access::check_admin_token(visit, token.trim())?;
    visit.set_cookie(cookies::admin_session(visit.site.sessions.begin()));
    Ok(())
}

pub async fn take(
    visit: Visit,
    Posted(Credentials { token, next }): Posted<Credentials>,
) -> Response {
    let is_own = next.starts_with("/admin") && next.bytes().all(|byte| byte.is_ascii_graphic());
    let next = if is_own && next != "/admin/sign-out" { &next } else { "/admin" };
    match begin(&visit, &token) {
        Ok(()) => Redirect::to(next).into_response(),
        Err(refusal) => form_leading_to(&visit, &refusal, next),
    }
}

pub async fn sign_out(visit: Visit, _: Owner, _: Posted<NoFields>) -> Redirect {
    visit.site.sessions.end(&visit.cookie(cookies::ADMIN_SESSION).unwrap_or_default());
    visit.set_cookie(cookies::admin_session(String::new()).removal());
    Redirect::to("/")
}
