//! What an open file holds.

use estiba_formats::Collection;
#[cfg(feature = "full")]
use estiba_formats::pack::Author;

pub struct Contents {
    pub collection: Collection,
    #[cfg(feature = "full")]
    pub origin: Origin,
}

/// Where a set came from.
#[cfg(feature = "full")]
pub struct Origin {
    pub text: String,
    pub sealed_by: Option<Author>,
    pub protection: estiba_formats::progress::Protection,
}
