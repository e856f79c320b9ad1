//! What the owner lists and does, through a page or the API: the review queue, decisions, private
//! links and scores.

use estiba_publish::site_api::Score;
use serde::Deserialize;

use super::auth::Author;
use super::context::Context;
use crate::database::catalogue::{self, SetSummary};
use crate::database::copies::{self, CopiedLevel};
use crate::database::review::{self, Decision, DecisionDetails, SetState, Status};
use crate::database::{Paged, scores, sets};
use crate::error::HttpResult;
use crate::near_copies;
use crate::tokens::{self, Hash};

/// The query string for a page of the sets that have one status.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct QueueQuery {
    pub status: Status,
    after: Option<i64>,
}

impl QueueQuery {
    pub async fn read(self, ctx: &Context) -> HttpResult<Paged<(SetState, Vec<CopiedLevel>)>> {
        let read = move |db: &_| {
            let sets = review::queue(db, self.status, self.after)?;
            Ok(sets.with(|set| copies::in_set(db, set))?)
        };
        let mut sets = ctx.site.db.read(read).await?;
        let waiting = sets.items.iter_mut().filter(|(set, _)| set.is_waiting());
        near_copies::add_to(&ctx.site, &mut Vec::from_iter(waiting)).await?;
        Ok(sets)
    }
}

/// The levels of a set that are copies or near copies of published ones.
pub async fn copies_in(ctx: &Context, set: &SetState) -> HttpResult<Vec<CopiedLevel>> {
    let set = set.clone();
    let mut found =
        ctx.site.db.read(move |db| Ok(copies::in_set(db, &set).map(|it| (set, it))?)).await?;
    near_copies::add_to(&ctx.site, &mut [&mut found]).await?;
    Ok(found.1)
}

pub async fn issue_link(ctx: &Context, id: String) -> HttpResult<Author> {
    let author = Author { id: id.clone(), key: tokens::random_token() };
    let link = Hash::of(&author.key);
    ctx.site.db.write(move |db| sets::replace_links(db, &id, link)).await?;
    tracing::info!(set = author.id, "link issued");
    Ok(author)
}

pub async fn decide(
    ctx: &Context,
    id: String,
    decision: Decision,
    details: DecisionDetails,
) -> HttpResult<SetState> {
    let set = ctx.site.db.write_sets(move |db| review::decide(db, &id, decision, &details)).await?;
    tracing::info!(set = set.newest.id, ?decision, "decided");
    Ok(set)
}

/// A published set that has a score's level, and the level's number there.
pub type LevelLocation = Option<(SetSummary, i64)>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ScoresQuery {
    pub nickname: String,
    after: Option<i64>,
}

impl ScoresQuery {
    pub async fn read(&self, ctx: &Context) -> HttpResult<Paged<(Score, LevelLocation)>> {
        let Self { nickname, after } = self.clone();
        let read = move |db: &_| {
            let scores = scores::recent(db, nickname.trim(), after)?;
            Ok(scores.with(|score| catalogue::locate_level(db, &score.level))?)
        };
        ctx.site.db.read(read).await
    }
}

pub async fn remove_score(ctx: &Context, score: i64, with_player: bool) -> HttpResult<()> {
    ctx.site.db.write(move |db| scores::remove(db, score, with_player)).await?;
    tracing::info!(score, with_player, "removed");
    Ok(())
}
