//! The owner's signing in and out.

use axum::response::{IntoResponse, Redirect, Response};
use estiba_rules::msg;
use maud::{Markup, html};
use serde::Deserialize;

use super::{layout, widgets};
use crate::error::{HttpError, HttpResult};
use crate::http::auth::{self, Admin};
use crate::http::context::Context;
use crate::http::cookies;
use crate::http::csrf::{CheckedForm, NoFields};

#[derive(Deserialize)]
pub struct Credentials {
    token: String,
    /// The page that was asked for.
    #[serde(default)]
    next: String,
}

/// The form that is shown in place of the admin page `next`, and that leads there after signing in.
pub fn form(ctx: &Context, error: &HttpError, next: &str) -> Response {
    form_with(ctx, error, "/admin", html! { input type="hidden" name="next" value=(next); })
}

/// The `hidden` fields go to `action` with the token.
pub fn form_with(ctx: &Context, error: &HttpError, action: &str, hidden: Markup) -> Response {
    let title = ctx.say(msg!("site.owner"));
    let body = html! {
        form.panel.narrow.stack method="post" action=(action) {
            h1 { (title) }
            @if error.message.key != "unauthorized.owner" {
                p.notice.alarm role="alert" { (widgets::sentence(ctx, &error.message)) }
            }
            (widgets::form_token(ctx))
            (hidden)
            div {
                label.field {
                    span { (ctx.say(msg!("site.admin-token"))) }
                    input type="password" name="token" required autofocus
                        autocomplete="current-password";
                }
                p.hint { (ctx.say(msg!("site.admin-token-note"))) }
            }
            p { button.button.primary { (ctx.say(msg!("site.sign-in"))) } }
        }
    };
    layout::with_error_status(layout::page(ctx, &title, body), error)
}

pub fn begin_session(ctx: &Context, token: &str) -> HttpResult<()> {
    auth::check_admin_token(ctx, token.trim())?;
    ctx.set_cookie(cookies::admin_session(ctx.site.sessions.begin()));
    Ok(())
}

pub async fn post(
    ctx: Context,
    CheckedForm(Credentials { token, next }): CheckedForm<Credentials>,
) -> Response {
    let is_own = next.starts_with("/admin") && next.bytes().all(|byte| byte.is_ascii_graphic());
    let next = if is_own && next != "/admin/sign-out" { &next } else { "/admin" };
    match begin_session(&ctx, &token) {
        Ok(()) => Redirect::to(next).into_response(),
        Err(error) => form(&ctx, &error, next),
    }
}

pub async fn sign_out(ctx: Context, _: Admin, _: CheckedForm<NoFields>) -> Redirect {
    ctx.site.sessions.end(&ctx.cookie(cookies::ADMIN_SESSION).unwrap_or_default());
    ctx.set_cookie(cookies::admin_session(String::new()).removal());
    Redirect::to("/")
}
