//! The front page: the published sets, and a search of them.

use axum::extract::Query;
use axum::response::IntoResponse;
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, parts};
use crate::http::errands::{Kind, Search};
use crate::http::visit::Visit;
use crate::http::{pictures, policy};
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
    let is_front = search.q.is_empty() && visit.parameter("after").is_none();
    let boxes = if is_front {
        Some(visit.site.store.search((String::new(), Some(false), None)).await?)
    } else {
        None
    };
    let newest = boxes.as_ref().and_then(|page| page.items.first());
    let body = html! {
        section.hero {
            h1 { (visit.say(msg!("site.motto"))) }
            p { (visit.say(msg!("site.introduction"))) }
            @if let Some(set) = newest {
                div.sample {
                    estiba-board src={ "/embed/" (set.id) "/levels.txt?v=" (set.revision) } {}
                    a href={ "/play/" (set.id) } { (visit.say(msg!("site.play-set", title = set.name()))) }
                }
                script defer src="/estiba.js" {}
            }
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
    let level = newest.or(sets.items.first()).map(|set| (set, 1));
    let page = layout::page_about(&visit, search.q.trim(), msg!("site.introduction"), level, body);
    Ok((newest.map(|_| [(policy::POLICY, policy::of_page_with_board())]), page).into_response())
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
