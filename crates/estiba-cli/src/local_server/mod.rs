//! The web server on this computer, for `estiba play --web` and `estiba edit`.

mod access_check;
mod draft_routes;
pub mod edited_file;
mod file_routes;
pub mod page;
mod progress_routes;
mod reply;
mod server;
