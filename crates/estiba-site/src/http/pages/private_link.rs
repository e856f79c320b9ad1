//! Opening a private link. Its token is in the fragment, which a browser sends to nobody. The page
//! posts it once, and a cookie then stands for it.

use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use estiba_rules::msg;
use maud::html;
use serde::Deserialize;

use super::{layout, widgets};
use crate::error::{HttpError, HttpResult};
use crate::http::auth::Author;
use crate::http::context::Context;
use crate::http::csrf::CheckedForm;

#[derive(Deserialize)]
pub struct PastedLink {
    /// The whole link, or its token.
    link: String,
}

pub fn form(ctx: &Context, error: &HttpError) -> Response {
    let title = ctx.say(msg!("site.private-link"));
    let id = ctx.uri.path().split('/').nth(2).unwrap_or_default();
    let was_tried = ctx.uri.path().ends_with("/open");
    let body = html! {
        form.panel.narrow.stack method="post" action={ "/mine/" (id) "/open" } data-opens-link[!was_tried] {
            h1 { (title) }
            p.notice.alarm[was_tried] { (widgets::sentence(ctx, &error.message)) }
            (widgets::form_token(ctx))
            div {
                label.field { span { (ctx.say(msg!("site.paste-link"))) } input type="text" name="link" required; }
                p.hint { (ctx.say(msg!("site.lost-link"))) }
            }
            p { button.button.primary { (ctx.say(msg!("web.open"))) } }
        }
    };
    layout::with_error_status(layout::page(ctx, &title, body), error)
}

pub async fn open(
    ctx: Context,
    Path(id): Path<String>,
    CheckedForm(pasted): CheckedForm<PastedLink>,
) -> HttpResult {
    let key = pasted.link.rsplit("key=").next().unwrap_or_default().trim().to_owned();
    Ok(redirect_to_set(&ctx, &Author::checked(&ctx, id, key).await?))
}

pub fn redirect_to_set(ctx: &Context, author: &Author) -> Response {
    author.set_cookie(ctx);
    Redirect::to(&author.link()).into_response()
}

/// Shows the form again, when a visitor changes the language after a wrong token.
pub async fn show_again(ctx: Context) -> Response {
    form(&ctx, &HttpError::unauthorized(msg!("unauthorized.author")))
}
