//! The page of a published set.

use axum::extract::{Path, Query};
use estiba_rules::msg;
use maud::{Markup, html};

use super::{layout, parts};
use crate::http::paging::Paging;
use crate::http::visit::Visit;
use crate::http::{downloads, pictures};
use crate::refusal::Answer;
use crate::store::catalogue::{self, LevelListing, Listing};
use crate::store::scores::{self, Board, Score};

pub async fn show(visit: Visit, Path(id): Path<String>, Query(paging): Query<Paging>) -> Answer {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        let levels = catalogue::levels(db, &set, paging.after)?;
        let (board, mut records) = (Board::of_kind(set.is_world)[0], Vec::new());
        for level in &levels.items {
            let best = scores::board(db, &level.id, board, None)?.items.into_iter().next();
            records.push(best.map(|best| best.score));
        }
        Ok((catalogue::about(db, &set)?, set, levels, records))
    };
    let (about, set, levels, records) = visit.site.store.read(read).await?;
    let body = html! {
        section.showcase {
            (parts::thumbnail(&pictures::address("pictures", &set, 1)))
            div.heading {
                h1 dir="auto" { (set.name()) }
                (parts::facts(&visit, &set))
                p {
                    a.button.primary.large href={ "/play/" (set.id) } {
                        (visit.say(msg!("site.play")))
                    }
                }
                (parts::about(&about))
            }
        }
        h2 { (visit.say(msg!("browser.levels"))) }
        ul.cards.small {
            @for (level, record) in levels.items.iter().zip(&records) {
                (level_card(&visit, &set, level, record.as_ref()))
            }
        }
        (parts::pager(&visit, levels.next))
        div.pair { (download_panel(&visit, &set)) (embed_panel(&visit, &set)) }
    };
    Ok(layout::page_about(&visit, set.name(), set.description(), Some((&set, 1)), body))
}

fn level_card(
    visit: &Visit,
    set: &Listing,
    level: &LevelListing,
    record: Option<&Score>,
) -> Markup {
    html! {
        li.card {
            a href={ "/play/" (set.id) "#level=" (level.number) } {
                (parts::thumbnail(&pictures::address("thumbnails", set, level.number)))
                h3 dir="auto" { (parts::level_name(visit, level)) }
            }
            a.record href={ "/sets/" (set.id) "/levels/" (level.number) } {
                @if let Some(record) = record {
                    bdi { (record.nickname) } span { (visit.say(record.summary())) }
                } @else {
                    span { (visit.say(msg!("site.no-score"))) }
                }
            }
        }
    }
}

fn download_panel(visit: &Visit, set: &Listing) -> Markup {
    let link = |format: &str, label: &str| {
        html! { a.button download href={ "/sets/" (set.id) "/download/" (format) } { (label) } }
    };
    html! {
        section.panel {
            h2 { (visit.say(msg!("site.download"))) }
            p.quiet { (visit.say(msg!("site.download-note"))) }
            p.row {
                @for format in downloads::formats_of(set) { (link(format.name, format.label)) }
            }
            p.quiet { (visit.say(msg!("share.save-note"))) }
            p.row { (link("html", &visit.say(msg!("site.offline-page")))) }
        }
    }
}

fn embed_panel(visit: &Visit, set: &Listing) -> Markup {
    let origin = visit.origin();
    let element = html! {
        script src={ (origin) "/estiba.js" } {} "\n"
        estiba-board src={ (origin) "/embed/" (set.id) "/levels.txt" } {}
    };
    let frame = html! {
        iframe src={ (origin) "/embed/" (set.id) } title=(set.name())
            width="100%" height="560" style="border:0" loading="lazy" {}
    };
    let snippet = |label, note, code: Markup| {
        let label = visit.say(label);
        html! {
            h3 { (label) } p.quiet { (visit.say(note)) } (parts::copyable(visit, &label, &code.0))
        }
    };
    html! {
        section.panel {
            h2 { (visit.say(msg!("share.embed"))) }
            @if !set.is_world {
                (snippet(msg!("share.element"), msg!("share.element-note"), element))
            }
            (snippet(msg!("share.frame"), msg!("site.frame-note"), frame))
        }
    }
}
