//! The owner's review of one set. A reason that has been typed outlasts any refusal.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect};
use estiba_rules::{Message, msg};
use maud::{Markup, html};
use serde::Deserialize;

use super::parts::{self, Preview};
use super::{layout, sign_in};
use crate::http::access::{self, Insider, NoFields, Owner, Posted};
use crate::http::errands::{self, carry_out};
use crate::http::paging::Paging;
use crate::http::visit::Visit;
use crate::limits;
use crate::refusal::{Answer, Refusal};
use crate::store::copies::CopiedLevel;
use crate::store::review::{self, Decision, Grounds, Status};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Verdict {
    form_token: String,
    decision: Option<Decision>,
    revision: Option<i64>,
    reason: String,
    /// The admin token, when the verdict comes back from signing in again.
    token: Option<String>,
}

pub async fn show(visit: Visit, insider: Insider, Query(paging): Query<Paging>) -> Answer {
    page(&visit, &insider, paging.after, &Verdict::default(), html! {}).await
}

pub async fn decide(visit: Visit, Path(id): Path<String>, Form(verdict): Form<Verdict>) -> Answer {
    let form_check = access::check_form_token(&visit, &verdict.form_token);
    let signed_in = match &verdict.token {
        Some(token) => form_check.clone().and_then(|()| sign_in::begin(&visit, token)),
        None if access::is_signed_in(&visit) => Ok(()),
        None => Err(Refusal::unauthorized(msg!("unauthorized.expired"))),
    };
    if let Err(refusal) = signed_in {
        let hidden = html! {
            input type="hidden" name="decision" value=[verdict.decision.map(Decision::name)] disabled[verdict.decision.is_none()];
            input type="hidden" name="reason" value=(verdict.reason);
        };
        return Ok(sign_in::form_with(&visit, &refusal, visit.uri.path(), hidden));
    } else if verdict.token.is_some() {
        let notice = html! { p.notice role="status" { (visit.say(msg!("site.not-yet-decided"))) } };
        return page_of(&visit, id, &verdict, notice).await;
    }
    let decide = async {
        form_check?;
        let decision = verdict.decision.ok_or_else(|| Refusal::malformed("decision"))?;
        let grounds = Grounds { reason: verdict.reason.clone(), revision: verdict.revision };
        carry_out(&visit, id.clone(), decision, grounds).await
    };
    let Err(refusal) = decide.await else {
        return Ok(Redirect::to(visit.uri.path()).into_response());
    };
    let notice =
        html! { p.notice.alarm role="alert" { (parts::sentence(&visit, &refusal.message)) } };
    Ok(layout::refusing(page_of(&visit, id, &verdict, notice).await?, &refusal))
}

pub async fn new_link(
    visit: Visit,
    _: Owner,
    Path(id): Path<String>,
    _: Posted<NoFields>,
) -> Answer {
    let link = visit.origin() + &errands::issue_link(&visit, id.clone()).await?.link();
    let label = visit.say(msg!("site.new-link"));
    let body = html! {
        section.panel.narrow.stack {
            h1 { (label) }
            p { (visit.say(msg!("site.new-link-made"))) }
            (parts::copyable(&visit, &label, &link))
            p { a.button href={ "/admin/sets/" (id) } { (visit.say(msg!("site.review"))) } }
        }
    };
    Ok(layout::page(&visit, &label, body))
}

async fn page_of(visit: &Visit, id: String, typed: &Verdict, notice: Markup) -> Answer {
    let set = visit.site.store.read(move |db| review::standing(db, &id)).await?;
    page(visit, &Insider { set, author: None }, None, typed, notice).await
}

async fn page(
    visit: &Visit,
    insider: &Insider,
    after: Option<i64>,
    typed: &Verdict,
    notice: Markup,
) -> Answer {
    let preview = Preview::read(visit, insider, after).await?;
    let copies = errands::copies_in(visit, &insider.set).await?;
    let body = html! {
        p { a href="/admin" { "‹ " (visit.say(msg!("site.owner"))) } }
        (notice)
        div.with-aside {
            div.stack {
                (preview.heading(visit, insider))
                @if !copies.is_empty() { (list_of_copies(visit, &copies)) }
            }
            @if insider.set.status != Status::Withdrawn { (decisions(visit, insider, typed)) }
        }
        (preview.levels(visit, insider))
    };
    Ok(layout::page(visit, insider.set.newest.name(), body))
}

fn list_of_copies(visit: &Visit, copies: &[CopiedLevel]) -> Markup {
    let level = |number: i64| visit.say(msg!("web.level", number = number));
    html! {
        div.notice.alarm {
            b { (parts::copy_counts(visit, copies).join(", ")) }
            ul.faults.scrolling {
                @for copy in copies {
                    li {
                        (level(copy.level))
                        @if copy.is_near() { " ≈ " } @else { " = " }
                        a href={ "/sets/" (copy.of_set.id) "/levels/" (copy.of_level) } {
                            bdi { (copy.of_set.name()) } ", " (level(copy.of_level))
                        }
                        @if copy.is_near() { " (" ((copy.similarity * 100.0).floor()) "%)" }
                    }
                }
            }
        }
    }
}

fn decisions(visit: &Visit, insider: &Insider, typed: &Verdict) -> Markup {
    let set = &insider.set;
    // The set may have changed so that the reason's own form is gone.
    let holder = [typed.decision, Some(Decision::Reject), Some(Decision::Unpublish)];
    let holder = holder.into_iter().flatten().find(|&it| it != Decision::Approve && set.allows(it));
    let form = |decision: Decision, label: Message| {
        html! {
            form.stack method="post" action=(insider.page("")) {
                (parts::form_token(visit))
                input type="hidden" name="revision" value=(set.newest.revision);
                input type="hidden" name="decision" value=(decision.name());
                @if decision == Decision::Approve {
                    button.button.primary.large { (visit.say(label)) }
                } @else {
                    label.field {
                        span { (visit.say(msg!("site.reason"))) }
                        textarea.prose name="reason" rows="2" maxlength=(limits::REASON)
                            required[decision == Decision::Reject] {
                            @if holder == Some(decision) { (typed.reason) }
                        }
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
            @if holder.is_none() && !typed.reason.is_empty() { p.notes dir="auto" { (typed.reason) } }
            @if set.is_waiting() || set.status != Status::Published {
                (form(Decision::Approve, msg!("site.approve")))
            }
            @if set.allows(Decision::Reject) {
                @let label = if set.has_replacement { msg!("site.reject-replacement") } else { msg!("site.reject") };
                (form(Decision::Reject, label))
            }
            @if set.allows(Decision::Unpublish) { (form(Decision::Unpublish, msg!("site.unpublish"))) }
            form.stack method="post" action=(insider.page("/link")) {
                (parts::form_token(visit))
                label.check { input type="checkbox" required; (visit.say(msg!("site.new-link-note"))) }
                button.button { (visit.say(msg!("site.new-link"))) }
            }
        }
    }
}
