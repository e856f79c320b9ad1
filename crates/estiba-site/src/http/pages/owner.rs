//! The owner's pages: signing in, the queue, and the review of one set.

use axum::extract::{Path, Query};
use axum::http::header::SET_COOKIE;
use axum::response::{IntoResponse, Redirect, Response};
use estiba_rules::{Message, msg};
use maud::{Markup, html};
use serde::Deserialize;

use super::layout;
use super::parts::{self, Preview};
use crate::http::access::{self, Insider, NoFields, OWNER_COOKIE, Owner, Posted};
use crate::http::errands::{Shelf, carry_out};
use crate::http::paging::Paging;
use crate::http::visit::Visit;
use crate::limits;
use crate::refusal::{Answer, Refusal};
use crate::store::copies::{self, CopiedLevel};
use crate::store::review::{Decision, Grounds, Status};

const COOKIE_SCOPE: &str = "Path=/admin; SameSite=Strict";

#[derive(Deserialize)]
pub struct Credentials {
    token: String,
}

#[derive(Deserialize)]
pub struct Verdict {
    decision: Decision,
    revision: i64,
    #[serde(default)]
    reason: String,
}

pub fn sign_in_form(visit: &Visit, refusal: &Refusal) -> Response {
    let title = visit.say(msg!("site.owner"));
    let body = html! {
        form.panel.narrow.stack method="post" action="/admin" {
            h1 { (title) }
            @if refusal.message.key == "unauthorized.wrong" {
                p.notice.alarm role="alert" { (parts::sentence(visit, &refusal.message)) }
            }
            (parts::form_token(visit))
            div {
                label.field {
                    span { (visit.say(msg!("site.admin-token"))) }
                    input type="password" name="token" required autofocus
                        autocomplete="current-password";
                }
                p.hint { (visit.say(msg!("site.admin-token-note"))) }
            }
            p { button.button.primary { (visit.say(msg!("site.sign-in"))) } }
        }
    };
    layout::refusing(layout::page(visit, &title, body), refusal)
}

pub async fn sign_in(visit: Visit, Posted(credentials): Posted<Credentials>) -> Answer {
    access::check_admin_token(&visit, credentials.token.trim())?;
    let cookie = visit.cookie_of(OWNER_COOKIE, &visit.site.sessions.begin(), COOKIE_SCOPE);
    Ok(([(SET_COOKIE, cookie)], Redirect::to("/admin")).into_response())
}

pub async fn sign_out(visit: Visit, _: Owner, _: Posted<NoFields>) -> Response {
    visit.site.sessions.end(visit.cookie(OWNER_COOKIE).unwrap_or_default());
    let cookie = visit.cookie_of(OWNER_COOKIE, "", &format!("{COOKIE_SCOPE}; Max-Age=0"));
    ([(SET_COOKIE, cookie)], Redirect::to("/")).into_response()
}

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
                    (parts::thumbnail(&format!("{page}/thumbnails/1")))
                    div {
                        h2 { a href=(page) dir="auto" { (set.newest.name()) } }
                        (parts::facts(&visit, &set.newest))
                        p {
                            (parts::badges(&visit, set))
                            @if !copies.is_empty() {
                                " " span.badge.rejected {
                                    (visit.say(msg!("site.copies", count = copies.len())))
                                }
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

pub async fn review(visit: Visit, insider: Insider, Query(paging): Query<Paging>) -> Answer {
    let (set, preview) =
        (insider.set.clone(), Preview::read(&visit, &insider, paging.after).await?);
    let copies = visit.site.store.read(move |db| Ok(copies::in_set(db, &set)?)).await?;
    let body = html! {
        p { a href="/admin" { "‹ " (visit.say(msg!("site.owner"))) } }
        div.with-aside {
            div.stack {
                (preview.heading(&visit, &insider))
                @if !copies.is_empty() { (list_of_copies(&visit, &copies)) }
            }
            @if insider.set.status != Status::Withdrawn { (decisions(&visit, &insider)) }
        }
        (preview.levels(&visit, &insider))
    };
    Ok(layout::page(&visit, insider.set.newest.name(), body))
}

fn list_of_copies(visit: &Visit, copies: &[CopiedLevel]) -> Markup {
    let level = |number: i64| visit.say(msg!("web.level", number = number));
    html! {
        div.notice.alarm {
            b { (visit.say(msg!("site.copies", count = copies.len()))) }
            ul.faults.scrolling {
                @for CopiedLevel { level: number, of_set, of_level } in copies {
                    li {
                        (level(*number)) " = "
                        a href={ "/sets/" (of_set.id) "/levels/" (of_level) } {
                            bdi { (of_set.name()) } ", " (level(*of_level))
                        }
                    }
                }
            }
        }
    }
}

fn decisions(visit: &Visit, insider: &Insider) -> Markup {
    let set = &insider.set;
    let form = |decision: Decision, name: &str, label: Message| {
        html! {
            form.stack method="post" action=(insider.page("")) {
                (parts::form_token(visit))
                input type="hidden" name="revision" value=(set.newest.revision);
                input type="hidden" name="decision" value=(name);
                @if decision == Decision::Approve {
                    button.button.primary.large { (visit.say(label)) }
                } @else {
                    label.field {
                        span { (visit.say(msg!("site.reason"))) }
                        textarea.prose name="reason" rows="2" maxlength=(limits::REASON)
                            required[decision == Decision::Reject] {}
                    }
                    button.button.danger { (visit.say(label)) }
                }
            }
        }
    };
    html! {
        section.panel.decisions {
            h2 { (visit.say(msg!("site.decision"))) }
            p.quiet { (visit.say(msg!("site.all-replayed"))) }
            @if let Some(email) = &set.email {
                p { (visit.say(msg!("site.sent-by", email = email))) }
            }
            @if set.is_waiting() || set.status != Status::Published {
                (form(Decision::Approve, "approve", msg!("site.approve")))
            }
            @if set.allows(Decision::Reject) {
                (form(Decision::Reject, "reject", msg!("site.reject")))
            }
            @if set.allows(Decision::Unpublish) {
                (form(Decision::Unpublish, "unpublish", msg!("site.unpublish")))
            }
        }
    }
}

pub async fn decide(
    visit: Visit,
    _: Owner,
    Path(id): Path<String>,
    Posted(verdict): Posted<Verdict>,
) -> Answer<Redirect> {
    let grounds = Grounds { reason: verdict.reason, revision: Some(verdict.revision) };
    let set = carry_out(&visit, id, verdict.decision, grounds).await?;
    Ok(Redirect::to(&format!("/admin/sets/{}", set.newest.id)))
}
