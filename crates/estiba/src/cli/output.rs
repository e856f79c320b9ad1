//! Where `-o` sends a file.

use std::io;
use std::path::Path;

use estiba_rules::msg;

use super::args::Output;
use super::console::Console;
use crate::level_file::is_standard_stream;
use crate::output_file;

impl Output {
    /// The file to write, unless the output is standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_stream(path))
    }

    /// Whether the output can and may be written. If not, says why.
    pub fn is_allowed<'a>(
        &self,
        console: &mut Console,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> bool {
        let Some(path) = self.path() else { return true };
        let is_output = |input: &Path| match is_standard_stream(input) {
            true => same_file::Handle::stdin().is_ok_and(|stdin| {
                same_file::Handle::from_path(path).is_ok_and(|out| out == stdin)
            }),
            false => input.is_file() && same_file::is_same_file(input, path).unwrap_or(false),
        };
        if !self.force && path.is_file() && inputs.into_iter().any(is_output) {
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
}

pub fn succeeded(console: &mut Console, path: &Path, result: io::Result<()>) -> bool {
    result
        .map_err(|error| console.fail(msg!("unwritable", path = path.display(), cause = error)))
        .is_ok()
}
