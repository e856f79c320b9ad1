//! The page behind an author's private link.

use axum::extract::Query;
use axum::response::Response;
use estiba_rules::msg;
use maud::html;

use super::draft::Draft;
use super::parts::{self, Preview};
use super::private_link::lead_to;
use crate::http::access::{self, Author, Insider, NoFields, Posted};
use crate::http::paging::Paging;
use crate::http::upload::{self, Upload};
use crate::http::visit::Visit;
use crate::refusal::Answer;
use crate::store::review::Status;
use crate::store::{erasure, sets};

pub async fn show(
    visit: Visit,
    author: Author,
    insider: Insider,
    Query(paging): Query<Paging>,
) -> Answer {
    author.set_cookie(&visit);
    page(&visit, (&author, &insider), paging.after, None).await
}

pub async fn replace(visit: Visit, author: Author, insider: Insider, upload: Upload) -> Answer {
    let replace = async {
        access::check_form_token(&visit, &upload.form_token)?;
        upload.replace(&visit, &author).await
    };
    match replace.await {
        Ok(_) => Ok(lead_to(&visit, &author)),
        Err(refusal) => {
            let draft = Draft::refused(&visit, upload, refusal).await;
            page(&visit, (&author, &insider), None, Some(draft)).await
        }
    }
}

pub async fn cancel(visit: Visit, author: Author, _: Posted<NoFields>) -> Answer {
    upload::cancel_replacement(&visit, &author).await?;
    Ok(lead_to(&visit, &author))
}

pub async fn withdraw(visit: Visit, author: Author, _: Posted<NoFields>) -> Answer {
    upload::withdraw(&visit, &author).await?;
    Ok(lead_to(&visit, &author))
}

async fn page(
    visit: &Visit,
    (author, insider): (&Author, &Insider),
    after: Option<i64>,
    refused: Option<Draft>,
) -> Answer<Response> {
    let (set, preview) = (&insider.set, Preview::read(visit, insider, after).await?);
    let (revision, language) = (set.newest.revision, visit.language);
    let read = move |db: &_| Ok((sets::warnings(db, revision, language)?, erasure::is_due(db)?));
    let (warnings, is_erasing) = visit.site.store.read(read).await?;
    let shows_email = preview.about.contact.is_some();
    let draft = refused.unwrap_or_else(|| Draft::of_replacement(shows_email));
    let news = match set.status {
        Status::Published if set.has_replacement => msg!("site.news-replacement"),
        Status::Published if set.is_replacement_rejected => msg!("site.replacement-rejected"),
        Status::Unpublished if set.has_replacement => msg!("site.news-pending"),
        Status::Withdrawn if is_erasing => msg!("site.news-erasing"),
        Status::Published => msg!("site.news-published"),
        Status::Pending => msg!("site.news-pending"),
        Status::Rejected | Status::Unpublished => msg!("site.news-rejected"),
        Status::Withdrawn => msg!("site.news-withdrawn"),
    };
    let link = visit.say(msg!("site.private-link"));
    let body = html! {
        (draft.complaint(visit))
        (preview.heading(visit, insider))
        div.notice role="status" {
            b { (visit.say(news)) }
            @if !warnings.is_empty() {
                p { (visit.say(msg!("site.warnings"))) }
                ul.faults { @for warning in &warnings { li { (warning) } } }
            }
        }
        div.with-aside {
            section.panel {
                h2 { (visit.say(msg!("site.replace"))) }
                p.quiet { (visit.say(msg!("site.replace-note"))) }
                (draft.form(visit, &insider.page(""), msg!("site.send-replacement")))
            }
            div.stack.leading {
                section.panel data-private-link=(author.link()) {
                    h2 { (link) }
                    p.quiet { (visit.say(msg!("site.private-link-note"))) }
                    (parts::copyable(visit, &link, &(visit.origin() + &author.link())))
                }
                @if set.has_replacement {
                    form.panel method="post" action=(insider.page("/cancel")) {
                        h2 { (visit.say(msg!("site.replacement-pending"))) }
                        (parts::form_token(visit))
                        p { button.button { (visit.say(msg!("site.cancel-replacement"))) } }
                    }
                }
                @if set.status != Status::Withdrawn {
                    form.panel method="post" action=(insider.page("/withdraw")) {
                        h2 { (visit.say(msg!("site.withdraw"))) }
                        p.quiet { (visit.say(msg!("site.withdraw-note"))) }
                        (parts::form_token(visit))
                        label.check {
                            input type="checkbox" required; (visit.say(msg!("site.sure")))
                        }
                        p { button.button.danger { (visit.say(msg!("site.withdraw"))) } }
                    }
                }
            }
        }
        (preview.levels(visit, insider))
    };
    Ok(draft.page(visit, set.newest.name(), body))
}
