//! The form by which a set is submitted or replaced.

use std::sync::Arc;

use axum::response::Response;
use estiba_rules::{Message, msg};
use maud::{Markup, html};

use super::{layout, parts};
use crate::http::upload::{RETRY_FIELD, Upload};
use crate::http::visit::Visit;
use crate::refusal::Refusal;
use crate::submission::Submission;
use crate::{limits, secret};

/// What was entered, and why it was refused. A browser will not fill a file field in again, so the
/// files come back as text, where they can also be mended.
#[derive(Default)]
pub struct Draft {
    fields: Arc<Submission>,
    texts: [String; 2],
    retry_key: Option<String>,
    refusal: Option<Refusal>,
}

impl Draft {
    /// The title and the author stay empty, or they would override those of the new file.
    pub fn of_replacement(shows_email: bool) -> Self {
        Self {
            fields: Arc::new(Submission { shows_email, ..Submission::default() }),
            ..Self::default()
        }
    }

    pub async fn refused(visit: &Visit, upload: Upload, refusal: Refusal) -> Self {
        let (fields, files) = (Arc::clone(&upload.submission), upload.submission);
        let as_sent =
            |_| [&fields.levels, &fields.solutions].map(|it| String::from_utf8_lossy(it).into());
        let texts =
            visit.site.renderings.run(move || Ok(files.texts())).await.unwrap_or_else(as_sent);
        Self {
            fields,
            texts,
            retry_key: Some(upload.retry_key).filter(|key| !key.is_empty()),
            refusal: Some(refusal),
        }
    }

    /// The page that holds the form, with the status of the refusal if there was one.
    pub fn page(&self, visit: &Visit, title: &str, body: Markup) -> Response {
        let page = layout::page(visit, title, body);
        match &self.refusal {
            Some(refusal) => layout::refusing(page, refusal),
            None => page,
        }
    }

    pub fn complaint(&self, visit: &Visit) -> Markup {
        html! {
            @if let Some(Refusal { message, faults, .. }) = &self.refusal {
                div.notice.alarm role="alert" {
                    @if faults.first().is_some_and(|fault| fault.problem.message == *message) {
                        b { (visit.say(msg!("site.not-accepted"))) }
                    } @else {
                        b { (parts::sentence(visit, message)) }
                    }
                    (parts::faults(visit, faults))
                }
            }
        }
    }

    pub fn form(&self, visit: &Visit, action: &str, send: Message) -> Markup {
        let Submission { file_name, title, author, email, shows_email, .. } = &*self.fields;
        let limit = limits::BODY_BYTES >> 20;
        let line = |name: &str, kind: &str, label, value: &str| {
            html! {
                label.field {
                    span { (visit.say(label)) }
                    input type=(kind) name=(name) value=(value) maxlength=(limits::LINE);
                }
            }
        };
        html! {
            form.stack method="post" action=(action) enctype="multipart/form-data"
                data-most-bytes=(limits::BODY_BYTES)
                data-too-large=(parts::sentence(visit, &msg!("limit.body", limit = limit))) {
                (parts::form_token(visit))
                input type="hidden" name=(RETRY_FIELD)
                    value=(self.retry_key.clone().unwrap_or_else(secret::token));
                input type="hidden" name="file_name" value=(file_name);
                (file(visit, "levels", msg!("site.levels-file"),
                    msg!("site.levels-note"), &self.texts[0]))
                (file(visit, "solutions", msg!("site.solutions-file"),
                    msg!("site.solutions-note"), &self.texts[1]))
                div {
                    div.pair {
                        (line("title", "text", msg!("heading.title"), title))
                        (line("author", "text", msg!("heading.author"), author))
                    }
                    p.hint { (visit.say(msg!("site.credits-note"))) }
                }
                div {
                    (line("email", "email", msg!("site.email"), email))
                    p.hint { (visit.say(msg!("site.email-note"))) }
                }
                label.check {
                    input type="checkbox" name="show_email" checked[*shows_email];
                    (visit.say(msg!("site.show-email")))
                }
                p { button.button.primary.large { (visit.say(send)) } }
            }
        }
    }
}

fn file(visit: &Visit, name: &str, label: Message, note: Message, text: &str) -> Markup {
    let label = visit.say(label);
    let paste = visit.say(if text.is_empty() { msg!("site.paste") } else { msg!("site.mend") });
    html! {
        div {
            label.field { span { (label) } input type="file" name=(name); }
            p.hint { (visit.say(note)) }
            details open[!text.is_empty()] {
                summary { (paste) }
                // A browser drops the first line break, which would shift every line's number.
                textarea name={ (name) "_text" } rows="9" spellcheck="false" wrap="off"
                    aria-label={ (paste) ": " (label) } { "\n" (text) }
            }
        }
    }
}
