//! The latest scores, for the owner to remove any of them.

use axum::extract::Query;
use axum::response::Redirect;
use estiba_rules::msg;
use maud::{Markup, html};
use serde::Deserialize;

use super::{owner, parts};
use crate::http::access::{Owner, Posted};
use crate::http::errands::{Filter, Home, carry_out_removal};
use crate::http::visit::Visit;
use crate::refusal::Answer;
use crate::store::scores::Score;

#[derive(Deserialize)]
pub struct Removal {
    score: i64,
    #[serde(default)]
    player: bool,
}

pub async fn show(visit: Visit, _: Owner, Query(filter): Query<Filter>) -> Answer {
    let (scores, prompt) = (filter.read(&visit).await?, visit.say(msg!("site.nickname")));
    let body = html! {
        form.search role="search" {
            input type="search" name="nickname" value=(filter.nickname)
                placeholder=(prompt) aria-label=(prompt);
            button.button { (visit.say(msg!("site.search"))) }
        }
        @if scores.items.is_empty() { p.empty { (visit.say(msg!("site.empty-list"))) } }
        ul.rows { @for (score, home) in &scores.items { (row(&visit, score, home)) } }
        (parts::pager(&visit, scores.next))
    };
    Ok(owner::desk(&visit, None, body))
}

fn row(visit: &Visit, score: &Score, home: &Home) -> Markup {
    html! {
        li {
            div {
                h2 { bdi { (score.nickname) } }
                p.facts {
                    span { (visit.say(score.summary())) }
                    @if let Some((set, number)) = home {
                        a href={ "/sets/" (set.id) "/levels/" (number) } {
                            bdi { (set.name()) } ", "
                            (visit.say(msg!("web.level", number = number)))
                        }
                    }
                    time { (score.date) }
                }
            }
            form.row method="post" {
                (parts::form_token(visit))
                input type="hidden" name="score" value=(score.number);
                label.check {
                    input type="checkbox" name="player" value="true";
                    (visit.say(msg!("site.with-player")))
                }
                button.button.danger { (visit.say(msg!("site.remove"))) }
            }
        }
    }
}

pub async fn remove(visit: Visit, _: Owner, Posted(removal): Posted<Removal>) -> Answer<Redirect> {
    carry_out_removal(&visit, removal.score, removal.player).await?;
    Ok(Redirect::to(&format!("/admin/scores{}", visit.query_with("after", ""))))
}
