//! What is around every page.

use axum::Extension;
use axum::http::header::RETRY_AFTER;
use axum::response::{Html, IntoResponse, Response};
use estiba_game::Language;
use estiba_rules::{Message, msg};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::http::visit::Visit;
use crate::http::{feed, pictures};
use crate::refusal::Refusal;
use crate::store::catalogue::Listing;

/// Marks a response that is a finished page, whatever its status.
#[derive(Clone)]
pub struct Rendered;

pub fn page(visit: &Visit, title: &str, body: Markup) -> Response {
    page_with_head(visit, title, html! {}, body)
}

/// A public page, with what a link to it shows: a sentence, and a level of a set.
pub fn page_about(
    visit: &Visit,
    title: &str,
    about: Message,
    level: Option<(&Listing, i64)>,
    body: Markup,
) -> Response {
    let picture = level.map(|(set, number)| pictures::full_address(visit, set, number));
    let name = if title.is_empty() { &visit.site.options.name } else { title };
    let tags = estiba_publish::link_preview(name, Some(&visit.say(about)), picture.as_deref());
    page_with_head(visit, title, PreEscaped(tags), body)
}

fn page_with_head(visit: &Visit, title: &str, head: Markup, body: Markup) -> Response {
    let (name, assets) = (&visit.site.options.name, &visit.site.assets);
    let link = |path: &str, label| {
        let current = (visit.uri.path() == path).then_some("page");
        html! { a href=(path) aria-current=[current] { (visit.say(label)) } }
    };
    let page = html! {
        (DOCTYPE)
        html lang=(visit.language.code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { @if !title.is_empty() { (title) " · " } (name) }
                (head)
                link rel="alternate" type=(feed::KIND) href=(feed::PATH) title=(visit.say(msg!("site.feed")));
                link rel="icon" href=(assets.address("icon.svg"));
                link rel="stylesheet" href=(assets.address("base.css"));
                link rel="stylesheet" href=(assets.address("pages.css"));
                script defer src=(assets.address("pages.js")) {}
            }
            body {
                header {
                    a.brand href="/" { img src=(assets.address("icon.svg")) alt=""; (name) }
                    nav {
                        (link("/", msg!("site.sets")))
                        (link("/editor#edit", msg!("site.editor")))
                        (link("/submit", msg!("site.submit")))
                    }
                }
                main { (body) }
                footer {
                    a href="/estiba.html" download { (visit.say(msg!("share.download"))) }
                    (link(feed::PATH, msg!("site.feed")))
                    (link("/admin", msg!("site.owner")))
                    @for other in Language::ALL.into_iter().filter(|it| *it != visit.language) {
                        a href=(visit.query_with("lang", other.code())) lang=(other.code()) {
                            (other.say(&msg!("site.language")))
                        }
                    }
                }
            }
        }
    };
    (Extension(Rendered), Html(page.0)).into_response()
}

/// Gives a page that tells of a refusal its status.
pub fn refusing(mut page: Response, refusal: &Refusal) -> Response {
    *page.status_mut() = refusal.status;
    page.headers_mut().extend(refusal.retry_after.map(|wait| (RETRY_AFTER, wait.as_secs().into())));
    page
}
