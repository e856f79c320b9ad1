//! Where `-o` sends a file. The only way to write one is through a [`WritePermit`].

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use estiba_formats::{Format, ReadOptions};
use estiba_rules::msg;
use estiba_store::atomic_file::{self, Readers};
use estiba_store::{author_key, paths};
use estiba_system::level_file::is_standard_stream;
use same_file::Handle;
use serde_json::{Value, json};

use super::overwrite::{self, NewContent};
use crate::printing::console::Console;

/// The options `-o` and `--force`.
#[derive(clap::Args)]
pub struct Output {
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    #[arg(long)]
    pub force: bool,
}

/// Permission to write a file, for as long as nothing else changes it.
pub struct WritePermit {
    /// `None` for standard output.
    path: Option<PathBuf>,
    version: FileVersion,
    /// The user has agreed to lose what the file holds.
    pub is_forced: bool,
    pub readers: Readers,
}

/// The length of a file and the time of its last change.
type FileVersion = Option<(u64, SystemTime)>;

fn version_of(path: &Path) -> FileVersion {
    let file = fs::metadata(path).ok().filter(|file| file.is_file())?;
    Some((file.len(), file.modified().ok()?))
}

impl Output {
    pub fn to(path: &Path, force: bool) -> Self {
        Self { output: Some(path.to_owned()), force }
    }

    /// The file to write, unless the output is standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_stream(path))
    }

    pub fn replaces(&self, input: &Path) -> bool {
        let Some(output) = self.path().filter(|path| path.is_file()) else { return false };
        if is_standard_stream(input) {
            return Handle::stdin()
                .is_ok_and(|stdin| Handle::from_path(output).is_ok_and(|output| output == stdin));
        }
        input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
    }

    /// The format that the ending of the file's name stands for.
    pub fn format(&self) -> Option<Format> {
        Format::named(self.path()?.extension()?.to_str()?)
    }

    /// Whether the file could be written at all. If not, says why.
    pub fn is_writable(&self, console: &mut Console) -> bool {
        let Some(path) = self.path() else { return true };
        let progress = paths::progress_file().map(|store| estiba_sqlite::files_of(&store));
        let mut own_files = progress.into_iter().flatten().chain(paths::key_file());
        if own_files.any(|own| self.replaces(&own)) || author_key::is_key_file(path) {
            console.fail(msg!("output.own-file", path = path.display()));
            return false;
        }
        check_io(console, path, atomic_file::check_writable(path))
    }

    pub fn permit(&self, console: &mut Console, new_content: NewContent) -> Option<WritePermit> {
        self.permit_read_with(console, &ReadOptions::default(), new_content)
    }

    /// Permits writing if nothing in the file would be lost, or else if the user agrees. Otherwise
    /// says why not. `options` are those that the old file is read with.
    pub fn permit_read_with(
        &self,
        console: &mut Console,
        options: &ReadOptions,
        new_content: NewContent,
    ) -> Option<WritePermit> {
        let Some(path) = self.path() else {
            return Some(WritePermit {
                path: None,
                version: None,
                is_forced: false,
                readers: Readers::Anyone,
            });
        };
        self.is_writable(console).then_some(())?;
        let is_gzip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        if is_gzip && !matches!(new_content, NewContent::Edit(..)) {
            console.fail(msg!("output.gzip", path = path.display()));
            return None;
        }
        let version = version_of(path);
        let losses =
            if self.force { Vec::new() } else { overwrite::losses(path, options, new_content) };
        if !losses.is_empty() {
            let what = Vec::from_iter(losses.iter().map(|loss| console.say(loss))).join(", ");
            match console.ask(&msg!("output.question", path = path.display(), what = what)) {
                Some(true) => {}
                _ => {
                    console.fail(msg!("output.would-lose", path = path.display(), what = what));
                    return None;
                }
            }
        }
        Some(WritePermit {
            path: Some(path.to_owned()),
            version,
            is_forced: self.force || !losses.is_empty(),
            readers: Readers::Anyone,
        })
    }
}

impl WritePermit {
    pub fn write(&mut self, console: &mut Console, bytes: impl AsRef<[u8]>) -> bool {
        let (readers, bytes) = (self.readers, bytes.as_ref());
        if self.path.is_none() {
            console.print(&String::from_utf8_lossy(bytes));
            return true;
        }
        self.write_with(console, |path| atomic_file::write_for(readers, path, bytes)).is_some()
    }

    pub fn write_with<T>(
        &mut self,
        console: &mut Console,
        write: impl FnOnce(&Path) -> io::Result<T>,
    ) -> Option<T> {
        let path = self.path.as_deref()?;
        if version_of(path).is_some_and(|version| Some(version) != self.version) {
            console.fail(msg!("output.changed", path = path.display()));
            return None;
        }
        let mut outcome = None;
        check_io(console, path, write(path).map(|it| outcome = Some(it)));
        self.version = version_of(path);
        outcome
    }

    /// Writes the file, unless it belongs in the JSON record. Returns the fields that say where it
    /// is.
    pub fn write_or_embed(&mut self, console: &mut Console, bytes: &[u8]) -> Option<Value> {
        let embeds_text = console.json && self.path.is_none();
        (embeds_text || self.write(console, bytes)).then(|| {
            json!({
                "output": self.path.as_deref().map(Path::to_string_lossy),
                "text": embeds_text.then(|| String::from_utf8_lossy(bytes)),
            })
        })
    }
}

/// Whether an operation on `path` has succeeded. If not, says why.
pub fn check_io(console: &mut Console, path: &Path, result: io::Result<()>) -> bool {
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => msg!("unwritable.folder", path = path.display()),
        _ => msg!("unwritable", path = path.display(), cause = error),
    };
    result.map_err(|error| console.fail(explain(error))).is_ok()
}
