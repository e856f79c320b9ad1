//! What Estiba keeps in a player's data folder.

pub mod author_key;
pub mod backup;
pub mod dates;
pub mod drafts;
pub mod home;
pub mod output_file;
pub mod progress;
pub mod settings;
