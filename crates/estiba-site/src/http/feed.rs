//! The Atom feed of new sets.

use axum::response::IntoResponse;
use estiba_rules::msg;
use maud::{PreEscaped, html};

use super::context::Context;
use crate::database::catalogue;
use crate::error::HttpResult;

pub const PATH: &str = "/feed.atom";
pub const CONTENT_TYPE: &str = "application/atom+xml";

pub async fn show(ctx: Context) -> HttpResult {
    let sets = ctx.site.db.read(|db| Ok(catalogue::latest(db)?)).await?;
    let (origin, name) = (ctx.origin(), &ctx.site.options.name);
    let feed = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"))
        feed xmlns="http://www.w3.org/2005/Atom" {
            id { (origin) "/" }
            title { (name) }
            subtitle { (ctx.say(msg!("site.feed"))) }
            author { name { (name) } }
            updated { (sets.first().map_or("1970-01-01T00:00:00Z", |(_, time)| time)) }
            link rel="self" href={ (origin) (PATH) } {}
            link href={ (origin) "/" } {}
            @for (set, time) in &sets {
                entry {
                    id { (origin) "/sets/" (set.id) }
                    title { (set.name()) }
                    @if let Some(author) = &set.author { author { name { (author) } } }
                    updated { (time) }
                    link href={ (origin) "/sets/" (set.id) } {}
                    summary { (ctx.say(set.description())) }
                }
            }
        }
    };
    // XML does not allow these two characters, even escaped.
    let text = feed.0.replace(['\u{fffe}', '\u{ffff}'], "");
    Ok(([("content-type", CONTENT_TYPE)], text).into_response())
}
