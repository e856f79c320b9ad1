//! A set in any format, and the whole site as one page. All are made from the public copies.

use std::io;

use axum::body::Body;
use axum::extract::Path;
use axum::response::IntoResponse;
use estiba_formats::Format;
use estiba_publish::{Content, FULL_PLAYER, PublishedSet, embed_text};
use futures_util::{StreamExt, stream};
use rusqlite::Connection;

use super::assets::cached;
use super::policy::EMBEDDABLE;
use super::visit::Visit;
use crate::rates::Rate;
use crate::refusal::{Answer, Refusal};
use crate::store::catalogue::{self, Listing};

/// The whole site is read and sent in pieces of about this size.
const PIECE_BYTES: usize = 128 << 10;

pub const TEXT: [(&str, &str); 1] = [("content-type", "text/plain; charset=utf-8")];
const PAGE: [(&str, &str); 1] = [("content-type", "text/html; charset=utf-8")];

pub struct Download {
    /// As `estiba convert --to` has it.
    pub name: &'static str,
    pub label: &'static str,
}

const OF_BOXES: [Download; 6] = [
    Download { name: "sok", label: "SOK" },
    Download { name: "xsb", label: "XSB" },
    Download { name: "slc", label: "SLC" },
    Download { name: "js", label: "JavaScript" },
    Download { name: "rle", label: "RLE" },
    Download { name: "link", label: "SokoPlayer" },
];
const OF_WORLDS: [Download; 2] =
    [Download { name: "world", label: ".world" }, Download { name: "dat", label: "niveles.dat" }];

pub fn formats_of(set: &Listing) -> &'static [Download] {
    if set.is_world { &OF_WORLDS } else { &OF_BOXES }
}

pub fn for_player(db: &Connection, set: &Listing) -> Answer<PublishedSet> {
    let text = catalogue::text(db, set.revision)?;
    Ok(PublishedSet { key: set.id.clone(), ..PublishedSet::of_text(set.name(), text) })
}

/// The page of one set.
pub fn content_of(visit: &Visit, set: &Listing, public: PublishedSet) -> Content {
    Content {
        title: set.name().to_owned(),
        sets: vec![public],
        description: Some(visit.say(set.description())),
        picture: Some(super::pictures::full_address(visit, set, 1)),
        ..Content::default()
    }
}

pub async fn with_text(visit: &Visit, id: String) -> Answer<(Listing, PublishedSet)> {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        for_player(db, &set).map(|text| (set, text))
    };
    visit.site.store.read(read).await
}

pub async fn set(visit: Visit, Path((id, name)): Path<(String, String)>) -> Answer {
    let (set, public) = with_text(&visit, id).await?;
    let asker = visit.clone();
    let convert = move || {
        if name == "html" {
            let content = content_of(&asker, &set, public);
            return Ok((
                PAGE,
                attachment(stem_for(set.name()) + ".html"),
                content.full_page(FULL_PLAYER),
            )
                .into_response());
        }
        let wanted = formats_of(&set).iter().find(|download| download.name == name);
        let format = wanted.and_then(|it| Format::named(it.name)).ok_or_else(Refusal::not_found)?;
        let levels = estiba_formats::parse(&public.text.unwrap_or_default())?;
        let file = attachment(format.file_name(&stem_for(set.name())));
        Ok((TEXT, file, estiba_formats::write(&levels, format, None).text).into_response())
    };
    visit.site.renderings.run(convert).await
}

/// What the light player on someone else's page fetches.
pub async fn for_embedding(visit: Visit, Path(id): Path<String>) -> Answer {
    let (set, public) = with_text(&visit, id).await?;
    if set.is_world {
        return Err(Refusal::not_found());
    }
    let text = public.text.unwrap_or_default();
    let text = visit
        .site
        .renderings
        .run(move || Ok(embed_text(&estiba_formats::parse(&text)?, None)))
        .await?;
    let file = cached(&visit, &set.revision.to_string(), "public, max-age=300", (TEXT, text));
    Ok((EMBEDDABLE, file).into_response())
}

pub async fn whole_site(visit: Visit) -> Answer {
    visit.spend(Rate::WholeSite, 1)?;
    let content = Content { title: visit.site.options.name.clone(), ..Content::default() };
    let file = attachment(stem_for(&content.title) + ".html");
    let (start, end) =
        visit.site.renderings.run(move || Ok(content.full_page_in_two(FULL_PLAYER))).await?;
    let sets = stream::try_unfold((visit, 0), async |(visit, after)| {
        let piece = visit.site.store.read(move |db| sets_after(db, after)).await;
        // The connection is then cut, so that half a page cannot pass for a whole one.
        let (text, last) = piece.map_err(|refusal| io::Error::other(refusal.message.key))?;
        Ok::<_, io::Error>((last > after).then_some((text, (visit, last))))
    });
    let page = stream::iter([Ok(start)]).chain(sets).chain(stream::iter([Ok(end)]));
    Ok((PAGE, file, Body::from_stream(page)).into_response())
}

/// The next items of a page's list of sets, and the number of the last.
fn sets_after(db: &Connection, mut last: i64) -> Answer<(String, i64)> {
    let mut text = String::new();
    while text.len() < PIECE_BYTES
        && let Some(set) = catalogue::next_published(db, last)?
    {
        text.extend((last > 0).then_some(','));
        text += &for_player(db, &set)?.in_page();
        last = set.number;
    }
    Ok((text, last))
}

/// Of a title, only letters and digits reach the name of a file.
fn stem_for(title: &str) -> String {
    let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("_").chars().take(60).collect();
    if stem.is_empty() { "levels".to_owned() } else { stem }
}

fn attachment(name: String) -> [(&'static str, String); 1] {
    let plain = name.replace(|character: char| !character.is_ascii(), "_");
    let encoded = serde_urlencoded::to_string([("", name)]).unwrap_or_default().replace('=', "");
    [(
        "content-disposition",
        format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"),
    )]
}
