//! The latest scores, for the owner to remove any of them.

use axum::extract::Query;
use axum::response::Redirect;
use estiba_rules::msg;
use maud::{Markup, html};
use serde::Deserialize;

use super::{owner, parts};
use crate::http::access::{Owner, Posted};
use crate::http::visit::Visit;
use crate::refusal::Answer;
use crate::store::Page;
use crate::store::catalogue::{self, Listing};
use crate::store::scores::{self, Score};

/// A published set that has a score's level, and the level's number there.
type Home = Option<(Listing, i64)>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    nickname: String,
    after: Option<i64>,
}

impl Filter {
    pub async fn read(&self, visit: &Visit) -> Answer<Page<(Score, Home)>> {
        let Self { nickname, after } = self.clone();
        let read = move |db: &_| {
            let scores = scores::recent(db, nickname.trim(), after)?;
            Ok(scores.with(|score| catalogue::home_of(db, &score.level))?)
        };
        visit.site.store.read(read).await
    }
}

#[derive(Deserialize)]
pub struct Removal {
    score: i64,
    #[serde(default)]
    player: bool,
}

pub async fn carry_out_removal(visit: &Visit, score: i64, with_player: bool) -> Answer<()> {
    visit.site.store.write(move |db| scores::remove(db, score, with_player)).await?;
    tracing::info!(score, with_player, "removed");
    Ok(())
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
