//! The front page: the published sets, and a search of them.

use axum::extract::Query;
use axum::response::IntoResponse;
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, widgets};
use crate::database::catalogue::{Search, SetKind, SetSummary};
use crate::error::HttpResult;
use crate::http::context::Context;
use crate::http::{pictures, security_headers};
use crate::limits;

pub async fn show(ctx: Context, Query(search): Query<Search>) -> HttpResult {
    let sets = ctx.site.db.search(search.clone()).await?;
    let kinds = [
        (SetKind::All, "all", msg!("site.kind-all")),
        (SetKind::Boxes, "boxes", msg!("site.kind-boxes")),
        (SetKind::World, "world", msg!("site.kind-worlds")),
    ];
    let chosen = kinds.iter().find(|(kind, ..)| *kind == search.kind).map(|(_, name, _)| *name);
    let query_for = |kind| serde_urlencoded::to_string([("q", &*search.q), ("kind", kind)]);
    let prompt = ctx.say(msg!("site.search-prompt"));
    let is_front = search.q.is_empty() && ctx.parameter("after").is_none();
    // The front page shows the newest Sokoban set, which its own list nearly always has.
    let candidates = match is_front && sets.items.iter().all(|set| set.is_world) {
        true => ctx.site.db.search(Search { kind: SetKind::Boxes, ..Search::default() }).await?,
        false => sets.clone(),
    };
    let newest = candidates.items.iter().find(|set| is_front && !set.is_world);
    let body = html! {
        section.hero {
            h1 { (ctx.say(msg!("site.motto"))) }
            p { (ctx.say(msg!("site.introduction"))) }
            @if let Some(set) = newest {
                div.sample {
                    estiba-board src={ "/embed/" (set.id) "/levels.txt?v=" (set.revision) } {}
                    a href={ "/play/" (set.id) } { (ctx.say(msg!("site.play-set", title = set.name()))) }
                }
                script defer src="/estiba.js" {}
            }
            form.search role="search" action="/" {
                input type="search" name="q" value=(search.q) maxlength=(limits::LINE_CHARS)
                    placeholder=(prompt) aria-label=(prompt);
                input type="hidden" name="kind" value=[chosen];
                button.button.primary { (ctx.say(msg!("site.search"))) }
            }
        }
        div.tabs {
            @for (kind, name, label) in kinds {
                a href={ "/?" (query_for(name).unwrap_or_default()) }
                    aria-current=[(kind == search.kind).then_some("true")] { (ctx.say(label)) }
            }
        }
        @if sets.items.is_empty() { p.empty { (ctx.say(msg!("site.no-sets"))) } }
        ul.cards { @for set in &sets.items { (card(&ctx, set)) } }
        (widgets::pager(&ctx, sets.next))
    };
    let level = newest.or(sets.items.first()).map(|set| (set, 1));
    let page = layout::public_page(&ctx, search.q.trim(), msg!("site.introduction"), level, body);
    Ok((newest.map(|_| [(security_headers::CSP, security_headers::light_player_csp())]), page)
        .into_response())
}

fn card(ctx: &Context, set: &SetSummary) -> Markup {
    html! {
        li.card {
            a href={ "/sets/" (set.id) } {
                (widgets::thumbnail(&pictures::url("thumbnails", set, 1)))
                h2 dir="auto" { (set.name()) }
                @if let Some(author) = &set.author { p dir="auto" { (author) } }
                p.last {
                    (ctx.say(msg!("site.level-count", count = set.levels)))
                    @if set.is_world { " " span.badge { (ctx.say(msg!("site.world"))) } }
                }
            }
        }
    }
}
