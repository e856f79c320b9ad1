//! What authors do to sets: submit, replace and withdraw them.

use estiba_formats::Entry;
use estiba_game::Language;
use estiba_rules::msg;
use rusqlite::Connection;

use super::catalogue::settle;
use super::review::{self, Standing, Status};
use super::{Queries, Stored, erasure};
use crate::refusal::{Answer, Refusal};
use crate::secret::Hash;
use crate::submission::Accepted;

/// Stores a set, unless this is a retry: the same files under the same key. `link` is then the same too.
pub fn submit(
    db: &Connection,
    set: &Accepted,
    key: Option<Hash>,
    link: Hash,
    is_open: bool,
) -> Answer<Standing> {
    let sql = "SELECT id, retry_key FROM revisions JOIN sets ON sets.number = set_number WHERE digest = ?1";
    let id = match db.one(sql, [set.digest], |row| <(String, Option<Hash>)>::try_from(row))? {
        Some((id, first_key)) if key.is_some() && key == first_key => {
            note_address(db, &id, set)?;
            id
        }
        Some(_) => return Err(Refusal::conflict(msg!("already-submitted"))),
        None => {
            let id = crate::secret::set_id();
            add(db, &id, set, if is_open { Status::Published } else { Status::Pending })?;
            db.run("UPDATE sets SET retry_key = ?2 WHERE id = ?1", (&id, key))?;
            id
        }
    };
    db.run(
        "INSERT OR IGNORE INTO private_links SELECT number, ?2 FROM sets WHERE id = ?1",
        (&id, link),
    )?;
    review::standing(db, &id)
}

fn note_address(db: &Connection, id: &str, set: &Accepted) -> Stored<()> {
    db.run("UPDATE sets SET email = coalesce(?2, email) WHERE id = ?1", (id, &set.email))?;
    Ok(())
}

/// Every earlier link stops working, and no retry can bring one back.
pub fn replace_links(db: &Connection, id: &str, link: Hash) -> Answer<()> {
    let number = review::standing(db, id)?.newest.number;
    db.run("DELETE FROM private_links WHERE set_number = ?1", [number])?;
    db.run("UPDATE sets SET retry_key = NULL WHERE number = ?1", [number])?;
    db.run("INSERT INTO private_links VALUES (?1, ?2)", (number, link))?;
    Ok(())
}

pub fn add(db: &Connection, id: &str, set: &Accepted, status: Status) -> Stored<()> {
    db.run("INSERT INTO sets (id, status, email) VALUES (?1, ?2, ?3)", (id, status, &set.email))?;
    let number = db.last_insert_rowid();
    let revision = add_revision(db, number, set)?;
    db.run("UPDATE sets SET current = ?2 WHERE number = ?1", [number, revision])?;
    settle(db, number)
}

/// What has been approved stays, online or not, until its replacement is.
pub fn replace(db: &Connection, id: &str, set: &Accepted, is_open: bool) -> Answer<Standing> {
    let old = review::standing(db, id)?;
    let number = old.newest.number;
    let sql = "SELECT digest FROM revisions WHERE number = ?1";
    let is_unchanged = db.one(sql, [old.newest.revision], |row| row.get(0))? == Some(set.digest);
    note_address(db, id, set)?;
    if is_unchanged && (old.is_waiting() || old.status == Status::Published) {
        return review::standing(db, id);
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
    settle(db, number)?;
    review::standing(db, id)
}

pub fn cancel_replacement(db: &Connection, id: &str) -> Answer<Standing> {
    let set = review::standing(db, id)?;
    if !set.has_replacement {
        return Err(Refusal::conflict(msg!("not-allowed.no-replacement")));
    }
    db.run("UPDATE sets SET proposed = NULL WHERE id = ?1", [id])?;
    settle(db, set.newest.number)?;
    review::standing(db, id)
}

pub fn withdraw(db: &Connection, id: &str) -> Answer<Standing> {
    let set = review::standing(db, id)?;
    if set.status != Status::Withdrawn {
        erasure::forget(db, set.newest.number)?;
        settle(db, set.newest.number)?;
    }
    review::standing(db, id)
}

/// What the author was warned of when this revision was sent.
pub fn warnings(db: &Connection, revision: i64, language: Language) -> Stored<Vec<String>> {
    let sql = "SELECT value FROM json_each((SELECT warnings FROM revisions WHERE number = ?1), '$.' || ?2)";
    db.all(sql, (revision, language.code()), |row| row.get(0))
}

pub fn private_links(db: &Connection, id: &str) -> Stored<Vec<Hash>> {
    let sql = "SELECT token FROM private_links JOIN sets ON number = set_number WHERE id = ?1";
    db.all(sql, [id], |row| row.get(0))
}

fn add_revision(db: &Connection, set_number: i64, set: &Accepted) -> Stored<i64> {
    let (public, [levels, solutions]) = (&set.public, &set.sources);
    let count = public.entries.len() as i64;
    let in_language = |language: Language| {
        (language.code(), Vec::from_iter(set.warnings.iter().map(|it| it.in_words(language))))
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
        db.run(
            "INSERT INTO levels VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            (revision, entry.number as i64, &level.id, &level.shape, entry.name(), board_of(entry)),
        )?;
    }
    Ok(revision)
}

fn board_of(entry: &Entry) -> Option<String> {
    entry.map.is_none().then(|| entry.draft.rows().join("|"))
}
