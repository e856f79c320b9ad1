//! What authors do to sets: submit, replace and withdraw them.

use estiba_formats::Entry;
use estiba_rules::msg;
use rusqlite::{Connection, Row};

use super::catalogue::settle;
use super::review::{self, Standing, Status};
use super::{Queries, Stored};
use crate::refusal::{Answer, Refusal};
use crate::secret::Hash;
use crate::submission::Accepted;

/// For so many seconds the same files from the same address are a retry, even without a key.
const RETRY_WINDOW: i64 = 24 * 60 * 60;

/// What tells a retry from a stranger who has the same files.
pub struct Sender {
    pub key: Option<Hash>,
    pub client: Hash,
}

/// Stores a set, unless this is a retry, and gives it a private link either way.
pub fn submit(
    db: &Connection,
    set: &Accepted,
    sender: &Sender,
    link: Hash,
    is_open: bool,
) -> Answer<Standing> {
    let id = match earlier_attempt(db, set, sender)? {
        Some(id) => id,
        None => {
            let id = crate::secret::set_id();
            add(db, &id, set, if is_open { Status::Published } else { Status::Pending })?;
            let sql = "UPDATE sets SET retry_key = ?2, retry_client = ?3 WHERE id = ?1";
            db.run(sql, (&id, sender.key, sender.client))?;
            id
        }
    };
    db.run("INSERT INTO private_links SELECT number, ?2 FROM sets WHERE id = ?1", (&id, link))?;
    review::standing(db, &id)
}

fn earlier_attempt(db: &Connection, set: &Accepted, sender: &Sender) -> Answer<Option<String>> {
    let sql = "SELECT id, retry_key, retry_client, sets.created > unixepoch() - ?2
        FROM revisions JOIN sets ON sets.number = set_number
        WHERE digest = ?1 AND status <> 'withdrawn'";
    type Attempt = (String, Option<Hash>, Option<Hash>, bool);
    let read = |row: &Row| Attempt::try_from(row);
    let Some((id, key, client, is_recent)) = db.one(sql, (set.digest, RETRY_WINDOW), read)? else {
        return Ok(None);
    };
    if key.is_some() && key == sender.key || is_recent && client == Some(sender.client) {
        return Ok(Some(id));
    }
    Err(Refusal::conflict(msg!("already-submitted")))
}

pub fn add(db: &Connection, id: &str, set: &Accepted, status: Status) -> Stored<()> {
    db.run("INSERT INTO sets (id, status, email) VALUES (?1, ?2, ?3)", (id, status, &set.email))?;
    let number = db.last_insert_rowid();
    let revision = add_revision(db, number, set)?;
    db.run("UPDATE sets SET current = ?2 WHERE number = ?1", [number, revision])?;
    settle(db, number)
}

/// A published set stays as it is until its replacement has been approved.
pub fn replace(db: &Connection, id: &str, set: &Accepted, is_open: bool) -> Answer<Standing> {
    let old = review::standing(db, id)?;
    let number = old.newest.number;
    let sql = "SELECT digest FROM revisions WHERE number = ?1";
    let is_unchanged = db.one(sql, [old.newest.revision], |row| row.get(0))? == Some(set.digest);
    if is_unchanged && matches!(old.status, Status::Pending | Status::Published) {
        return Ok(old);
    }
    let revision = add_revision(db, number, set)?;
    let (status, current, proposed) = match old.status {
        _ if is_open && !old.needs_review => (Status::Published, Some(revision), None),
        Status::Published => (Status::Published, None, Some(revision)),
        _ => (Status::Pending, Some(revision), None),
    };
    let sql = "UPDATE sets SET status = ?2, current = coalesce(?3, current), proposed = ?4,
        reason = NULL, email = coalesce(?5, email) WHERE number = ?1";
    db.run(sql, (number, status, current, proposed, &set.email))?;
    settle(db, number)?;
    review::standing(db, id)
}

/// Also forgets the author's address and files.
pub fn withdraw(db: &Connection, id: &str) -> Answer<Standing> {
    let number = review::standing(db, id)?.newest.number;
    let sql = "UPDATE sets SET status = 'withdrawn', proposed = NULL, reason = NULL, email = NULL,
        retry_key = NULL, retry_client = NULL WHERE number = ?1";
    db.run(sql, [number])?;
    db.run("DELETE FROM sources WHERE revision = (SELECT current FROM sets WHERE id = ?1)", [id])?;
    settle(db, number)?;
    review::standing(db, id)
}

pub fn private_links(db: &Connection, id: &str) -> Stored<Vec<Hash>> {
    let sql = "SELECT token FROM private_links JOIN sets ON number = set_number WHERE id = ?1";
    db.all(sql, [id], |row| row.get(0))
}

fn add_revision(db: &Connection, set_number: i64, set: &Accepted) -> Stored<i64> {
    let (public, [levels, solutions]) = (&set.public, &set.sources);
    let count = public.entries.len() as i64;
    db.run(
        "INSERT INTO revisions (set_number, digest, title, author, is_world, levels)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        (set_number, set.digest, &public.title, &public.author, public.is_world(), count),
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
