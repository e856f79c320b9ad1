//! The review status of each set, and the owner's decisions that change it.

use estiba_rules::{Message, msg};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Row, ToSql};
use serde::Deserialize;

use super::catalogue::{self, SetSummary};
use super::pagination::{PAGE_AND_ONE, Paged};
use super::{DbResult, Statements};
use crate::error::{HttpError, HttpResult};
use crate::limits;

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
pub struct SetState {
    /// The replacement if one is waiting, and otherwise the set.
    pub newest: SetSummary,
    pub status: Status,
    pub has_replacement: bool,
    pub is_replacement_rejected: bool,
    pub needs_review: bool,
    pub reason: Option<String>,
    /// For the owner alone.
    pub email: Option<String>,
}

const SELECT_STATES: &str =
    "SELECT sets.number, id, revisions.number, title, author, is_world, levels,
    date(revisions.created, 'unixepoch'), status, proposed IS NOT NULL, needs_review, reason, email,
    replacement_rejected
    FROM sets CROSS JOIN revisions ON revisions.number = coalesce(proposed, current)";

impl SetState {
    fn of_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            newest: SetSummary::of_row(row)?,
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

    /// Whether the published set with this number came first. All come before a set that is not yet
    /// listed.
    pub fn comes_after(&self, other: i64) -> bool {
        other != self.newest.number && other < self.first_later_number()
    }

    /// The lowest number of a set that did not come before this one.
    pub(super) fn first_later_number(&self) -> i64 {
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
pub struct DecisionDetails {
    pub reason: String,
    /// The revision that the owner saw. If the author has sent another since, nothing is decided.
    pub revision: Option<i64>,
}

pub fn set_state(db: &Connection, id: &str) -> HttpResult<SetState> {
    let found = db.one(&format!("{SELECT_STATES} WHERE id = ?1"), [id], SetState::of_row)?;
    found.ok_or_else(HttpError::not_found)
}

/// What waits is listed oldest first, with replacements. The rest is listed newest first.
pub fn queue(db: &Connection, status: Status, after: Option<i64>) -> DbResult<Paged<SetState>> {
    let (condition, order, start) = match status {
        Status::Pending => ("(status = ?1 OR proposed IS NOT NULL) AND sets.number > ?2", "ASC", 0),
        _ => ("status = ?1 AND sets.number < ?2", "DESC", i64::MAX),
    };
    let sql = format!("{SELECT_STATES} WHERE {condition} ORDER BY sets.number {order} LIMIT ?3");
    let sets = db.all(&sql, (status, after.unwrap_or(start), PAGE_AND_ONE), SetState::of_row)?;
    Ok(Paged::of(sets, |set| set.newest.number))
}

pub fn decide(
    db: &Connection,
    id: &str,
    decision: Decision,
    details: &DecisionDetails,
) -> HttpResult<SetState> {
    // A browser counts a line end as one character, and sends it as two.
    let reason = details.reason.replace("\r\n", "\n");
    let (set, reason) = (set_state(db, id)?, reason.trim());
    if details.revision.is_some_and(|seen| seen != set.newest.revision) {
        return Err(HttpError::conflict(msg!("stale-revision")));
    } else if !set.allows(decision) {
        return Err(HttpError::conflict(msg!("not-allowed.status", status = set.status.name())));
    } else if reason.chars().count() > limits::REASON_CHARS
        || reason.is_empty() && decision == Decision::Reject
    {
        return Err(HttpError::invalid(msg!("bad-field.reason", limit = limits::REASON_CHARS)));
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
    catalogue::refresh(db, set.newest.number)?;
    set_state(db, id)
}
