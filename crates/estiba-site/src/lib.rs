//! The community site: authors submit sets with their solutions, the owner reviews them, and
//! everyone plays them for a place on the leaderboards.
//!
//! A request goes from `server` through the middleware to one of the routes in `http`. Its parsing
//! and replaying run in a `blocking_pool`, and it is answered once the `database` has it on disk.

mod admin_sessions;
mod assets;
mod blocking_pool;
mod database;
mod error;
mod http;
pub mod limits;
mod near_copies;
mod picture_cache;
mod rate_limits;
mod score_replay;
mod server;
mod shape_hash;
mod state;
mod submission;
mod tokens;

pub use database::review::Status;
pub use database::{Restored, backup, database_path, restore};
pub use server::Server;
pub use state::Options;
pub use tokens::random_token;
