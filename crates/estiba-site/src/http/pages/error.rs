//! The page that shows an error, or the form that asks for a missing token.

use axum::response::Response;
use estiba_rules::msg;
use maud::html;

use super::{admin_sign_in, layout, private_link, widgets};
use crate::error::HttpError;
use crate::http::context::Context;

pub fn page(ctx: &Context, error: &HttpError) -> Response {
    if matches!(error.message.key, "unauthorized.owner" | "unauthorized.wrong") {
        let asked = ctx.uri.path_and_query().map_or("", |it| it.as_str());
        return admin_sign_in::form(ctx, error, asked);
    } else if error.message.key == "unauthorized.author" {
        return private_link::form(ctx, error);
    }
    let title = ctx.say(match error.status.as_u16() {
        404 => msg!("site.nothing-here"),
        _ => msg!("site.not-done"),
    });
    let body = html! {
        section.narrow.dead-end {
            p.code { (error.status.as_u16()) }
            h1 { (title) }
            p { (widgets::sentence(ctx, &error.message)) }
            a.button.primary href="/" { (ctx.say(msg!("site.browse"))) }
        }
    };
    layout::with_error_status(layout::page(ctx, &title, body), error)
}
