//! Opening a private link. Its token is in the fragment, which a browser sends to nobody. The page
//! posts it once, and a cookie then stands for it.

use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use estiba_rules::msg;
use maud::html;
use serde::Deserialize;

use super::{layout, parts};
use crate::http::access::{Author, Posted};
use crate::http::visit::Visit;
use crate::refusal::{Answer, Refusal};

#[derive(Deserialize)]
pub struct Pasted {
    /// The whole link, or its token.
    link: String,
}

pub fn form(visit: &Visit, refusal: &Refusal) -> Response {
    let title = visit.say(msg!("site.private-link"));
    let id = visit.uri.path().split('/').nth(2).unwrap_or_default();
    let was_tried = visit.uri.path().ends_with("/open");
    let body = html! {
        form.panel.narrow.stack method="post" action={ "/mine/" (id) "/open" } data-opens-link[!was_tried] {
            h1 { (title) }
            p.notice.alarm[was_tried] { (parts::sentence(visit, &refusal.message)) }
            (parts::form_token(visit))
            div {
                label.field { span { (visit.say(msg!("site.paste-link"))) } input type="text" name="link" required; }
                p.hint { (visit.say(msg!("site.lost-link"))) }
            }
            p { button.button.primary { (visit.say(msg!("web.open"))) } }
        }
    };
    layout::refusing(layout::page(visit, &title, body), refusal)
}

pub async fn open(visit: Visit, Path(id): Path<String>, Posted(pasted): Posted<Pasted>) -> Answer {
    let key = pasted.link.rsplit("key=").next().unwrap_or_default().trim().to_owned();
    Ok(lead_to(&visit, &Author::checked(&visit, id, key).await?))
}

pub fn lead_to(visit: &Visit, author: &Author) -> Response {
    author.set_cookie(visit);
    Redirect::to(&author.link()).into_response()
}

/// For the link to another language, on the form that has refused a token.
pub async fn again(visit: Visit) -> Response {
    form(&visit, &Refusal::unauthorized(msg!("unauthorized.author")))
}
