//! The pages that the server writes. Every value in a template is escaped.

pub mod author;
pub mod catalogue;
mod draft;
mod layout;
pub mod level;
pub mod owner;
pub mod owner_review;
pub mod owner_scores;
mod parts;
pub mod private_link;
pub mod set;
pub mod sign_in;
pub mod submit;

use axum::response::Response;
use estiba_rules::msg;
use maud::html;

pub use layout::Rendered;

use super::visit::Visit;
use crate::refusal::Refusal;

pub fn refused(visit: &Visit, refusal: &Refusal) -> Response {
    if matches!(refusal.message.key, "unauthorized.owner" | "unauthorized.wrong") {
        return sign_in::form(visit, refusal);
    } else if refusal.message.key == "unauthorized.author" {
        return private_link::form(visit, refusal);
    }
    let title = visit.say(match refusal.status.as_u16() {
        404 => msg!("site.nothing-here"),
        _ => msg!("site.not-done"),
    });
    let body = html! {
        section.narrow.dead-end {
            p.code { (refusal.status.as_u16()) }
            h1 { (title) }
            p { (parts::sentence(visit, &refusal.message)) }
            a.button.primary href="/" { (visit.say(msg!("site.browse"))) }
        }
    };
    layout::refusing(layout::page(visit, &title, body), refusal)
}
