//! Where the player's progress and settings live.

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;

use etcetera::BaseStrategy;

const PROGRESS: &str = "progress.sqlite";

/// The progress store, or one of the files that SQLite keeps beside it.
pub fn is_progress_name(name: &OsStr) -> bool {
    estiba_sqlite::files_of(PROGRESS.as_ref()).iter().any(|file| file == name)
}

pub fn progress_file() -> Option<PathBuf> {
    Some(folder(|platform| platform.data_dir())?.join(PROGRESS))
}

pub fn key_file() -> Option<PathBuf> {
    Some(folder(|platform| platform.data_dir())?.join("author.key"))
}

pub fn submission_key_file() -> Option<PathBuf> {
    Some(folder(|platform| platform.data_dir())?.join("submission.key"))
}

pub fn drafts_folder() -> Option<PathBuf> {
    Some(folder(|platform| platform.data_dir())?.join("drafts"))
}

pub fn site_folder() -> Option<PathBuf> {
    Some(folder(|platform| platform.data_dir())?.join("site"))
}

pub fn settings_file() -> Option<PathBuf> {
    Some(folder(|platform| platform.config_dir())?.join("settings.toml"))
}

fn folder(of_platform: impl Fn(&dyn BaseStrategy) -> PathBuf) -> Option<PathBuf> {
    match env::var_os("ESTIBA_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Some(home.into()),
        None => Some(
            of_platform(&etcetera::base_strategy::choose_native_strategy().ok()?).join("estiba"),
        ),
    }
}
