//! Nicknames, each held by a token that only its player has.

use estiba_rules::msg;
use rusqlite::Connection;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{DbResult, Statements};
use crate::error::{HttpError, HttpResult};
use crate::limits;
use crate::tokens::{self, Hash};

#[derive(Clone)]
pub struct Player {
    pub number: i64,
    pub nickname: String,
}

/// Returns the player's token, which begins with the number under which its hash is kept.
pub fn add(db: &Connection, wanted: &str) -> HttpResult<(Player, String)> {
    let (nickname, secret) = (free_nickname(db, wanted, None)?, tokens::random_token());
    let sql = "INSERT INTO players (token, nickname, lowercase) VALUES (?1, ?2, ?3)";
    db.run(sql, (Hash::of(&secret), &nickname, comparison_key(&nickname)))?;
    let number = db.last_insert_rowid();
    Ok((Player { number, nickname }, format!("{number}.{secret}")))
}

pub fn rename(db: &Connection, player: &Player, wanted: &str) -> HttpResult<String> {
    let nickname = free_nickname(db, wanted, Some(player.number))?;
    let sql = "UPDATE players SET nickname = ?2, lowercase = ?3 WHERE number = ?1";
    db.run(sql, (player.number, &nickname, comparison_key(&nickname)))?;
    Ok(nickname)
}

pub fn with_token(db: &Connection, token: Option<&str>) -> DbResult<Option<Player>> {
    let parts = token.and_then(|token| token.split_once('.'));
    let Some((Ok(number), secret)) = parts.map(|(number, secret)| (number.parse(), secret)) else {
        return Ok(None);
    };
    let sql = "SELECT token, nickname FROM players WHERE number = ?1";
    let found = db.one(sql, [number], |row| <(Hash, String)>::try_from(row))?;
    let found = found.filter(|(hash, _)| *hash == Hash::of(secret));
    Ok(found.map(|(_, nickname)| Player { number, nickname }))
}

pub fn required(db: &Connection, token: Option<&str>) -> HttpResult<Player> {
    with_token(db, token)?.ok_or_else(|| HttpError::unauthorized(msg!("unauthorized.player")))
}

fn free_nickname(db: &Connection, wanted: &str, asker: Option<i64>) -> HttpResult<String> {
    // These letters draw nothing, and would let two nicknames look the same.
    const FILLERS: &str = "\u{115f}\u{1160}\u{3164}\u{ffa0}";
    // Some script or other writes each of these between letters.
    const JOINERS: &str = " _-.'’ʼ·・‐\u{200c}\u{200d}";
    let nickname: String = wanted.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let is_letter = |character: char| character.is_alphanumeric() && !FILLERS.contains(character);
    let is_allowed = |it: char| is_letter(it) || is_combining_mark(it) || JOINERS.contains(it);
    // Marks take no room of their own, and a letter has few.
    let runs_of_marks = || nickname.split(|it| !is_combining_mark(it));
    if runs_of_marks().count() > limits::NICKNAME_CHARS + 1
        || runs_of_marks().any(|marks| marks.chars().count() > 4)
        || !nickname.contains(is_letter)
        || !nickname.chars().all(is_allowed)
    {
        return Err(HttpError::invalid(msg!("bad-field.nickname", limit = limits::NICKNAME_CHARS)));
    }
    let sql = "SELECT number FROM players WHERE lowercase = ?1";
    match db.one(sql, [comparison_key(&nickname)], |row| row.get(0))? {
        Some(holder) if Some(holder) != asker => {
            Err(HttpError::conflict(msg!("nickname-taken", nickname = nickname)))
        }
        _ => Ok(nickname),
    }
}

/// The same for nicknames that differ only in case, in an apostrophe, or in what draws nothing.
pub(super) fn comparison_key(nickname: &str) -> String {
    let draws_nothing = |it| matches!(it, '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
    let plain = nickname.replace(['’', 'ʼ'], "'").replace('‐', "-").replace(draws_nothing, "");
    plain.to_lowercase().nfc().collect()
}
