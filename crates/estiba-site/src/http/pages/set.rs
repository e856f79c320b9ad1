//! The page of a published set.

use axum::extract::{Path, Query};
use estiba_publish::Snippet;
use estiba_publish::site_api::{Leaderboard, RankedScore};
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, widgets};
use crate::database::catalogue::{self, LevelSummary, SetSummary};
use crate::database::{Paging, scores};
use crate::error::HttpResult;
use crate::http::context::Context;
use crate::http::{downloads, pictures};

pub async fn show(
    ctx: Context,
    Path(id): Path<String>,
    Query(paging): Query<Paging>,
) -> HttpResult {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        let board = Leaderboard::of_kind(set.is_world)[0];
        let levels = catalogue::levels(db, &set, paging.after)?.with(|level| {
            Ok(scores::leaderboard(db, &level.id, board, None)?.items.into_iter().next())
        })?;
        Ok((catalogue::details(db, &set)?, set, levels))
    };
    let (details, set, levels) = ctx.site.db.read(read).await?;
    let body = html! {
        section.showcase {
            (widgets::thumbnail(&pictures::url("pictures", &set, 1)))
            div.heading {
                h1 dir="auto" { (set.name()) }
                (widgets::byline(&ctx, &set))
                p {
                    a.button.primary.large href={ "/play/" (set.id) } {
                        (ctx.say(msg!("site.play")))
                    }
                }
                (widgets::notes_and_contact(&details))
            }
        }
        h2 { (ctx.say(msg!("browser.levels"))) }
        ul.cards.small { @for level in &levels.items { (level_card(&ctx, &set, level)) } }
        (widgets::pager(&ctx, levels.next))
        div.pair { (download_panel(&ctx, &set)) (embed_panel(&ctx, &set)) }
    };
    Ok(layout::public_page(&ctx, set.name(), set.description(), Some((&set, 1)), body))
}

/// A level, and the best score on it.
type LevelWithRecord = (LevelSummary, Option<RankedScore>);

fn level_card(ctx: &Context, set: &SetSummary, (level, record): &LevelWithRecord) -> Markup {
    html! {
        li.card {
            a href={ "/play/" (set.id) "#level=" (level.number) } {
                (widgets::thumbnail(&pictures::url("thumbnails", set, level.number)))
                h3 dir="auto" { (widgets::level_name(ctx, level)) }
            }
            a.record href={ "/sets/" (set.id) "/levels/" (level.number) } {
                @if let Some(RankedScore { score, .. }) = record {
                    bdi { (score.nickname) } span { (ctx.say(score.summary())) }
                } @else {
                    span { (ctx.say(msg!("site.no-score"))) }
                }
            }
        }
    }
}

fn download_panel(ctx: &Context, set: &SetSummary) -> Markup {
    let link = |format: &str, label: &str| {
        html! { a.button download href={ "/sets/" (set.id) "/download/" (format) } { (label) } }
    };
    html! {
        section.panel {
            h2 { (ctx.say(msg!("site.download"))) }
            p.quiet { (ctx.say(msg!("site.download-note"))) }
            p.row {
                @for (format, label) in downloads::formats_of(set) { (link(format, label)) }
            }
            p.quiet { (ctx.say(msg!("share.save-note"))) }
            p.row { (link("html", &ctx.say(msg!("site.offline-page")))) }
        }
    }
}

fn embed_panel(ctx: &Context, set: &SetSummary) -> Markup {
    let origin = ctx.origin();
    let address = format!("{origin}/embed/{}", set.id);
    let attributes = vec![("src".to_owned(), format!("{address}/levels.txt"))];
    let element = Snippet::Element { script: format!("{origin}/estiba.js"), attributes };
    let frame = Snippet::Frame { address, title: set.name().to_owned() };
    let snippet = |label, note, code: Snippet| {
        let label = ctx.say(label);
        html! {
            h3 { (label) } p.quiet { (ctx.say(note)) } (widgets::copyable(ctx, &label, &code.html()))
        }
    };
    html! {
        section.panel {
            h2 { (ctx.say(msg!("share.embed"))) }
            @if !set.is_world {
                (snippet(msg!("share.element"), msg!("share.element-note"), element))
            }
            (snippet(msg!("share.frame"), msg!("site.frame-note"), frame))
        }
    }
}
