//! The name under which a level's records are stored.

use std::fmt::{self, Write};

use sha2::{Digest, Sha256};

/// A version tag, a dash, and the SHA-256 of a level's canonical text in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LevelId(String);

impl LevelId {
    pub(crate) fn new(tag: &str, canonical_text: &str) -> Self {
        let mut id = format!("{tag}-");
        for byte in Sha256::digest(canonical_text) {
            let _ = write!(id, "{byte:02x}");
        }
        Self(id)
    }

    /// As it is stored and printed.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
