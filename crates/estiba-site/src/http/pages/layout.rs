//! What is around every page.

use axum::Extension;
use axum::http::header::RETRY_AFTER;
use axum::response::{Html, IntoResponse, Response};
use estiba_game::Language;
use estiba_rules::msg;
use maud::{DOCTYPE, Markup, html};

use crate::http::visit::Visit;
use crate::refusal::Refusal;

/// Marks a response that is a finished page, whatever its status.
#[derive(Clone)]
pub struct Rendered;

pub fn page(visit: &Visit, title: &str, body: Markup) -> Response {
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
