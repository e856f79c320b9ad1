//! The page behind an author's private link, which shows, replaces and withdraws a set.

use axum::extract::Query;
use estiba_rules::msg;
use maud::html;

use super::preview::Preview;
use super::private_link::redirect_to_set;
use super::submission_form::SubmissionForm;
use super::widgets;
use crate::database::review::Status;
use crate::database::{Paging, erasure, sets};
use crate::error::HttpResult;
use crate::http::auth::{Author, AuthorOrAdmin};
use crate::http::author_actions;
use crate::http::context::Context;
use crate::http::csrf::{self, CheckedForm, NoFields};
use crate::http::upload::Upload;

pub async fn show(
    ctx: Context,
    author: Author,
    viewer: AuthorOrAdmin,
    Query(paging): Query<Paging>,
) -> HttpResult {
    author.set_cookie(&ctx);
    page(&ctx, &author, &viewer, paging.after, None).await
}

pub async fn replace(
    ctx: Context,
    author: Author,
    viewer: AuthorOrAdmin,
    upload: Upload,
) -> HttpResult {
    let replace = async {
        csrf::check_form_token(&ctx, &upload.form_token)?;
        author_actions::replace(&ctx, &upload, &author).await
    };
    match replace.await {
        Ok(_) => Ok(redirect_to_set(&ctx, &author)),
        Err(error) => {
            let form = SubmissionForm::refused(&ctx, upload, error).await;
            page(&ctx, &author, &viewer, None, Some(form)).await
        }
    }
}

pub async fn cancel(ctx: Context, author: Author, _: CheckedForm<NoFields>) -> HttpResult {
    author_actions::cancel_replacement(&ctx, &author).await?;
    Ok(redirect_to_set(&ctx, &author))
}

pub async fn withdraw(ctx: Context, author: Author, _: CheckedForm<NoFields>) -> HttpResult {
    author_actions::withdraw(&ctx, &author).await?;
    Ok(redirect_to_set(&ctx, &author))
}

async fn page(
    ctx: &Context,
    author: &Author,
    viewer: &AuthorOrAdmin,
    after: Option<i64>,
    refused: Option<SubmissionForm>,
) -> HttpResult {
    let (set, preview) = (&viewer.set, Preview::read(ctx, viewer, after).await?);
    let (revision, language) = (set.newest.revision, ctx.language);
    let read = move |db: &_| Ok((sets::warnings(db, revision, language)?, erasure::is_due(db)?));
    let (warnings, is_erasing) = ctx.site.db.read(read).await?;
    let shows_email = preview.details.contact.is_some();
    let form = refused.unwrap_or_else(|| SubmissionForm::of_replacement(shows_email));
    let status_text = match set.status {
        Status::Published if set.has_replacement => msg!("site.news-replacement"),
        Status::Published if set.is_replacement_rejected => msg!("site.replacement-rejected"),
        Status::Unpublished if set.has_replacement => msg!("site.news-pending"),
        Status::Withdrawn if is_erasing => msg!("site.news-erasing"),
        Status::Published => msg!("site.news-published"),
        Status::Pending => msg!("site.news-pending"),
        Status::Rejected | Status::Unpublished => msg!("site.news-rejected"),
        Status::Withdrawn => msg!("site.news-withdrawn"),
    };
    let link = ctx.say(msg!("site.private-link"));
    let body = html! {
        (form.error_notice(ctx))
        (preview.heading(ctx, viewer))
        div.notice role="status" {
            b { (ctx.say(status_text)) }
            @if !warnings.is_empty() {
                p { (ctx.say(msg!("site.warnings"))) }
                ul.faults { @for warning in &warnings { li { (warning) } } }
            }
        }
        div.with-aside {
            section.panel {
                h2 { (ctx.say(msg!("site.replace"))) }
                p.quiet { (ctx.say(msg!("site.replace-note"))) }
                (form.markup(ctx, &viewer.path(""), msg!("site.send-replacement")))
            }
            div.stack.leading {
                section.panel data-private-link=(author.link()) {
                    h2 { (link) }
                    p.quiet { (ctx.say(msg!("site.private-link-note"))) }
                    (widgets::copyable(ctx, &link, &(ctx.origin() + &author.link())))
                }
                @if set.has_replacement {
                    form.panel method="post" action=(viewer.path("/cancel")) {
                        h2 { (ctx.say(msg!("site.replacement-pending"))) }
                        (widgets::form_token(ctx))
                        p { button.button { (ctx.say(msg!("site.cancel-replacement"))) } }
                    }
                }
                @if set.status != Status::Withdrawn {
                    form.panel method="post" action=(viewer.path("/withdraw")) {
                        h2 { (ctx.say(msg!("site.withdraw"))) }
                        p.quiet { (ctx.say(msg!("site.withdraw-note"))) }
                        (widgets::form_token(ctx))
                        label.check {
                            input type="checkbox" required; (ctx.say(msg!("site.sure")))
                        }
                        p { button.button.danger { (ctx.say(msg!("site.withdraw"))) } }
                    }
                }
            }
        }
        (preview.levels(ctx, viewer))
    };
    Ok(form.page(ctx, set.newest.name(), body))
}
