//! The file of `estiba edit`, and the companion that holds what its format cannot.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use estiba_formats::{Collection, Entry, Format, Problem, write};
use estiba_rules::{Message, msg};

use crate::level_file::{Access, LevelFile, Refusal, Source};
use crate::output_file;

pub struct EditedFile {
    path: PathBuf,
    encoding: Option<String>,
    format: Format,
    ends_lines_with_return: bool,
    /// From then on, its absence is a mishap and not a fresh start.
    has_existed: bool,
}

#[derive(Default)]
pub struct Contents {
    /// The levels with all that the two files hold of them, as SOK or `.world`. Empty for a Sokoban set
    /// that is not begun.
    pub text: String,
    pub warnings: Vec<Message>,
    /// What the editor does not see, and saving puts back: the `::` lines of a text file, and the
    /// levels that only the companion has.
    comments: String,
    orphans: Vec<Entry>,
}

impl EditedFile {
    /// `new_format` is for a file that does not exist yet, and picks among the layouts of text.
    pub fn open(
        path: &Path,
        encoding: Option<&str>,
        new_format: Option<Format>,
    ) -> Result<Self, Box<Refusal>> {
        let (path, encoding) = (path.to_owned(), encoding.map(str::to_owned));
        let mut file = Self {
            path,
            encoding,
            format: new_format.unwrap_or(Format::Sok),
            ends_lines_with_return: false,
            has_existed: false,
        };

        let (format, source) = match file.read_main()? {
            Some(LevelFile { collection, source }) if collection.format == Some(Format::Sok) => {
                (new_format.filter(|it| it.is_text()).or(collection.format), source)
            }
            Some(LevelFile { collection, source }) => (collection.format, source),
            None => (Some(file.format), Source::new(&file.path.to_string_lossy(), String::new())),
        };
        let bytes =
            if file.has_content() { fs::read(&file.path).unwrap_or_default() } else { Vec::new() };
        let is_packed =
            source.sealed_by.is_some() || source.was_locked || bytes.starts_with(&[0x1f, 0x8b]);
        let is_kept = |format: &Format| {
            format.is_text() || matches!(format, Format::Slc | Format::Js | Format::World)
        };
        let refusal = || Refusal { source, problem: Problem::error(msg!("edit.format")) };
        file.format = format.filter(|format| is_kept(format) && !is_packed).ok_or_else(refusal)?;
        file.ends_lines_with_return = bytes.windows(2).any(|pair| pair == b"\r\n");
        file.has_existed = file.has_content();
        file.read()?;
        Ok(file)
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `levels.js.sok` beside `levels.js`, since a `levels.sok` may be something else.
    fn companion(&self) -> Option<PathBuf> {
        matches!(self.format, Format::Slc | Format::Js)
            .then(|| self.path.with_added_extension("sok"))
    }

    /// Changes whenever either file does.
    pub fn version(&self) -> String {
        let mut hasher = DefaultHasher::new();
        for path in [self.path.clone()].into_iter().chain(self.companion()) {
            fs::read(path).ok().hash(&mut hasher);
        }
        format!("{:016x}", hasher.finish())
    }

    fn has_content(&self) -> bool {
        fs::metadata(&self.path).map_or_else(
            |error| error.kind() != io::ErrorKind::NotFound,
            |it| it.is_dir() || it.len() > 0,
        )
    }

    fn read_main(&self) -> Result<Option<LevelFile>, Box<Refusal>> {
        let access = Access { encoding: self.encoding.as_deref(), asks_in: None };
        self.has_content().then(|| read_whole(&self.path, access)).transpose()
    }

    pub fn read(&self) -> Result<Contents, Box<Refusal>> {
        let Some(LevelFile { mut collection, source }) = self.read_main()? else {
            if self.has_existed {
                let problem = Problem::error(msg!("edit.gone", name = self.name()));
                return Err(Box::new(Refusal { source: Source::default(), problem }));
            }
            let text = if self.format == Format::World { estiba_game::NEW_WORLD } else { "" };
            // The companion holds everything, so a set whose file was lost comes back from it.
            let text = match self.companion_set()? {
                Some(set) => write(&set, Format::Sok, None).text,
                None => text.to_owned(),
            };
            return Ok(Contents { text, ..Contents::default() });
        };
        let mut is_renumbered = false;
        for (entry, place) in collection.entries.iter_mut().zip(1..) {
            is_renumbered |= std::mem::replace(&mut entry.number, place) != place;
        }
        let mut warnings = Vec::from_iter(is_renumbered.then(|| msg!("edit.renumbers")));
        if self.format == Format::Slc {
            warnings
                .extend(dropped_markup(&source.text, &write(&collection, Format::Slc, None).text));
        }
        let orphans =
            self.companion_set()?.map_or_else(Vec::new, |it| collection.complete_from(it));
        warnings.extend((!orphans.is_empty()).then(|| msg!("edit.orphans", count = orphans.len())));
        let comments = source
            .text
            .lines()
            .filter(|line| self.format.is_text() && line.trim_start().starts_with("::"));
        Ok(Contents {
            text: write(&collection, collection.own_format(), None).text,
            warnings,
            comments: comments.flat_map(|line| [line, "\n"]).collect(),
            orphans,
        })
    }

    fn companion_set(&self) -> Result<Option<Collection>, Box<Refusal>> {
        let path = self.companion().filter(|path| path.exists());
        path.map(|path| Ok(read_whole(&path, Access::default())?.collection)).transpose()
    }

    /// Returns the names of the files that were written.
    pub fn save(&mut self, set: &Collection) -> Result<Vec<String>, Message> {
        let written = Some(self.format)
            .filter(|format| format.can_hold(set))
            .map(|format| write(set, format, None));
        let written = written.ok_or_else(|| msg!("output.other-kind"))?;
        if written.levels < set.entries.len() {
            return Err(msg!("lost.levels", count = set.entries.len() - written.levels));
        }
        // A companion that cannot be read may hold what nothing else does.
        self.companion_set().map_err(|refusal| refusal.problem.message)?;
        let Contents { comments, orphans, .. } = self.read().unwrap_or_default();
        let companion = self.companion().filter(|path| written.needs_companion() || path.exists());
        // The companion goes first: it holds everything, should the other write fail.
        let companion = companion.map(|path| {
            let mut all = set.clone();
            all.entries.extend(orphans);
            (path, write(&all, Format::Sok, None).text)
        });
        let gap = if comments.is_empty() { "" } else { "\n" };
        let main = (self.path.clone(), comments + gap + &written.text);
        let mut names = Vec::new();
        for (path, text) in companion.into_iter().chain([main]) {
            let text = if self.ends_lines_with_return { text.replace('\n', "\r\n") } else { text };
            output_file::probe(&path)
                .and_then(|()| output_file::write_whole(&path, text.as_bytes()))
                .map_err(|error| msg!("unwritable", path = path.display(), cause = error))?;
            names.insert(0, path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        }
        (self.encoding, self.has_existed) = (None, true);
        Ok(names)
    }
}

/// Refuses a file of which saving would lose a part.
fn read_whole(path: &Path, access: Access) -> Result<LevelFile, Box<Refusal>> {
    let file = LevelFile::read(path, access)?;
    match file.collection.misreading().cloned() {
        Some(problem) => Err(Box::new(Refusal { source: file.source, problem })),
        None => Ok(file),
    }
}

/// The first word of an SLC file that a rewriting lacks, as those of comments and unknown elements do.
fn dropped_markup(source: &str, rewritten: &str) -> Option<Message> {
    fn words(line: &str) -> impl Iterator<Item = &str> {
        let parts = line.split(|it: char| !it.is_alphabetic() && it != '&');
        parts.filter(|word| word.len() > 3 && !word.contains('&'))
    }
    const OPTIONAL: [&str; 2] = ["Email", "Copyright"];
    let kept: HashSet<&str> = words(rewritten).chain(OPTIONAL).collect();
    let mut lines = source
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.contains("<?xml") && !line.contains("xmlns"));
    let (word, line) = lines
        .find_map(|(text, line)| Some((words(text).find(|word| !kept.contains(word))?, line)))?;
    Some(msg!("edit.drops-markup", word = word, line = line))
}
