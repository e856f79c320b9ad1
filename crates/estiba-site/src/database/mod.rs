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
mod writer;

pub use backup::backup;
pub use connections::Database;
pub use error::{DbResult, cause_of, other_error};
pub use estiba_sqlite::Statements;
pub use open::database_path;
pub use pagination::{Paged, Paging};
pub use restore::{Restored, restore};
