//! The owner's lists of sets.

use axum::extract::Query;
use axum::response::Response;
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, parts};
use crate::http::access::Owner;
use crate::http::errands::Shelf;
use crate::http::visit::Visit;
use crate::refusal::Answer;
use crate::store::review::Status;

/// `shown` is `None` for the scores.
pub fn desk(visit: &Visit, shown: Option<Status>, body: Markup) -> Response {
    let title = visit.say(msg!("site.owner"));
    let current = |tab| (tab == shown).then_some("true");
    let page = html! {
        form.title-bar method="post" action="/admin/sign-out" {
            h1 { (title) }
            (parts::form_token(visit))
            button.button { (visit.say(msg!("site.sign-out"))) }
        }
        div.tabs {
            @for status in Status::ALL {
                a href={ "/admin?status=" (status.name()) } aria-current=[current(Some(status))] {
                    (visit.say(status.label()))
                }
            }
            a href="/admin/scores" aria-current=[current(None)] { (visit.say(msg!("site.scores"))) }
        }
        (body)
    };
    layout::page(visit, &title, page)
}

pub async fn queue(visit: Visit, _: Owner, Query(shelf): Query<Shelf>) -> Answer {
    let sets = shelf.read(&visit).await?;
    let body = html! {
        @if sets.items.is_empty() { p.empty { (visit.say(msg!("site.empty-list"))) } }
        ul.rows {
            @for (set, copies) in &sets.items {
                @let page = format!("/admin/sets/{}", set.newest.id);
                li {
                    @if set.newest.levels > 0 { (parts::thumbnail(&format!("{page}/thumbnails/1"))) } @else { span.thumbnail {} }
                    div {
                        h2 { a href=(page) dir="auto" { (set.newest.name()) } }
                        (parts::facts(&visit, &set.newest))
                        p {
                            (parts::badges(&visit, set))
                            @for count in parts::copy_counts(&visit, copies) {
                                " " span.badge.rejected { (count) }
                            }
                        }
                    }
                    a.button href=(page) { (visit.say(msg!("site.review"))) }
                }
            }
        }
        (parts::pager(&visit, sets.next))
    };
    Ok(desk(&visit, Some(shelf.status), body))
}
