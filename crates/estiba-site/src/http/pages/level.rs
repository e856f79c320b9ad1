//! The page of one level, with its two leaderboards.

use axum::extract::{Path, Query};
use estiba_publish::site_api::{Leaderboard, RankedScore};
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, widgets};
use crate::database::{Paging, catalogue, scores};
use crate::error::HttpResult;
use crate::http::context::Context;
use crate::http::pictures;
use crate::score_replay::WORLD_SEED;

pub async fn show(
    ctx: Context,
    Path((id, number)): Path<(String, i64)>,
    Query(paging): Query<Paging>,
) -> HttpResult {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        let level = catalogue::level(db, &set, number)?;
        let [first, second] = Leaderboard::of_kind(set.is_world).map(|board| {
            scores::leaderboard(db, &level.id, board, paging.after).map(|page| (board, page))
        });
        Ok((set, level, [first?, second?]))
    };
    let (set, level, boards) = ctx.site.db.read(read).await?;
    let name = widgets::level_name(&ctx, &level);
    let step = |to: i64, label| {
        html! {
            @if (1..=set.levels).contains(&to) {
                a.button href={ "/sets/" (set.id) "/levels/" (to) } { (ctx.say(label)) }
            }
        }
    };
    let body = html! {
        section.showcase {
            (widgets::thumbnail(&pictures::url("pictures", &set, number)))
            div.heading {
                p { a href={ "/sets/" (set.id) } { bdi { (set.name()) } } }
                h1 dir="auto" { (name) }
                p.quiet {
                    (ctx.say(msg!("site.replayed")))
                    @if set.is_world { " " (ctx.say(msg!("site.fixed-seed", seed = WORLD_SEED))) }
                }
                p.row {
                    a.button.primary href={ "/play/" (set.id) "#level=" (number) } {
                        (ctx.say(msg!("site.play")))
                    }
                    (step(number - 1, msg!("action.previous-level")))
                    (step(number + 1, msg!("action.next-level")))
                }
            }
        }
        div.pair { @for (board, page) in &boards { (table(&ctx, *board, &page.items)) } }
        (widgets::pager(&ctx, boards[0].1.next))
    };
    let title = format!("{name} · {}", set.name());
    Ok(layout::public_page(&ctx, &title, set.description(), Some((&set, number)), body))
}

fn table(ctx: &Context, board: Leaderboard, scores: &[RankedScore]) -> Markup {
    html! {
        section.panel {
            h2 { (ctx.say(board.heading())) }
            @if scores.is_empty() {
                p.quiet { (ctx.say(msg!("site.no-score"))) }
            } @else {
                table.board {
                    @for RankedScore { rank, score } in scores {
                        tr {
                            td.rank { (rank) }
                            th scope="row" { bdi { (score.nickname) } }
                            td { (ctx.say(score.summary())) }
                        }
                    }
                }
            }
        }
    }
}
