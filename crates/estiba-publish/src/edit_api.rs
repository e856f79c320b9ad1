//! What the server of `estiba edit` tells its page about the file.

use serde::{Deserialize, Serialize};

/// A file and its companion, in Base64, with how to read them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct FileContents {
    pub bytes: String,
    pub companion: Option<String>,
    /// The format that the file's extension stands for.
    pub format: Option<String>,
    pub encoding: Option<String>,
    pub symbols: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FileOnDisk {
    pub contents: FileContents,
    pub version: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SavedFile {
    pub version: String,
    /// The names of the files that were changed.
    pub written: Vec<String>,
}
