//! The owner's page for reviewing one set. A reason that was typed is shown again after any error.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect};
use estiba_rules::{Message, msg};
use maud::{Markup, html};
use serde::Deserialize;

use super::preview::Preview;
use super::{admin_sign_in, layout, widgets};
use crate::database::Paging;
use crate::database::copies::CopiedLevel;
use crate::database::review::{self, Decision, DecisionDetails, Status};
use crate::error::{HttpError, HttpResult};
use crate::http::admin_actions;
use crate::http::auth::{self, Admin, AuthorOrAdmin};
use crate::http::context::Context;
use crate::http::csrf::{self, CheckedForm, NoFields};
use crate::limits;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DecisionForm {
    form_token: String,
    decision: Option<Decision>,
    revision: Option<i64>,
    reason: String,
    /// The admin token, if the session had expired and the form comes back through the sign-in
    /// page.
    token: Option<String>,
}

pub async fn show(ctx: Context, viewer: AuthorOrAdmin, Query(paging): Query<Paging>) -> HttpResult {
    page(&ctx, &viewer, paging.after, &DecisionForm::default(), html! {}).await
}

pub async fn decide(
    ctx: Context,
    Path(id): Path<String>,
    Form(form): Form<DecisionForm>,
) -> HttpResult {
    let form_check = csrf::check_form_token(&ctx, &form.form_token);
    let signed_in = match &form.token {
        Some(token) => form_check.clone().and_then(|()| admin_sign_in::begin_session(&ctx, token)),
        None if auth::is_signed_in(&ctx) => Ok(()),
        None => Err(HttpError::unauthorized(msg!("unauthorized.expired"))),
    };
    if let Err(error) = signed_in {
        let hidden = html! {
            input type="hidden" name="decision" value=[form.decision.map(Decision::name)] disabled[form.decision.is_none()];
            input type="hidden" name="reason" value=(form.reason);
        };
        return Ok(admin_sign_in::form_with(&ctx, &error, ctx.uri.path(), hidden));
    } else if form.token.is_some() {
        let notice = html! { p.notice role="status" { (ctx.say(msg!("site.not-yet-decided"))) } };
        return page_by_id(&ctx, id, &form, notice).await;
    }
    let decide = async {
        form_check?;
        let decision = form.decision.ok_or_else(|| HttpError::malformed("decision"))?;
        let details = DecisionDetails { reason: form.reason.clone(), revision: form.revision };
        admin_actions::decide(&ctx, id.clone(), decision, details).await
    };
    let Err(error) = decide.await else {
        return Ok(Redirect::to(ctx.uri.path()).into_response());
    };
    let notice =
        html! { p.notice.alarm role="alert" { (widgets::sentence(&ctx, &error.message)) } };
    Ok(layout::with_error_status(page_by_id(&ctx, id, &form, notice).await?, &error))
}

pub async fn new_link(
    ctx: Context,
    _: Admin,
    Path(id): Path<String>,
    _: CheckedForm<NoFields>,
) -> HttpResult {
    let link = ctx.origin() + &admin_actions::issue_link(&ctx, id.clone()).await?.link();
    let label = ctx.say(msg!("site.new-link"));
    let body = html! {
        section.panel.narrow.stack {
            h1 { (label) }
            p { (ctx.say(msg!("site.new-link-made"))) }
            (widgets::copyable(&ctx, &label, &link))
            p { a.button href={ "/admin/sets/" (id) } { (ctx.say(msg!("site.review"))) } }
        }
    };
    Ok(layout::page(&ctx, &label, body))
}

async fn page_by_id(ctx: &Context, id: String, typed: &DecisionForm, notice: Markup) -> HttpResult {
    let set = ctx.site.db.read(move |db| review::set_state(db, &id)).await?;
    page(ctx, &AuthorOrAdmin { set, author: None }, None, typed, notice).await
}

async fn page(
    ctx: &Context,
    viewer: &AuthorOrAdmin,
    after: Option<i64>,
    typed: &DecisionForm,
    notice: Markup,
) -> HttpResult {
    let preview = Preview::read(ctx, viewer, after).await?;
    let copies = admin_actions::copies_in(ctx, &viewer.set).await?;
    let body = html! {
        p { a href="/admin" { "‹ " (ctx.say(msg!("site.owner"))) } }
        (notice)
        div.with-aside {
            div.stack {
                (preview.heading(ctx, viewer))
                @if !copies.is_empty() { (list_of_copies(ctx, &copies)) }
            }
            @if viewer.set.status != Status::Withdrawn { (decisions(ctx, viewer, typed)) }
        }
        (preview.levels(ctx, viewer))
    };
    Ok(layout::page(ctx, viewer.set.newest.name(), body))
}

fn list_of_copies(ctx: &Context, copies: &[CopiedLevel]) -> Markup {
    let level = |number: i64| ctx.say(msg!("web.level", number = number));
    html! {
        div.notice.alarm {
            b { (widgets::copy_counts(ctx, copies).join(", ")) }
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

fn decisions(ctx: &Context, viewer: &AuthorOrAdmin, typed: &DecisionForm) -> Markup {
    let set = &viewer.set;
    // The set may have changed so that the reason's own form is gone.
    let reason_form = [typed.decision, Some(Decision::Reject), Some(Decision::Unpublish)];
    let reason_form =
        reason_form.into_iter().flatten().find(|&it| it != Decision::Approve && set.allows(it));
    let form = |decision: Decision, label: Message| {
        html! {
            form.stack method="post" action=(viewer.path("")) {
                (widgets::form_token(ctx))
                input type="hidden" name="revision" value=(set.newest.revision);
                input type="hidden" name="decision" value=(decision.name());
                @if decision == Decision::Approve {
                    button.button.primary.large { (ctx.say(label)) }
                } @else {
                    label.field {
                        span { (ctx.say(msg!("site.reason"))) }
                        textarea.prose name="reason" rows="2" maxlength=(limits::REASON_CHARS)
                            required[decision == Decision::Reject] {
                            @if reason_form == Some(decision) { (typed.reason) }
                        }
                    }
                    button.button.danger { (ctx.say(label)) }
                }
            }
        }
    };
    html! {
        section.panel.decisions {
            h2 { (ctx.say(msg!("site.decision"))) }
            p.quiet { (ctx.say(msg!("site.all-replayed"))) }
            @if let Some(email) = &set.email {
                p { (ctx.say(msg!("site.sent-by", email = email))) }
            }
            @if reason_form.is_none() && !typed.reason.is_empty() { p.notes dir="auto" { (typed.reason) } }
            @if set.is_waiting() || set.status != Status::Published {
                (form(Decision::Approve, msg!("site.approve")))
            }
            @if set.allows(Decision::Reject) {
                @let label = if set.has_replacement { msg!("site.reject-replacement") } else { msg!("site.reject") };
                (form(Decision::Reject, label))
            }
            @if set.allows(Decision::Unpublish) { (form(Decision::Unpublish, msg!("site.unpublish"))) }
            form.stack method="post" action=(viewer.path("/link")) {
                (widgets::form_token(ctx))
                label.check { input type="checkbox" required; (ctx.say(msg!("site.new-link-note"))) }
                button.button { (ctx.say(msg!("site.new-link"))) }
            }
        }
    }
}
