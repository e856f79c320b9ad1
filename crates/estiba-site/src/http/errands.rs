//! What a page and the API both ask of the store.

use std::sync::Arc;

use estiba_rules::msg;
use serde::Deserialize;

use super::access::Author;
use super::visit::Visit;
use crate::refusal::{Answer, Refusal};
use crate::secret::{self, Hash};
use crate::store::catalogue::{self, Listing};
use crate::store::copies::{self, CopiedLevel};
use crate::store::review::{self, Decision, Grounds, Standing, Status};
use crate::store::scores::{self, Score};
use crate::store::{Page, sets};
use crate::{limits, near_copies};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Search {
    pub q: String,
    pub kind: Kind,
    after: Option<i64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    All,
    Boxes,
    World,
}

impl Search {
    pub async fn run(&self, visit: &Visit) -> Answer<Arc<Page<Listing>>> {
        if self.q.chars().count() > limits::LINE {
            return Err(Refusal::invalid(msg!("limit.search", limit = limits::LINE)));
        }
        let Self { q, kind, after } = self.clone();
        let is_world = (kind != Kind::All).then_some(kind == Kind::World);
        visit.site.store.search((q, is_world, after)).await
    }
}

/// A page of the sets that have one status.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Shelf {
    pub status: Status,
    after: Option<i64>,
}

impl Shelf {
    pub async fn read(self, visit: &Visit) -> Answer<Page<(Standing, Vec<CopiedLevel>)>> {
        let read = move |db: &_| {
            let sets = review::queue(db, self.status, self.after)?;
            Ok(sets.with(|set| copies::in_set(db, set))?)
        };
        let mut sets = visit.site.store.read(read).await?;
        let waiting = sets.items.iter_mut().filter(|(set, _)| set.is_waiting());
        near_copies::add(&visit.site, &mut Vec::from_iter(waiting)).await?;
        Ok(sets)
    }
}

/// With the near ones.
pub async fn copies_in(visit: &Visit, set: &Standing) -> Answer<Vec<CopiedLevel>> {
    let set = set.clone();
    let mut found =
        visit.site.store.read(move |db| Ok(copies::in_set(db, &set).map(|it| (set, it))?)).await?;
    near_copies::add(&visit.site, &mut [&mut found]).await?;
    Ok(found.1)
}

pub async fn issue_link(visit: &Visit, id: String) -> Answer<Author> {
    let author = Author { id: id.clone(), key: secret::token() };
    let link = Hash::of(&author.key);
    visit.site.store.write(move |db| sets::replace_links(db, &id, link)).await?;
    tracing::info!(set = author.id, "link issued");
    Ok(author)
}

pub async fn carry_out(
    visit: &Visit,
    id: String,
    decision: Decision,
    grounds: Grounds,
) -> Answer<Standing> {
    let set =
        visit.site.store.write_sets(move |db| review::decide(db, &id, decision, &grounds)).await?;
    tracing::info!(set = set.newest.id, ?decision, "decided");
    Ok(set)
}

/// A published set that has a score's level, and the level's number there.
pub type Home = Option<(Listing, i64)>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub nickname: String,
    after: Option<i64>,
}

impl Filter {
    pub async fn read(&self, visit: &Visit) -> Answer<Page<(Score, Home)>> {
        let Self { nickname, after } = self.clone();
        let read = move |db: &_| {
            let scores = scores::recent(db, nickname.trim(), after)?;
            Ok(scores.with(|score| catalogue::home_of(db, &score.level))?)
        };
        visit.site.store.read(read).await
    }
}

pub async fn carry_out_removal(visit: &Visit, score: i64, with_player: bool) -> Answer<()> {
    visit.site.store.write(move |db| scores::remove(db, score, with_player)).await?;
    tracing::info!(score, with_player, "removed");
    Ok(())
}
