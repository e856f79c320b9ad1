//! The Atom feed of new sets.

use axum::response::IntoResponse;
use estiba_rules::msg;
use maud::{PreEscaped, html};

use super::visit::Visit;
use crate::refusal::Answer;
use crate::store::catalogue;

pub const PATH: &str = "/feed.atom";
pub const KIND: &str = "application/atom+xml";

pub async fn show(visit: Visit) -> Answer {
    let sets = visit.site.store.read(|db| Ok(catalogue::latest(db)?)).await?;
    let (origin, name) = (visit.origin(), &visit.site.options.name);
    let feed = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"))
        feed xmlns="http://www.w3.org/2005/Atom" {
            id { (origin) "/" }
            title { (name) }
            subtitle { (visit.say(msg!("site.feed"))) }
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
                    summary { (visit.say(set.description())) }
                }
            }
        }
    };
    // XML has no way to write these two.
    let text = feed.0.replace(['\u{fffe}', '\u{ffff}'], "");
    Ok(([("content-type", KIND)], text).into_response())
}
