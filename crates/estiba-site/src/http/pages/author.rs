//! The page behind an author's private link.

use axum::extract::Query;
use axum::response::{IntoResponse, Redirect};
use estiba_rules::msg;
use maud::html;

use super::draft::Draft;
use super::parts::{self, Preview};
use crate::http::access::{self, Author, Insider, NoFields, Posted};
use crate::http::paging::Paging;
use crate::http::upload::{self, Receipt, Upload};
use crate::http::visit::Visit;
use crate::refusal::{Answer, Fault};
use crate::store::review::Status;

pub async fn show(visit: Visit, insider: Insider, Query(paging): Query<Paging>) -> Answer {
    page(&visit, &insider, paging.after, None, &[]).await
}

pub async fn replace(visit: Visit, author: Author, insider: Insider, upload: Upload) -> Answer {
    let replace = async {
        access::check_form_token(&visit, &upload.form_token)?;
        upload.replace(&visit, &author).await
    };
    match replace.await {
        Ok(receipt) => acknowledge(&visit, receipt).await,
        Err(refusal) => {
            page(&visit, &insider, None, Some(Draft::refused(&visit, upload, refusal).await), &[])
                .await
        }
    }
}

pub async fn withdraw(visit: Visit, author: Author, _: Posted<NoFields>) -> Answer<Redirect> {
    upload::withdraw(&visit, &author).await?;
    Ok(Redirect::to(&author.page("")))
}

/// Leads to the private link. Warnings are not stored, so with any the page is shown at once.
pub async fn acknowledge(visit: &Visit, Receipt { set, author, warnings }: Receipt) -> Answer {
    if warnings.is_empty() {
        return Ok(Redirect::to(&author.page("")).into_response());
    }
    page(visit, &Insider { set, author: Some(author) }, None, None, &warnings).await
}

async fn page(
    visit: &Visit,
    insider: &Insider,
    after: Option<i64>,
    refused: Option<Draft>,
    warnings: &[Fault],
) -> Answer {
    let (set, preview) = (&insider.set, Preview::read(visit, insider, after).await?);
    let shows_email = preview.about.contact.is_some();
    let draft = refused.unwrap_or_else(|| Draft::of_set(&set.newest, shows_email));
    let news = match set.status {
        Status::Published if set.has_replacement => msg!("site.news-replacement"),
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
                p { (visit.say(msg!("site.warnings"))) } (parts::faults(visit, warnings))
            }
        }
        div.with-aside {
            section.panel {
                h2 { (visit.say(msg!("site.replace"))) }
                p.quiet { (visit.say(msg!("site.replace-note"))) }
                (draft.form(visit, &insider.page(""), msg!("site.send-replacement")))
            }
            div.stack.leading {
                section.panel {
                    h2 { (link) }
                    p.quiet { (visit.say(msg!("site.private-link-note"))) }
                    (parts::copyable(visit, &link, &(visit.origin() + &insider.page(""))))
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
