//! The site's SQLite database. `connections` runs the queries of the other modules, which have one
//! subject each. The tables are in `migrations`.

mod backup;
pub mod catalogue;
mod connections;
pub mod copies;
pub mod erasure;
mod error;
mod migrations;
mod open;
mod pagination;
pub mod players;
mod restore;
pub mod review;
pub mod scores;
mod search_cache;
pub mod sets;
mod statements;
mod writer;

pub use backup::backup;
pub use connections::Database;
pub use error::{DbError, DbResult};
pub use open::database_path;
pub use pagination::Paged;
pub use restore::{Restored, restore};
pub use statements::Statements;
