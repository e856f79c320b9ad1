//! The form by which a set is submitted or replaced.

use std::sync::Arc;

use axum::response::Response;
use estiba_rules::{Message, msg};
use maud::{Markup, html};

use super::{layout, widgets};
use crate::error::HttpError;
use crate::http::context::Context;
use crate::http::upload::{RETRY_FIELD, Upload};
use crate::submission::Submission;
use crate::{limits, tokens};

/// What was entered, and why it was refused. A browser will not fill a file field in again, so the
/// files come back as text, where they can also be mended.
#[derive(Default)]
pub struct SubmissionForm {
    fields: Arc<Submission>,
    texts: [String; 2],
    retry_key: Option<String>,
    error: Option<HttpError>,
}

impl SubmissionForm {
    /// The title and the author stay empty, or they would override those of the new file.
    pub fn of_replacement(shows_email: bool) -> Self {
        let fields = Arc::new(Submission { shows_email, ..Submission::default() });
        Self { fields, ..Self::default() }
    }

    pub async fn refused(ctx: &Context, upload: Upload, error: HttpError) -> Self {
        let (fields, files) = (Arc::clone(&upload.submission), upload.submission);
        let as_sent =
            |_| [&fields.levels, &fields.solutions].map(|it| String::from_utf8_lossy(it).into());
        let texts =
            ctx.site.render_pool.run(move || Ok(files.texts())).await.unwrap_or_else(as_sent);
        let retry_key = Some(upload.retry_key).filter(|key| !key.is_empty());
        Self { fields, texts, retry_key, error: Some(error) }
    }

    /// The page that holds the form, with the status of the error if there was one.
    pub fn page(&self, ctx: &Context, title: &str, body: Markup) -> Response {
        let page = layout::page(ctx, title, body);
        match &self.error {
            Some(error) => layout::with_error_status(page, error),
            None => page,
        }
    }

    pub fn error_notice(&self, ctx: &Context) -> Markup {
        html! {
            @if let Some(HttpError { message, problems, .. }) = &self.error {
                div.notice.alarm role="alert" {
                    @if problems.first().is_some_and(|it| it.problem.message == *message) {
                        b { (ctx.say(msg!("site.not-accepted"))) }
                    } @else {
                        b { (widgets::sentence(ctx, message)) }
                    }
                    (widgets::problem_list(ctx, problems))
                }
            }
        }
    }

    pub fn markup(&self, ctx: &Context, action: &str, send: Message) -> Markup {
        let Submission { file_name, title, author, email, shows_email, .. } = &*self.fields;
        let limit = limits::BODY_BYTES >> 20;
        let line = |name: &str, kind: &str, label, value: &str| {
            html! {
                label.field {
                    span { (ctx.say(label)) }
                    input type=(kind) name=(name) value=(value) maxlength=(limits::LINE_CHARS);
                }
            }
        };
        html! {
            form.stack method="post" action=(action) enctype="multipart/form-data"
                data-most-bytes=(limits::BODY_BYTES)
                data-too-large=(widgets::sentence(ctx, &msg!("limit.body", limit = limit))) {
                (widgets::form_token(ctx))
                input type="hidden" name=(RETRY_FIELD)
                    value=(self.retry_key.clone().unwrap_or_else(tokens::random_token));
                input type="hidden" name="file_name" value=(file_name);
                (file(ctx, "levels", msg!("site.levels-file"),
                    msg!("site.levels-note"), &self.texts[0]))
                (file(ctx, "solutions", msg!("site.solutions-file"),
                    msg!("site.solutions-note"), &self.texts[1]))
                div {
                    div.pair {
                        (line("title", "text", msg!("heading.title"), title))
                        (line("author", "text", msg!("heading.author"), author))
                    }
                    p.hint { (ctx.say(msg!("site.credits-note"))) }
                }
                div {
                    (line("email", "email", msg!("site.email"), email))
                    p.hint { (ctx.say(msg!("site.email-note"))) }
                }
                label.check {
                    input type="checkbox" name="show_email" checked[*shows_email];
                    (ctx.say(msg!("site.show-email")))
                }
                p { button.button.primary.large { (ctx.say(send)) } }
            }
        }
    }
}

fn file(ctx: &Context, name: &str, label: Message, note: Message, text: &str) -> Markup {
    let label = ctx.say(label);
    let paste = ctx.say(if text.is_empty() { msg!("site.paste") } else { msg!("site.mend") });
    html! {
        div {
            label.field { span { (label) } input type="file" name=(name); }
            p.hint { (ctx.say(note)) }
            details open[!text.is_empty()] {
                summary { (paste) }
                // A browser drops the first line break, which would shift every line's number.
                textarea name={ (name) "_text" } rows="9" spellcheck="false" wrap="off"
                    aria-label={ (paste) ": " (label) } { "\n" (text) }
            }
        }
    }
}
