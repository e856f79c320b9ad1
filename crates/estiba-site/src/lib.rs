//! The community site: authors submit sets with their solutions, the owner reviews them, and
//! everyone plays them for a place on the boards.
//!
//! A request passes the gate in `http`, does its parsing and replaying in a `lane`, and is answered
//! once the `store` has it on disk.

mod assets;
mod http;
mod judging;
mod lane;
pub mod limits;
mod near_copies;
mod picture_cache;
mod rates;
mod refusal;
mod secret;
mod server;
mod sessions;
mod shape;
mod site;
mod store;
mod submission;

pub use secret::token;
pub use server::Server;
pub use site::Options;
pub use store::review::Status;
pub use store::{Restored, backup, database_in, restore};
