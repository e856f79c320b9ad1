//! Sealed packs, and the passphrase that may lock one.

#[cfg(feature = "passphrase")]
pub mod passphrase;
mod seal;

pub use seal::{Author, AuthorKey, is_pack, open, text_of};
