//! The page on which a set is submitted.

use axum::response::Response;
use estiba_rules::msg;
use maud::html;

use super::draft::Draft;
use super::private_link;
use crate::http::access;
use crate::http::upload::Upload;
use crate::http::visit::Visit;
use crate::limits;
use crate::refusal::Answer;

pub async fn show(visit: Visit) -> Response {
    page(&visit, &Draft::default())
}

pub async fn take(visit: Visit, upload: Upload) -> Answer {
    let submit = async {
        access::check_form_token(&visit, &upload.form_token)?;
        upload.submit(&visit).await
    };
    match submit.await {
        Ok(receipt) => Ok(private_link::lead_to(&visit, &receipt.author)),
        Err(refusal) => Ok(page(&visit, &Draft::refused(&visit, upload, refusal).await)),
    }
}

fn page(visit: &Visit, draft: &Draft) -> Response {
    let title = visit.say(msg!("site.submit"));
    let (size, levels) = (limits::BODY_BYTES >> 20, limits::LEVELS);
    let review =
        if visit.site.options.is_open { msg!("site.step-open") } else { msg!("site.step-review") };
    let body = html! {
        h1 { (title) }
        (draft.complaint(visit))
        div.with-aside {
            section.panel { (draft.form(visit, "/submit", msg!("site.send"))) }
            aside {
                h2 { (visit.say(msg!("site.steps"))) }
                ol.steps {
                    li { (visit.say(msg!("site.step-replay"))) }
                    li { (visit.say(msg!("site.step-link"))) }
                    li { (visit.say(review)) }
                }
                p.quiet { (visit.say(msg!("site.limits", size = size, levels = levels))) }
                p { a href="/editor#edit" { (visit.say(msg!("site.make-one"))) } }
            }
        }
    };
    draft.page(visit, &title, body)
}
