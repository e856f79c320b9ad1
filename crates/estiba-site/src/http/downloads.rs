//! Downloads of a set in any format, and of the whole site as one page. All are made from the
//! public copies.

use std::io;

use axum::body::Body;
use axum::extract::Path;
use axum::response::IntoResponse;
use estiba_formats::Format;
use estiba_publish::{Content, FULL_PLAYER, PublishedSet, embed_text};
use futures_util::{StreamExt, stream};
use rusqlite::Connection;

use super::assets::cached;
use super::context::Context;
use super::security_headers::EMBEDDABLE;
use crate::database::catalogue::{self, SetSummary};
use crate::error::{HttpError, HttpResult};
use crate::rate_limits::RateLimit;

/// The whole site is read and sent in pieces of about this size.
const PIECE_BYTES: usize = 128 << 10;

pub const TEXT: [(&str, &str); 1] = [("content-type", "text/plain; charset=utf-8")];
const HTML: [(&str, &str); 1] = [("content-type", "text/html; charset=utf-8")];

/// The formats that a set is offered in: the name that `estiba convert --to` takes, and a label.
pub fn formats_of(set: &SetSummary) -> &'static [(&'static str, &'static str)] {
    match set.is_world {
        true => &[("world", ".world"), ("dat", "niveles.dat")],
        false => &[
            ("sok", "SOK"),
            ("xsb", "XSB"),
            ("slc", "SLC"),
            ("js", "JavaScript"),
            ("rle", "RLE"),
            ("link", "SokoPlayer"),
        ],
    }
}

pub fn for_player(db: &Connection, set: &SetSummary) -> HttpResult<PublishedSet> {
    let text = catalogue::text(db, set.revision)?;
    Ok(PublishedSet { key: set.id.clone(), ..PublishedSet::of_text(set.name(), text) })
}

/// The content of a player's page that has just this set.
pub fn content_of(ctx: &Context, set: &SetSummary, public: PublishedSet) -> Content {
    Content {
        title: set.name().to_owned(),
        sets: vec![public],
        description: Some(ctx.say(set.description())),
        picture: Some(super::pictures::absolute_url(ctx, set, 1)),
        ..Content::default()
    }
}

pub async fn with_text(ctx: &Context, id: String) -> HttpResult<(SetSummary, PublishedSet)> {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        for_player(db, &set).map(|text| (set, text))
    };
    ctx.site.db.read(read).await
}

pub async fn set(ctx: Context, Path((id, name)): Path<(String, String)>) -> HttpResult {
    let (set, public) = with_text(&ctx, id).await?;
    let own_ctx = ctx.clone();
    let convert = move || {
        if name == "html" {
            let page = content_of(&own_ctx, &set, public).full_page(FULL_PLAYER);
            return Ok((HTML, attachment(stem_for(set.name()) + ".html"), page).into_response());
        }
        let is_offered = formats_of(&set).iter().any(|(offered, _)| *offered == name);
        let format =
            Format::named(&name).filter(|_| is_offered).ok_or_else(HttpError::not_found)?;
        let levels = estiba_formats::parse(&public.text.unwrap_or_default())?;
        let file = attachment(format.file_name(&stem_for(set.name())));
        Ok((TEXT, file, estiba_formats::write(&levels, format, None).text).into_response())
    };
    ctx.site.render_pool.run(convert).await
}

/// What the light player on someone else's page fetches.
pub async fn for_embedding(ctx: Context, Path(id): Path<String>) -> HttpResult {
    let (set, public) = with_text(&ctx, id).await?;
    if set.is_world {
        return Err(HttpError::not_found());
    }
    let text = public.text.unwrap_or_default();
    let convert = move || Ok(embed_text(&estiba_formats::parse(&text)?, None));
    let text = ctx.site.render_pool.run(convert).await?;
    let file = cached(&ctx, &set.revision.to_string(), "public, max-age=300", (TEXT, text));
    Ok((EMBEDDABLE, file).into_response())
}

pub async fn whole_site(ctx: Context) -> HttpResult {
    ctx.charge(RateLimit::WholeSiteDownloads, 1)?;
    let content = Content { title: ctx.site.options.name.clone(), ..Content::default() };
    let file = attachment(stem_for(&content.title) + ".html");
    let (start, end) =
        ctx.site.render_pool.run(move || Ok(content.full_page_in_two(FULL_PLAYER))).await?;
    let sets = stream::try_unfold((ctx, 0), async |(ctx, after)| {
        let piece = ctx.site.db.read(move |db| sets_after(db, after)).await;
        // The connection is then cut, so that half a page cannot pass for a whole one.
        let (text, last) = piece.map_err(|error| io::Error::other(error.message.key))?;
        Ok::<_, io::Error>((last > after).then_some((text, (ctx, last))))
    });
    let page = stream::iter([Ok(start)]).chain(sets).chain(stream::iter([Ok(end)]));
    Ok((HTML, file, Body::from_stream(page)).into_response())
}

/// The sets after number `last` as items of the page's JSON list, and the number of the last of
/// them.
fn sets_after(db: &Connection, mut last: i64) -> HttpResult<(String, i64)> {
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
    let value = format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}");
    [("content-disposition", value)]
}
