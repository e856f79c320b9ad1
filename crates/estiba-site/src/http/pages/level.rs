//! A level with its two boards.

use axum::extract::{Path, Query};
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, parts};
use crate::http::paging::Paging;
use crate::http::pictures;
use crate::http::visit::Visit;
use crate::judging::SEED;
use crate::refusal::Answer;
use crate::store::catalogue;
use crate::store::scores::{self, Board, Ranked};

pub async fn show(
    visit: Visit,
    Path((id, number)): Path<(String, i64)>,
    Query(paging): Query<Paging>,
) -> Answer {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        let level = catalogue::level(db, &set, number)?;
        let [first, second] = Board::of_kind(set.is_world).map(|board| {
            scores::board(db, &level.id, board, paging.after).map(|page| (board, page))
        });
        Ok((set, level, [first?, second?]))
    };
    let (set, level, boards) = visit.site.store.read(read).await?;
    let name = parts::level_name(&visit, &level);
    let step = |to: i64, label| {
        html! {
            @if (1..=set.levels).contains(&to) {
                a.button href={ "/sets/" (set.id) "/levels/" (to) } { (visit.say(label)) }
            }
        }
    };
    let body = html! {
        section.showcase {
            (parts::thumbnail(&pictures::address("pictures", &set, number)))
            div.heading {
                p { a href={ "/sets/" (set.id) } { bdi { (set.name()) } } }
                h1 dir="auto" { (name) }
                p.quiet {
                    (visit.say(msg!("site.replayed")))
                    @if set.is_world { " " (visit.say(msg!("site.fixed-seed", seed = SEED))) }
                }
                p.row {
                    a.button.primary href={ "/play/" (set.id) "#level=" (number) } {
                        (visit.say(msg!("site.play")))
                    }
                    (step(number - 1, msg!("action.previous-level")))
                    (step(number + 1, msg!("action.next-level")))
                }
            }
        }
        div.pair { @for (board, page) in &boards { (table(&visit, *board, &page.items)) } }
        (parts::pager(&visit, boards[0].1.next))
    };
    Ok(layout::page_about(
        &visit,
        &format!("{name} · {}", set.name()),
        set.description(),
        Some((&set, number)),
        body,
    ))
}

fn table(visit: &Visit, board: Board, scores: &[Ranked]) -> Markup {
    html! {
        section.panel {
            h2 { (visit.say(board.heading())) }
            @if scores.is_empty() {
                p.quiet { (visit.say(msg!("site.no-score"))) }
            } @else {
                table.board {
                    @for Ranked { rank, score } in scores {
                        tr {
                            td.rank { (rank) }
                            th scope="row" { bdi { (score.nickname) } }
                            td { (visit.say(score.summary())) }
                        }
                    }
                }
            }
        }
    }
}
