//! The latest scores, for the owner to remove any of them.

use axum::extract::Query;
use axum::response::Redirect;
use estiba_publish::site_api::Score;
use estiba_rules::msg;
use maud::{Markup, html};
use serde::Deserialize;

use super::{layout, widgets};
use crate::error::HttpResult;
use crate::http::admin_actions::{LevelLocation, ScoresQuery, remove_score};
use crate::http::auth::Admin;
use crate::http::context::Context;
use crate::http::csrf::CheckedForm;

#[derive(Deserialize)]
pub struct RemovalForm {
    score: i64,
    #[serde(default)]
    player: bool,
}

pub async fn show(ctx: Context, _: Admin, Query(query): Query<ScoresQuery>) -> HttpResult {
    let (scores, prompt) = (query.read(&ctx).await?, ctx.say(msg!("site.nickname")));
    let body = html! {
        form.search role="search" {
            input type="search" name="nickname" value=(query.nickname)
                placeholder=(prompt) aria-label=(prompt);
            button.button { (ctx.say(msg!("site.search"))) }
        }
        @if scores.items.is_empty() { p.empty { (ctx.say(msg!("site.empty-list"))) } }
        ul.rows { @for (score, location) in &scores.items { (row(&ctx, score, location)) } }
        (widgets::pager(&ctx, scores.next))
    };
    Ok(layout::admin_page(&ctx, None, body))
}

fn row(ctx: &Context, score: &Score, location: &LevelLocation) -> Markup {
    html! {
        li.row {
            div {
                h2 { bdi { (score.nickname) } }
                p.facts {
                    span { (ctx.say(score.summary())) }
                    @if let Some((set, number)) = location {
                        a href={ "/sets/" (set.id) "/levels/" (number) } {
                            bdi { (set.name()) } ", "
                            (ctx.say(msg!("web.level", number = number)))
                        }
                    }
                    time { (score.date) }
                }
            }
            form.row method="post" {
                (widgets::form_token(ctx))
                input type="hidden" name="score" value=(score.number);
                label.check {
                    input type="checkbox" name="player" value="true";
                    (ctx.say(msg!("site.with-player")))
                }
                button.button.danger { (ctx.say(msg!("site.remove"))) }
            }
        }
    }
}

pub async fn remove(
    ctx: Context,
    _: Admin,
    CheckedForm(removal): CheckedForm<RemovalForm>,
) -> HttpResult<Redirect> {
    remove_score(&ctx, removal.score, removal.player).await?;
    Ok(Redirect::to(&format!("/admin/scores{}", ctx.query_with("after", ""))))
}
