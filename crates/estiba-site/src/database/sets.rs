//! The queries that submit, replace and withdraw sets.

use estiba_game::Language;
use estiba_rules::msg;
use rusqlite::Connection;

use super::catalogue::refresh;
use super::review::{self, SetState, Status};
use super::{DbResult, Statements, erasure};
use crate::error::{HttpError, HttpResult};
use crate::submission::ValidSet;
use crate::tokens::Hash;

/// Stores a set, unless this is a retry: the same files under the same key. `link` is then the same too.
pub fn submit(
    db: &Connection,
    set: &ValidSet,
    key: Option<Hash>,
    link: Hash,
    is_open: bool,
) -> HttpResult<SetState> {
    let sql = "SELECT id, retry_key FROM revisions JOIN sets ON sets.number = set_number WHERE digest = ?1";
    let id = match db.one(sql, [set.digest], |row| <(String, Option<Hash>)>::try_from(row))? {
        Some((id, first_key)) if key.is_some() && key == first_key => {
            update_email(db, &id, set)?;
            id
        }
        Some(_) => return Err(HttpError::conflict(msg!("already-submitted"))),
        None => {
            let id = crate::tokens::set_id();
            add(db, &id, set, if is_open { Status::Published } else { Status::Pending })?;
            db.run("UPDATE sets SET retry_key = ?2 WHERE id = ?1", (&id, key))?;
            id
        }
    };
    let sql = "INSERT OR IGNORE INTO private_links SELECT number, ?2 FROM sets WHERE id = ?1";
    db.run(sql, (&id, link))?;
    review::set_state(db, &id)
}

fn update_email(db: &Connection, id: &str, set: &ValidSet) -> DbResult<()> {
    db.run("UPDATE sets SET email = coalesce(?2, email) WHERE id = ?1", (id, &set.email)).map(drop)
}

/// Every earlier link stops working, and no retry can bring one back.
pub fn replace_links(db: &Connection, id: &str, link: Hash) -> HttpResult<()> {
    let number = review::set_state(db, id)?.newest.number;
    db.run("DELETE FROM private_links WHERE set_number = ?1", [number])?;
    db.run("UPDATE sets SET retry_key = NULL WHERE number = ?1", [number])?;
    db.run("INSERT INTO private_links VALUES (?1, ?2)", (number, link))?;
    Ok(())
}

pub fn add(db: &Connection, id: &str, set: &ValidSet, status: Status) -> DbResult<()> {
    db.run("INSERT INTO sets (id, status, email) VALUES (?1, ?2, ?3)", (id, status, &set.email))?;
    let number = db.last_insert_rowid();
    let revision = add_revision(db, number, set)?;
    db.run("UPDATE sets SET current = ?2 WHERE number = ?1", [number, revision])?;
    refresh(db, number)
}

/// An approved revision is kept, published or not, until its replacement is approved.
pub fn replace(db: &Connection, id: &str, set: &ValidSet, is_open: bool) -> HttpResult<SetState> {
    let old = review::set_state(db, id)?;
    let number = old.newest.number;
    let sql = "SELECT digest FROM revisions WHERE number = ?1";
    let is_unchanged = db.one(sql, [old.newest.revision], |row| row.get(0))? == Some(set.digest);
    update_email(db, id, set)?;
    if is_unchanged && (old.is_waiting() || old.status == Status::Published) {
        return review::set_state(db, id);
    }
    let revision = add_revision(db, number, set)?;
    let (status, current, proposed) = match old.status {
        _ if is_open && !old.needs_review => (Status::Published, Some(revision), None),
        Status::Published | Status::Unpublished => (old.status, None, Some(revision)),
        _ => (Status::Pending, Some(revision), None),
    };
    let sql = "UPDATE sets SET status = ?2, current = coalesce(?3, current), proposed = ?4,
        reason = NULL, replacement_rejected = 0 WHERE number = ?1";
    db.run(sql, (number, status, current, proposed))?;
    refresh(db, number)?;
    review::set_state(db, id)
}

pub fn cancel_replacement(db: &Connection, id: &str) -> HttpResult<SetState> {
    let set = review::set_state(db, id)?;
    if !set.has_replacement {
        return Err(HttpError::conflict(msg!("not-allowed.no-replacement")));
    }
    db.run("UPDATE sets SET proposed = NULL WHERE id = ?1", [id])?;
    refresh(db, set.newest.number)?;
    review::set_state(db, id)
}

pub fn withdraw(db: &Connection, id: &str) -> HttpResult<SetState> {
    let set = review::set_state(db, id)?;
    if set.status != Status::Withdrawn {
        erasure::erase_rows(db, set.newest.number)?;
        refresh(db, set.newest.number)?;
    }
    review::set_state(db, id)
}

/// What the author was warned of when this revision was sent.
pub fn warnings(db: &Connection, revision: i64, language: Language) -> DbResult<Vec<String>> {
    let sql = "SELECT value FROM json_each((SELECT warnings FROM revisions WHERE number = ?1), '$.' || ?2)";
    db.all(sql, (revision, language.code()), |row| row.get(0))
}

pub fn private_links(db: &Connection, id: &str) -> DbResult<Vec<Hash>> {
    let sql = "SELECT token FROM private_links JOIN sets ON number = set_number WHERE id = ?1";
    db.all(sql, [id], |row| row.get(0))
}

fn add_revision(db: &Connection, set_number: i64, set: &ValidSet) -> DbResult<i64> {
    let (public, [levels, solutions]) = (&set.public, &set.sources);
    let count = public.entries.len() as i64;
    let in_language = |language: Language| {
        (language.code(), Vec::from_iter(set.warnings.iter().map(|it| it.to_line(language))))
    };
    let warnings = serde_json::Value::from_iter(Language::ALL.map(in_language)).to_string();
    db.run(
        "INSERT INTO revisions (set_number, digest, title, author, is_world, levels, warnings)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        (set_number, set.digest, &public.title, &public.author, public.is_world(), count, warnings),
    )?;
    let revision = db.last_insert_rowid();
    db.run(
        "INSERT INTO public_copies VALUES (?1, ?2, ?3, ?4, ?5)",
        (revision, &public.url, &public.email, &public.notes, &set.public_text),
    )?;
    db.run("INSERT INTO sources VALUES (?1, ?2, ?3)", (revision, levels, solutions))?;
    for (entry, level) in public.entries.iter().zip(&set.levels) {
        let board = entry.map.is_none().then(|| entry.draft.rows().join("|"));
        db.run(
            "INSERT INTO levels VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            (revision, entry.number as i64, &level.id, &level.shape, entry.name(), board),
        )?;
    }
    Ok(revision)
}
