//! Reads and writes the file of `estiba edit` as bytes. The page works out what to save.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{self, Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use estiba_formats::{Format, OriginalFile, Problem, ReadOptions};
use estiba_publish::edit_api::FileContents;
use estiba_rules::{Message, msg};
use estiba_store::atomic_file;
use estiba_system::level_file::{self, ReadFailure, Source};

pub struct EditedFile {
    path: PathBuf,
    /// Holds the solutions where the format cannot. It is `levels.js.sok` beside `levels.js`, since
    /// a `levels.sok` may be something else.
    companion: Option<PathBuf>,
    options: ReadOptions,
    /// Once the file has existed, it is an error for it to be missing.
    has_existed: bool,
}

impl EditedFile {
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self, Box<ReadFailure>> {
        let refuse = |text: String, problem| {
            Box::new(ReadFailure { source: Source::new(&path.to_string_lossy(), text), problem })
        };
        let bytes =
            bytes_of(path).map_err(|message| refuse(String::new(), Problem::error(message)))?;
        let has_existed = !bytes.is_empty();
        let format = ending_of(path).and_then(Format::named);
        let original = OriginalFile::read(bytes.clone(), options.clone(), format)
            .map_err(|problem| refuse(options.text_of(&bytes).unwrap_or_default(), problem))?;
        let ending = if original.collection().is_world() { "world" } else { "sok" };
        let companion = (!original.holds_moves()).then(|| path.with_added_extension(ending));
        Ok(Self { path: path.to_owned(), companion, options, has_existed })
    }

    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    /// The same for any way of naming the file, whether or not it exists yet.
    pub fn full_path(&self) -> PathBuf {
        let (folder, name) = (atomic_file::folder_of(&self.path), self.path.file_name());
        fs::canonicalize(&self.path)
            .or_else(|_| fs::canonicalize(folder).map(|it| it.join(name.unwrap_or_default())))
            .or_else(|_| path::absolute(&self.path))
            .unwrap_or_else(|_| self.path.clone())
    }

    /// Changes whenever either file does.
    pub fn version(&self) -> String {
        let mut hasher = DefaultHasher::new();
        for path in [&self.path].into_iter().chain(&self.companion) {
            fs::read(path).ok().hash(&mut hasher);
        }
        format!("{:016x}", hasher.finish())
    }

    /// The JSON that the editor opens a file from.
    pub fn contents(&self) -> Result<FileContents, Message> {
        let bytes = bytes_of(&self.path)?;
        if bytes.is_empty() && self.has_existed {
            return Err(msg!("edit.gone", name = self.name()));
        }
        let companion =
            self.companion.as_deref().map(bytes_of).transpose()?.filter(|it| !it.is_empty());
        Ok(FileContents {
            bytes: BASE64_STANDARD.encode(bytes),
            companion: companion.map(|bytes| BASE64_STANDARD.encode(bytes)),
            format: ending_of(&self.path).map(str::to_owned),
            encoding: self.options.encoding.clone(),
            symbols: self.options.symbols.to_string(),
        })
    }

    /// Takes the files in Base64, and returns their names. One that is the same is not touched.
    pub fn save(&mut self, main: &str, companion: Option<&str>) -> Result<Vec<String>, Message> {
        let mut names = Vec::new();
        if companion.is_some() && self.companion.is_none() {
            return Err(msg!("editor.changed", name = self.name()));
        }
        // The companion goes first: it holds everything, should the other write fail.
        let companion = self.companion.as_ref().zip(companion);
        for (path, text) in companion.into_iter().chain([(&self.path, main)]) {
            let unwritable = |cause: &dyn std::fmt::Display| {
                msg!("unwritable", path = path.display(), cause = cause)
            };
            let bytes = BASE64_STANDARD.decode(text).map_err(|error| unwritable(&error))?;
            if bytes_of(path)? != bytes {
                let written = atomic_file::check_writable(path)
                    .and_then(|()| atomic_file::write(path, &bytes));
                written.map_err(|error| unwritable(&error))?;
                // New text may have moved the file to UTF-8.
                self.options.encoding.take_if(|_| {
                    *path == self.path && !bytes.is_ascii() && str::from_utf8(&bytes).is_ok()
                });
            }
            names.insert(0, name_of(path));
        }
        self.has_existed = true;
        Ok(names)
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn ending_of(path: &Path) -> Option<&str> {
    path.extension()?.to_str()
}

/// A file that is not there is empty.
fn bytes_of(path: &Path) -> Result<Vec<u8>, Message> {
    match level_file::bytes_of(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        read => read.map_err(|error| level_file::why_unreadable(path, &error)),
    }
}
