//! Pieces of HTML that several pages use.

use estiba_rules::{Message, msg};
use maud::{Markup, html};

use crate::database::catalogue::{LevelSummary, SetDetails, SetSummary};
use crate::database::copies::CopiedLevel;
use crate::database::review::SetState;
use crate::error::InputProblem;
use crate::http::context::Context;
use crate::http::csrf::{self, FORM_FIELD};

/// Adds a capital and a full stop, which messages lack because they also follow `error:`.
pub fn sentence(ctx: &Context, message: &Message) -> String {
    let text = ctx.language.say(message);
    let mut characters = text.chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(characters).chain(['.']).collect()
}

pub fn form_token(ctx: &Context) -> Markup {
    html! { input type="hidden" name=(FORM_FIELD) value=(csrf::form_token(ctx)); }
}

pub fn pager(ctx: &Context, next: Option<i64>) -> Markup {
    let is_further_on = ctx.parameter("after").is_some();
    html! {
        @if is_further_on || next.is_some() {
            div.row.pager {
                @if is_further_on {
                    a.button href=(ctx.query_with("after", "")) {
                        (ctx.say(msg!("site.first-page")))
                    }
                }
                @if let Some(next) = next {
                    a.button rel="next" href=(ctx.query_with("after", next)) {
                        (ctx.say(msg!("site.next-page")))
                    }
                }
            }
        }
    }
}

/// The button appears only where a script can make it work.
pub fn copyable(ctx: &Context, label: &str, text: &str) -> Markup {
    html! {
        div.copyable {
            textarea readonly rows="4" aria-label=(label) { (text) }
            button.button type="button" hidden data-copied=(ctx.say(msg!("web.copied"))) {
                (ctx.say(msg!("web.copy")))
            }
        }
    }
}

pub fn thumbnail(url: &str) -> Markup {
    html! { span.thumbnail { img src=(url) alt="" loading="lazy"; } }
}

pub fn byline(ctx: &Context, set: &SetSummary) -> Markup {
    html! {
        p.facts {
            @if let Some(author) = &set.author { bdi { (author) } }
            span { (ctx.say(msg!("site.level-count", count = set.levels))) }
            time { (set.date) }
        }
    }
}

pub fn level_name(ctx: &Context, level: &LevelSummary) -> String {
    match &level.title {
        Some(title) => format!("{}. {title}", level.number),
        None => ctx.say(msg!("web.level", number = level.number)),
    }
}

pub fn badges(ctx: &Context, set: &SetState) -> Markup {
    html! {
        span class={ "badge " (set.status.name()) } { (ctx.say(set.status.label())) }
        @if set.has_replacement {
            " " span.badge.pending { (ctx.say(msg!("site.replacement-pending"))) }
        }
        @if set.is_replacement_rejected {
            " " span.badge.rejected { (ctx.say(msg!("site.replacement-was-rejected"))) }
        }
    }
}

/// How many levels are copies, and how many near ones, where there are any.
pub fn copy_counts(ctx: &Context, copies: &[CopiedLevel]) -> Vec<String> {
    let near = copies.iter().filter(|copy| copy.is_near()).count();
    let same = copies.len() - near;
    let counts = [
        (same > 0).then(|| msg!("site.copies", count = same)),
        (near > 0).then(|| msg!("site.near-copies", count = near)),
    ];
    counts.into_iter().flatten().map(|count| ctx.say(count)).collect()
}

/// Joins the lines that were wrapped for a text file, so that they can wrap for any screen.
fn unwrapped(notes: &str) -> String {
    const SHORTEST_WRAPPED: usize = 50;
    let (mut text, mut lines) = (String::new(), notes.lines().peekable());
    while let Some(line) = lines.next() {
        let goes_on = lines.peek().is_some_and(|next| next.starts_with(char::is_lowercase));
        text.extend([line, if goes_on && line.len() >= SHORTEST_WRAPPED { " " } else { "\n" }]);
    }
    text
}

pub fn notes_and_contact(details: &SetDetails) -> Markup {
    html! {
        @if !details.notes.is_empty() {
            p.notes.scrolling dir="auto" tabindex="0" { (unwrapped(&details.notes)) }
        }
        @if details.url.is_some() || details.contact.is_some() {
            p.row.contacts {
                @if let Some(url) = &details.url {
                    @let scheme = if url.starts_with("www.") { "https://" } else { "" };
                    a href={ (scheme) (url) } rel="nofollow ugc noreferrer" { (url) }
                }
                @if let Some(contact) = &details.contact {
                    a href={ "mailto:" (contact) } { (contact) }
                }
            }
        }
    }
}

pub fn problem_list(ctx: &Context, problems: &[InputProblem]) -> Markup {
    html! {
        ul.faults {
            @for entry in problems {
                li {
                    @if let Some(number) = entry.level {
                        b { (ctx.say(msg!("web.level", number = number))) } " "
                    }
                    (sentence(ctx, &entry.problem.message))
                    @if let Some(place) = entry.place() { " " small { (ctx.say(place)) } }
                }
            }
        }
    }
}
