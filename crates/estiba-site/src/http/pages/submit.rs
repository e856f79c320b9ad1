//! The page on which a set is submitted.

use axum::response::Response;
use estiba_rules::msg;
use maud::html;

use super::private_link;
use super::submission_form::SubmissionForm;
use crate::error::HttpResult;
use crate::http::context::Context;
use crate::http::upload::Upload;
use crate::http::{author_actions, csrf};
use crate::limits;

pub async fn show(ctx: Context) -> Response {
    page(&ctx, &SubmissionForm::default())
}

pub async fn post(ctx: Context, upload: Upload) -> HttpResult {
    let submit = async {
        csrf::check_form_token(&ctx, &upload.form_token)?;
        author_actions::submit(&ctx, &upload).await
    };
    match submit.await {
        Ok(receipt) => Ok(private_link::redirect_to_set(&ctx, &receipt.author)),
        Err(error) => Ok(page(&ctx, &SubmissionForm::refused(&ctx, upload, error).await)),
    }
}

fn page(ctx: &Context, form: &SubmissionForm) -> Response {
    let title = ctx.say(msg!("site.submit"));
    let (size, levels) = (limits::BODY_BYTES >> 20, limits::LEVELS);
    let review =
        if ctx.site.options.is_open { msg!("site.step-open") } else { msg!("site.step-review") };
    let body = html! {
        h1 { (title) }
        (form.error_notice(ctx))
        div.with-aside {
            section.panel { (form.markup(ctx, "/submit", msg!("site.send"))) }
            aside {
                h2 { (ctx.say(msg!("site.steps"))) }
                ol.steps {
                    li { (ctx.say(msg!("site.step-replay"))) }
                    li { (ctx.say(msg!("site.step-link"))) }
                    li { (ctx.say(review)) }
                }
                p.quiet { (ctx.say(msg!("site.limits", size = size, levels = levels))) }
                p { a href="/editor#edit" { (ctx.say(msg!("site.make-one"))) } }
            }
        }
    };
    form.page(ctx, &title, body)
}
