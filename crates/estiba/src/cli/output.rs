//! Where `-o` sends a file.

use std::io;
use std::path::Path;

use estiba_formats::Format;
use estiba_rules::msg;
use same_file::Handle;
use serde_json::{Value, json};

use super::args::Output;
use super::console::Console;
use crate::level_file::is_standard_stream;
use crate::{author_key, home, output_file};

impl Output {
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

    /// Whether the output can and may be written. If not, says why.
    pub fn is_allowed<'a>(
        &self,
        console: &mut Console,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> bool {
        let Some(path) = self.path() else { return true };
        let progress = home::progress_file().map(|store| estiba_sqlite::files_of(&store));
        let mut own_files = progress.into_iter().flatten().chain(home::key_file());
        if author_key::is_in(path) || own_files.any(|own| self.replaces(&own)) {
            console.fail(msg!("output.own-file", path = path.display()));
            return false;
        }
        if !self.force && inputs.into_iter().any(|input| self.replaces(input)) {
            console.fail(msg!("output.is-input", path = path.display()));
            return false;
        }
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            console.fail(msg!("output.gzip", path = path.display()));
            return false;
        }
        succeeded(console, path, output_file::probe(path))
    }

    pub fn write(&self, console: &mut Console, text: &str) -> bool {
        match self.path() {
            Some(path) => succeeded(console, path, output_file::write_whole(path, text.as_bytes())),
            None => {
                console.print(text);
                true
            }
        }
    }

    /// Writes the text, unless it belongs in the JSON record. Returns the fields that say where it is.
    pub fn deliver(&self, console: &mut Console, text: &str) -> Option<Value> {
        let embeds_text = console.json && self.path().is_none();
        (embeds_text || self.write(console, text)).then(|| {
            json!({
                "output": self.path().map(Path::to_string_lossy),
                "text": embeds_text.then_some(text),
            })
        })
    }
}

pub fn succeeded(console: &mut Console, path: &Path, result: io::Result<()>) -> bool {
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => msg!("unwritable.folder", path = path.display()),
        io::ErrorKind::AlreadyExists => msg!("output.exists", path = path.display()),
        _ => msg!("unwritable", path = path.display(), cause = error),
    };
    result.map_err(|error| console.fail(explain(error))).is_ok()
}
