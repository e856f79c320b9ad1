//! Where each set stands, and the owner's decisions on it.

use estiba_rules::{Message, msg};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Row, ToSql};
use serde::Deserialize;

use super::catalogue::{self, Listing};
use super::page::{PAGE_AND_ONE, Page};
use super::{Queries, Stored};
use crate::limits;
use crate::refusal::{Answer, Refusal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Pending,
    Published,
    Rejected,
    Unpublished,
    Withdrawn,
}

impl Status {
    pub const ALL: [Self; 5] =
        [Self::Pending, Self::Published, Self::Rejected, Self::Unpublished, Self::Withdrawn];

    pub fn name(self) -> &'static str {
        ["pending", "published", "rejected", "unpublished", "withdrawn"][self as usize]
    }

    pub fn of_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name() == name)
    }

    pub fn label(self) -> Message {
        match self {
            Self::Pending => msg!("site.pending"),
            Self::Published => msg!("site.published"),
            Self::Rejected => msg!("site.rejected"),
            Self::Unpublished => msg!("site.unpublished"),
            Self::Withdrawn => msg!("site.withdrawn"),
        }
    }
}

impl ToSql for Status {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.name().to_sql(target)
    }
}

impl FromSql for Status {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::of_name(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

/// A set as its author and the owner see it.
#[derive(Clone)]
pub struct Standing {
    /// The replacement if one is waiting, and otherwise the set.
    pub newest: Listing,
    pub status: Status,
    pub has_replacement: bool,
    pub is_replacement_rejected: bool,
    pub needs_review: bool,
    pub reason: Option<String>,
    /// For the owner alone.
    pub email: Option<String>,
}

const STANDINGS: &str = "SELECT sets.number, id, revisions.number, title, author, is_world, levels,
    date(revisions.created, 'unixepoch'), status, proposed IS NOT NULL, needs_review, reason, email,
    replacement_rejected
    FROM sets CROSS JOIN revisions ON revisions.number = coalesce(proposed, current)";

impl Standing {
    fn of_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            newest: Listing::of_row(row)?,
            status: row.get(8)?,
            has_replacement: row.get(9)?,
            needs_review: row.get(10)?,
            reason: row.get(11)?,
            email: row.get(12)?,
            is_replacement_rejected: row.get(13)?,
        })
    }

    pub fn is_waiting(&self) -> bool {
        self.status == Status::Pending || self.has_replacement
    }

    /// Whether a published set with this number is earlier, as every one is than what is not listed yet.
    pub fn comes_after(&self, other: i64) -> bool {
        other != self.newest.number && other < self.first_later()
    }

    pub(super) fn first_later(&self) -> i64 {
        let is_listed = self.status == Status::Published && !self.has_replacement;
        if is_listed { self.newest.number } else { i64::MAX }
    }

    pub fn allows(&self, decision: Decision) -> bool {
        match decision {
            Decision::Approve => self.status != Status::Withdrawn,
            Decision::Reject => self.is_waiting(),
            Decision::Unpublish => self.status == Status::Published,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Approve,
    Reject,
    Unpublish,
}

impl Decision {
    pub fn name(self) -> &'static str {
        ["approve", "reject", "unpublish"][self as usize]
    }
}

/// What goes with a decision.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Grounds {
    pub reason: String,
    /// The revision that the owner saw. If the author has sent another since, nothing is decided.
    pub revision: Option<i64>,
}

pub fn standing(db: &Connection, id: &str) -> Answer<Standing> {
    let found = db.one(&format!("{STANDINGS} WHERE id = ?1"), [id], Standing::of_row)?;
    found.ok_or_else(Refusal::not_found)
}

/// What waits is listed oldest first, with replacements. The rest is listed newest first.
pub fn queue(db: &Connection, status: Status, after: Option<i64>) -> Stored<Page<Standing>> {
    let (test, after) = match status {
        Status::Pending => (
            "(status = ?1 OR proposed IS NOT NULL) AND sets.number > ?2 ORDER BY sets.number",
            after.unwrap_or(0),
        ),
        _ => (
            "status = ?1 AND sets.number < ?2 ORDER BY sets.number DESC",
            after.unwrap_or(i64::MAX),
        ),
    };
    let sql = format!("{STANDINGS} WHERE {test} LIMIT ?3");
    Ok(Page::of(db.all(&sql, (status, after, PAGE_AND_ONE), Standing::of_row)?, |it| {
        it.newest.number
    }))
}

pub fn decide(
    db: &Connection,
    id: &str,
    decision: Decision,
    grounds: &Grounds,
) -> Answer<Standing> {
    // A browser counts a line end as one character, and sends it as two.
    let reason = grounds.reason.replace("\r\n", "\n");
    let (set, reason) = (standing(db, id)?, reason.trim());
    if grounds.revision.is_some_and(|seen| seen != set.newest.revision) {
        return Err(Refusal::conflict(msg!("stale-revision")));
    } else if !set.allows(decision) {
        return Err(Refusal::conflict(msg!("not-allowed.status", status = set.status.name())));
    } else if reason.chars().count() > limits::REASON
        || reason.is_empty() && decision == Decision::Reject
    {
        return Err(Refusal::invalid(msg!("bad-field.reason", limit = limits::REASON)));
    }
    let waiting = set.has_replacement.then_some(set.newest.revision);
    let (status, current, proposed) = match decision {
        Decision::Approve => (Status::Published, Some(set.newest.revision), None),
        Decision::Reject if set.has_replacement => (set.status, None, None),
        Decision::Reject => (Status::Rejected, None, None),
        Decision::Unpublish => (Status::Unpublished, None, waiting),
    };
    let is_against = decision != Decision::Approve;
    let reason = Some(reason).filter(|reason| is_against && !reason.is_empty());
    let is_replacement_rejected = decision == Decision::Reject && set.has_replacement;
    let sql = "UPDATE sets SET status = ?2, current = coalesce(?3, current), proposed = ?4,
        reason = ?5, needs_review = ?6, replacement_rejected = ?7 WHERE id = ?1";
    db.run(sql, (id, status, current, proposed, reason, is_against, is_replacement_rejected))?;
    catalogue::settle(db, set.newest.number)?;
    standing(db, id)
}
