//! Random tokens and ids, and the hashes under which tokens are stored.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// A SHA-256. Equality takes the same time wherever two differ.
#[derive(Clone, Copy)]
pub struct Hash([u8; 32]);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// No two lists have the same hash, however their parts might be joined.
    pub fn of_parts(parts: &[&[u8]]) -> Self {
        let add = |hash: Sha256, part: &&[u8]| hash.chain_update(Self::of(part).0);
        Self(parts.iter().fold(Sha256::new(), add).finalize().into())
    }

    /// As long as a [`random_token`], and as hard to guess as what was hashed.
    pub fn as_token(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(&self.0[..24])
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// A short form, which is enough to tell the versions of a file apart.
    pub fn short_text(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(&self.0[..9])
    }
}

impl PartialEq for Hash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl ToSql for Hash {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(target)
    }
}

impl FromSql for Hash {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        FromSql::column_result(value).map(Self)
    }
}

fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("every supported system has random numbers");
    bytes
}

/// 192 random bits, as text that is safe in a URL, a cookie or a header.
pub fn random_token() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(random::<24>())
}

/// The public name of a set. It has no vowels, so that it spells no word.
pub fn set_id() -> String {
    const LETTERS: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";
    let letter = |byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]);
    String::from_iter(random::<12>().map(letter))
}
