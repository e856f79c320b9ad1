//! The front page: the published sets, and a search of them.

use axum::extract::Query;
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, parts};
use crate::http::errands::{Kind, Search};
use crate::http::pictures;
use crate::http::visit::Visit;
use crate::limits;
use crate::refusal::Answer;
use crate::store::catalogue::Listing;

pub async fn show(visit: Visit, Query(search): Query<Search>) -> Answer {
    let sets = search.run(&visit).await?;
    let kinds = [
        (Kind::All, "all", msg!("site.kind-all")),
        (Kind::Boxes, "boxes", msg!("site.kind-boxes")),
        (Kind::World, "world", msg!("site.kind-worlds")),
    ];
    let chosen = kinds.iter().find(|(kind, ..)| *kind == search.kind).map(|(_, name, _)| *name);
    let address = |kind| serde_urlencoded::to_string([("q", &*search.q), ("kind", kind)]);
    let prompt = visit.say(msg!("site.search-prompt"));
    let body = html! {
        section.hero {
            h1 { (visit.say(msg!("site.motto"))) }
            p { (visit.say(msg!("site.introduction"))) }
            form.search role="search" action="/" {
                input type="search" name="q" value=(search.q) maxlength=(limits::LINE)
                    placeholder=(prompt) aria-label=(prompt);
                input type="hidden" name="kind" value=[chosen];
                button.button.primary { (visit.say(msg!("site.search"))) }
            }
        }
        div.tabs {
            @for (kind, name, label) in kinds {
                a href={ "/?" (address(name).unwrap_or_default()) }
                    aria-current=[(kind == search.kind).then_some("true")] { (visit.say(label)) }
            }
        }
        @if sets.items.is_empty() { p.empty { (visit.say(msg!("site.no-sets"))) } }
        ul.cards { @for set in &sets.items { (card(&visit, set)) } }
        (parts::pager(&visit, sets.next))
    };
    Ok(layout::page(&visit, search.q.trim(), body))
}

fn card(visit: &Visit, set: &Listing) -> Markup {
    html! {
        li.card {
            a href={ "/sets/" (set.id) } {
                (parts::thumbnail(&pictures::address("thumbnails", set, 1)))
                h2 dir="auto" { (set.name()) }
                @if let Some(author) = &set.author { p dir="auto" { (author) } }
                p.last {
                    (visit.say(msg!("site.level-count", count = set.levels)))
                    @if set.is_world { " " span.badge { (visit.say(msg!("site.world"))) } }
                }
            }
        }
    }
}
