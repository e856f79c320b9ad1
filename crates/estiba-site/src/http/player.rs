//! The pages that are the full browser player.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::response::{Html, IntoResponse, Response};
use estiba_game::BUILT_IN_SETS;
use estiba_publish::{Content, PublishedSet};
use estiba_rules::msg;
use maud::{Markup, html};

use super::access::Insider;
use super::visit::Visit;
use super::{downloads, policy};
use crate::refusal::Answer;
use crate::store::catalogue;

/// What the player has open until it is given a level.
static BUILT_IN: LazyLock<Vec<PublishedSet>> = LazyLock::new(|| {
    let public = |(name, text): (&str, &str)| {
        let set = estiba_formats::parse(text).ok()?;
        Some(PublishedSet::of_collection(name, &set, Default::default()).ok()?.0)
    };
    BUILT_IN_SETS.into_iter().filter_map(public).collect()
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Everyone,
    /// Others cannot reach the set, so the player offers no snippets of the site's.
    Insiders,
    OtherSites,
}

pub async fn play(visit: Visit, Path(id): Path<String>) -> Answer {
    let (set, content) = published(&visit, id).await?;
    // The player adds the scores to a bar that names a set.
    let bar = html! {
        nav #estiba-site data-set=(set.id) aria-label=(visit.site.options.name) {
            a href={ "/sets/" (set.id) } { (visit.site.options.name) }
        }
    };
    Ok(page(&visit, content, bar, Audience::Everyone))
}

pub async fn preview(visit: Visit, insider: Insider) -> Answer {
    let bar = html! {
        nav #estiba-site aria-label=(visit.site.options.name) {
            a href=(insider.page("")) { (visit.say(msg!("site.leave-preview"))) }
        }
    };
    let set =
        visit.site.store.read(move |db| downloads::for_player(db, &insider.set.newest)).await?;
    let content = Content { title: set.name.clone(), sets: vec![set], ..Content::default() };
    Ok(page(&visit, content, bar, Audience::Insiders))
}

pub async fn frame(visit: Visit, Path(id): Path<String>) -> Answer {
    let (_, content) = published(&visit, id).await?;
    Ok(page(&visit, content, html! {}, Audience::OtherSites))
}

/// For a level that its link carries.
pub async fn empty_frame(visit: Visit) -> Answer {
    with_built_in_sets(&visit, Audience::OtherSites).await
}

pub async fn editor(visit: Visit) -> Answer {
    with_built_in_sets(&visit, Audience::Everyone).await
}

async fn with_built_in_sets(visit: &Visit, audience: Audience) -> Answer {
    let sets = visit.site.renderings.run(|| Ok(BUILT_IN.clone())).await?;
    let content = Content { title: visit.site.options.name.clone(), sets, ..Content::default() };
    Ok(page(visit, content, html! {}, audience))
}

async fn published(visit: &Visit, id: String) -> Answer<(catalogue::Listing, Content)> {
    let (set, public) = downloads::with_text(visit, id).await?;
    let content = downloads::content_of(visit, &set, public);
    Ok((set, content))
}

fn page(visit: &Visit, content: Content, bar: Markup, audience: Audience) -> Response {
    let is_embed = audience == Audience::OtherSites;
    let content = Content {
        lang: Some(visit.language.code().to_owned()),
        is_site: audience == Audience::Everyone,
        // A page that anyone may frame must not submit anything.
        is_community: !is_embed,
        ..content
    };
    let page = content.served_page(&bar.0, &visit.site.assets.address("player.js"));
    let policy = [(policy::POLICY, policy::of_player(is_embed))];
    (is_embed.then_some(policy::EMBEDDABLE), policy, Html(page)).into_response()
}
