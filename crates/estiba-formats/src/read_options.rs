//! What the user has said about reading a file.

use crate::{Problem, Symbols, decode};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub encoding: Option<String>,
    pub symbols: Symbols,
}

impl ReadOptions {
    /// The text of a file, with its boards in the usual symbols.
    pub fn text_of(&self, bytes: &[u8]) -> Result<String, Problem> {
        Ok(self.symbols.translate(decode(bytes, self.encoding.as_deref())?))
    }
}
