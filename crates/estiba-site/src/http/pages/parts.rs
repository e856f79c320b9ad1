//! Pieces that several pages have.

use estiba_rules::{Message, msg};
use maud::{Markup, html};

use crate::http::access::{self, FORM_FIELD, Insider};
use crate::http::visit::Visit;
use crate::refusal::{Answer, Fault};
use crate::store::Page;
use crate::store::catalogue::{self, About, LevelListing, Listing};
use crate::store::copies::CopiedLevel;
use crate::store::review::{Standing, Status};

/// Messages of problems begin in lower case, as they do after `error:`.
pub fn sentence(visit: &Visit, message: &Message) -> String {
    let text = visit.language.say(message);
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .chain(['.'])
        .collect()
}

pub fn form_token(visit: &Visit) -> Markup {
    html! { input type="hidden" name=(FORM_FIELD) value=(access::form_token(visit)); }
}

pub fn pager(visit: &Visit, next: Option<i64>) -> Markup {
    let is_further_on = visit.parameter("after").is_some();
    html! {
        @if is_further_on || next.is_some() {
            div.pager {
                @if is_further_on {
                    a.button href=(visit.query_with("after", "")) {
                        (visit.say(msg!("site.first-page")))
                    }
                }
                @if let Some(next) = next {
                    a.button rel="next" href=(visit.query_with("after", next)) {
                        (visit.say(msg!("site.next-page")))
                    }
                }
            }
        }
    }
}

/// The button appears only where a script can make it work.
pub fn copyable(visit: &Visit, label: &str, text: &str) -> Markup {
    html! {
        div.copyable {
            textarea readonly rows="4" aria-label=(label) { (text) }
            button.button type="button" hidden data-copied=(visit.say(msg!("web.copied"))) {
                (visit.say(msg!("web.copy")))
            }
        }
    }
}

pub fn thumbnail(address: &str) -> Markup {
    html! { span.thumbnail { img src=(address) alt="" loading="lazy"; } }
}

pub fn facts(visit: &Visit, set: &Listing) -> Markup {
    html! {
        p.facts {
            @if let Some(author) = &set.author { bdi { (author) } }
            span { (visit.say(msg!("site.level-count", count = set.levels))) }
            time { (set.date) }
        }
    }
}

pub fn level_name(visit: &Visit, level: &LevelListing) -> String {
    match &level.title {
        Some(title) => format!("{}. {title}", level.number),
        None => visit.say(msg!("web.level", number = level.number)),
    }
}

pub fn badges(visit: &Visit, set: &Standing) -> Markup {
    html! {
        span class={ "badge " (set.status.name()) } { (visit.say(set.status.label())) }
        @if set.has_replacement {
            " " span.badge.pending { (visit.say(msg!("site.replacement-pending"))) }
        }
        @if set.is_replacement_rejected {
            " " span.badge.rejected { (visit.say(msg!("site.replacement-was-rejected"))) }
        }
    }
}

/// How many levels are copies, and how many near ones, where there are any.
pub fn copy_counts(visit: &Visit, copies: &[CopiedLevel]) -> Vec<String> {
    let near = copies.iter().filter(|copy| copy.is_near()).count();
    let same = copies.len() - near;
    let counts = [
        (same > 0).then(|| msg!("site.copies", count = same)),
        (near > 0).then(|| msg!("site.near-copies", count = near)),
    ];
    counts.into_iter().flatten().map(|count| visit.say(count)).collect()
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

pub fn about(about: &About) -> Markup {
    html! {
        @if !about.notes.is_empty() {
            p.notes.scrolling dir="auto" tabindex="0" { (unwrapped(&about.notes)) }
        }
        @if about.url.is_some() || about.contact.is_some() {
            p.contacts {
                @if let Some(url) = &about.url {
                    @let scheme = if url.starts_with("www.") { "https://" } else { "" };
                    a href={ (scheme) (url) } rel="nofollow ugc noreferrer" { (url) }
                }
                @if let Some(contact) = &about.contact {
                    a href={ "mailto:" (contact) } { (contact) }
                }
            }
        }
    }
}

pub fn faults(visit: &Visit, faults: &[Fault]) -> Markup {
    html! {
        ul.faults {
            @for fault in faults {
                li {
                    @if let Some(number) = fault.level {
                        b { (visit.say(msg!("web.level", number = number))) } " "
                    }
                    (sentence(visit, &fault.problem.message))
                    @if let Some(place) = fault.place() { " " small { (visit.say(place)) } }
                }
            }
        }
    }
}

/// A set as it would be published, for its author or the owner.
pub struct Preview {
    pub about: About,
    levels: Page<LevelListing>,
}

impl Preview {
    pub async fn read(visit: &Visit, insider: &Insider, after: Option<i64>) -> Answer<Self> {
        let set = insider.set.newest.clone();
        let read = move |db: &_| {
            Ok(Self {
                about: catalogue::about(db, &set)?,
                levels: catalogue::levels(db, &set, after)?,
            })
        };
        visit.site.store.read(read).await
    }

    pub fn heading(&self, visit: &Visit, insider: &Insider) -> Markup {
        let (set, listing) = (&insider.set, &insider.set.newest);
        html! {
            section.heading {
                p { (badges(visit, set)) }
                h1 dir="auto" { (listing.name()) }
                @if set.status != Status::Withdrawn { (facts(visit, listing)) }
                (about(&self.about))
                p.row {
                    @if set.status != Status::Withdrawn {
                        a.button href=(insider.page("/play")) { (visit.say(msg!("site.play-preview"))) }
                    }
                    @if set.status == Status::Published {
                        a.button href={ "/sets/" (listing.id) } {
                            (visit.say(msg!("site.public-page")))
                        }
                    }
                }
                @if let Some(reason) = &set.reason {
                    div.notice.alarm {
                        b { (visit.say(msg!("site.reason-given"))) }
                        p.notes dir="auto" { (reason) }
                    }
                }
            }
        }
    }

    pub fn levels(&self, visit: &Visit, insider: &Insider) -> Markup {
        html! {
            @if !self.levels.items.is_empty() { h2 { (visit.say(msg!("browser.levels"))) } }
            ul.cards.small {
                @for level in &self.levels.items {
                    li.card {
                        a href={ (insider.page("/play")) "#level=" (level.number) } {
                            (thumbnail(&insider.page(&format!("/thumbnails/{}", level.number))))
                            h3 dir="auto" { (level_name(visit, level)) }
                        }
                    }
                }
            }
            (pager(visit, self.levels.next))
        }
    }
}
