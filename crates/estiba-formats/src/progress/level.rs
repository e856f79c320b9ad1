//! The progress in one level.

use estiba_rules::boxes::Metric;
use serde::{Deserialize, Serialize};

use super::{KeptGame, KeptRun, KeptSolution, Origin};
use crate::{Collection, Entry};

/// What must not be written to the player's storage about a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protection {
    #[default]
    None,
    /// The boards of a sealed pack.
    Seal,
    /// The boards, titles, authors and notes of a locked pack.
    Passphrase,
}

impl Protection {
    pub fn of(is_sealed: bool, was_locked: bool) -> Self {
        match is_sealed {
            _ if was_locked => Self::Passphrase,
            true => Self::Seal,
            false => Self::None,
        }
    }
}

/// A level, and the file in which it was first opened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LevelInfo {
    pub id: String,
    /// Rows joined by `|`. Empty for a world, and for a sealed level.
    pub board: String,
    pub title: Option<String>,
    pub author: Option<String>,
    pub collection: Option<String>,
    pub file: String,
    pub number: usize,
}

impl LevelInfo {
    pub fn new(file: &str, set: &Collection, entry: &Entry, protection: Protection) -> Self {
        let is_plain = protection == Protection::None;
        let public = |text: Option<&str>| {
            text.filter(|_| protection < Protection::Passphrase).map(str::to_owned)
        };
        Self {
            id: entry.id().to_string(),
            board: if is_plain { entry.draft.rows().join("|") } else { String::new() },
            title: public(entry.title.as_deref()),
            author: public(set.author_of(entry)),
            collection: public(set.title.as_deref()),
            file: file.to_owned(),
            number: entry.number,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LevelProgress {
    pub level: LevelInfo,
    /// The best by moves first, and the older on a tie.
    pub solutions: Vec<KeptSolution>,
    /// With their names, oldest first.
    pub snapshots: Vec<(String, KeptGame)>,
    pub resume: Option<KeptGame>,
    /// Games that were restarted, played in the other direction, or left in another tab.
    #[serde(default)]
    pub earlier: Vec<KeptGame>,
    pub run: Option<KeptRun>,
}

impl LevelProgress {
    /// Records a level's details. Those already known stay, since a pasted copy has no credits.
    pub fn record_level(&mut self, level: &LevelInfo) {
        let known = &mut self.level;
        if known.id.is_empty() {
            return known.clone_from(level);
        }
        if known.board.is_empty() {
            known.board.clone_from(&level.board);
        }
        known.title = known.title.take().or_else(|| level.title.clone());
        known.author = known.author.take().or_else(|| level.author.clone());
        known.collection = known.collection.take().or_else(|| level.collection.clone());
    }

    /// The earlier games, oldest first, and then the one to resume.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = &KeptGame> {
        self.earlier.iter().chain(&self.resume)
    }

    /// A level stored with its board was also opened in a plain file, so its credits are no secret.
    pub fn has_credits_to_conceal(&self) -> bool {
        let LevelInfo { board, title, author, collection, .. } = &self.level;
        board.is_empty() && [title, author, collection].iter().any(|it| it.is_some())
    }

    /// The player's own solution that ranks first by a score.
    pub fn best(&self, metric: Metric) -> Option<&KeptSolution> {
        let own = self.solutions.iter().filter(|kept| kept.origin.is_own());
        own.min_by_key(|kept| kept.scores().rank(metric))
    }

    /// The origin of the win that is most the player's own, if there is any.
    pub fn best_origin(&self) -> Option<Origin> {
        let origins = self.solutions.iter().map(|kept| kept.origin);
        origins.chain(self.run.as_ref().map(|run| run.origin)).min()
    }

    pub fn is_solved(&self) -> bool {
        self.best_origin().is_some_and(Origin::is_own)
    }

    /// Each solution once, under the origin that is most the player's own.
    pub fn distinct_solutions(&self) -> impl Iterator<Item = &KeptSolution> {
        let is_first = |kept: &&KeptSolution| {
            let same = self.solutions.iter().filter(|other| other.lurd == kept.lurd);
            same.min_by_key(|it| it.origin).is_some_and(|first| std::ptr::eq(first, *kept))
        };
        self.solutions.iter().filter(is_first)
    }

    pub(super) fn offer_run(&mut self, run: KeptRun) -> bool {
        let is_better = self.run.as_ref().is_none_or(|kept| run.beats(kept));
        if is_better {
            self.run = Some(run);
        }
        is_better
    }
}
