//! A file as it was read, and the attempts to save it until it reads back as it should.

use estiba_rules::msg;

use super::edits::{Document, Edits};
use super::encoded_file::EncodedFile;
use super::js::JsOutline;
use super::level_order;
use super::outline::{Outline, OutlineInput};
use super::slc::SlcOutline;
use super::text::TextOutline;
use super::world::{MapOutline, WorldOutline, as_world_file, is_same_map};
use crate::moves::lurd::without_spaces;
use crate::{Collection, Entry, Format, Problem, ReadOptions, Reading, Snapshot, Spelling};
use crate::{Symbols, decode, metadata, slc, text, world};

/// How many ways of writing a level are tried before saving is refused.
const MAX_ATTEMPTS: usize = 4;

pub struct OriginalFile {
    bytes: Vec<u8>,
    options: ReadOptions,
    format: Format,
    text: String,
    collection: Collection,
}

impl OriginalFile {
    /// Reads a file, whatever its mistakes. `format` is what its name stands for: an empty file is
    /// written in it. Sealed packs and lists of links are refused.
    pub fn read(
        bytes: Vec<u8>,
        options: ReadOptions,
        format: Option<Format>,
    ) -> Result<Self, Problem> {
        if crate::magic::is_pack(&bytes) {
            return Err(Problem::error(msg!("edit.format")));
        }
        let text = options.text_of(&bytes)?;
        let mut collection = read_leniently(&text, format)?;
        collection.entries.iter_mut().zip(0..).for_each(|(entry, at)| entry.file_index = Some(at));
        let can_save = |it: &Format| !matches!(it, Format::Link | Format::Lurd);
        let format = collection.format.or(format).unwrap_or(Format::Sok);
        if !can_save(&format) || text.trim().is_empty() && format == Format::Dat {
            return Err(Problem::error(msg!("edit.format")));
        }
        Ok(Self { bytes, options, format, text, collection })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Each level has its [`Entry::file_index`]. A world of any format is given the text of a `.world`
    /// file.
    pub fn collection(&self) -> &Collection {
        &self.collection
    }

    /// Whether the file has a place for solutions.
    pub fn holds_moves(&self) -> bool {
        self.format.holds_moves() && !self.collection.holds_only_rows
    }

    pub fn holds_level_notes(&self) -> bool {
        self.holds_moves() || self.format == Format::Js
    }

    /// The rows of each level as the file has them, mistakes included.
    pub fn written_rows(&self) -> Vec<Vec<String>> {
        let document = Document::new(&self.text);
        let outline = self.outline(&document, None);
        let rows = |level| outline.as_ref().map_or_else(|_| Vec::new(), |it| it.rows(level));
        (0..self.collection.entries.len()).map(rows).collect()
    }

    /// The file with the levels and credits of `set`. A level with a file index takes its text from
    /// there, and all that is the same is copied byte for byte. What the file has no place for
    /// is left out: see [`holds_moves`](Self::holds_moves). `spelling` is for new moves.
    pub fn save(&self, set: &Collection, spelling: Spelling) -> Result<Vec<u8>, Problem> {
        if !set.entries.is_empty() && !self.format.can_hold(set) {
            return Err(Problem::error(msg!("output.other-kind")));
        }
        if let Some(name) = self.tile_without_symbol(set) {
            return Err(Problem::error(msg!("symbols.needed", name = name)));
        }
        let mut set = set.clone();
        for entry in &mut set.entries {
            entry.snapshots.retain(|_| self.holds_moves());
            if !self.holds_level_notes() && entry.map.is_none() {
                entry.notes.clear();
            }
        }
        if self.text.trim().is_empty() {
            return Ok(crate::write(&set, self.format, spelling).text.into_bytes());
        }
        let file = EncodedFile::new(&self.bytes, self.options.encoding.as_deref())?;
        let document = Document::new(file.text());
        let outline = self.outline(&document, spelling)?;
        let (mut attempts, mut set_attempt) = (vec![0; set.entries.len()], 0);
        loop {
            let mut edits = Edits::default();
            outline.edit_set(&self.collection, &set, set_attempt, &mut edits);
            level_order::edit(&*outline, &document, &self.collection, &set, &attempts, &mut edits)
                .map_err(|position| self.save_error(position))?;
            if edits.is_empty() && self.differences(&set, &self.collection) == (false, None) {
                return Ok(self.bytes.clone());
            }
            let (bytes, text) = file.assemble(&edits.pieces(document.whole()));
            let read = read_leniently(&self.options.symbols.translate(text), Some(self.format));
            let (set_differs, level) = match read {
                Err(problem) if problem.is_limit() => return Err(Problem::error(problem.message)),
                read => self.differences(&set, &read.unwrap_or_default()),
            };
            // An unedited level is rewritten only if no edited neighbour could be the cause.
            let is_edited = |&at: &usize| !self.is_unchanged(&set.entries[at]);
            let suspects = level.into_iter().flat_map(|at| [at, at.wrapping_sub(1), at + 1]);
            let suspects =
                suspects.filter(|&at| attempts.get(at).is_some_and(|&it| it < MAX_ATTEMPTS - 1));
            let suspect = suspects.clone().find(is_edited).or(suspects.clone().next());
            match suspect.filter(|_| attempts.iter().sum::<usize>() < 4 * MAX_ATTEMPTS) {
                _ if !set_differs && level.is_none() => return Ok(bytes),
                _ if set_differs && set_attempt == 0 => set_attempt += 1,
                Some(at) => attempts[at] += 1,
                None => return Err(self.save_error(level)),
            }
        }
    }

    fn outline<'a>(
        &'a self,
        document: &'a Document,
        spelling: Spelling,
    ) -> Result<Box<dyn Outline + 'a>, Problem> {
        let (text, collection, symbols) = (&self.text, &self.collection, &self.options.symbols);
        let source = OutlineInput { document, text, collection, symbols, spelling };
        Ok(match self.format {
            Format::Slc => Box::new(SlcOutline::new(source)),
            Format::Js => Box::new(JsOutline::new(source)),
            Format::World | Format::Dat if collection.holds_only_rows => {
                Box::new(MapOutline(source))
            }
            Format::World => Box::new(WorldOutline::new(source)),
            _ => Box::new(TextOutline::new(source)?),
        })
    }

    /// A newly drawn tile that neither the file nor the named symbols have a symbol for.
    fn tile_without_symbol(&self, set: &Collection) -> Option<&'static str> {
        let has = |set: &Collection, tile| {
            set.entries.iter().any(|it| it.draft.tile_rows().any(|row| row.contains(&tile)))
        };
        let is_new = |tile| has(set, tile) && !has(&self.collection, tile);
        let missing = |tile| self.options.symbols.missing_name(tile).filter(|_| is_new(tile));
        Symbols::NAMES.into_iter().find_map(|(_, tile)| missing(tile))
    }

    fn save_error(&self, position: impl Into<Option<usize>>) -> Problem {
        Problem::error(match position.into() {
            _ if self.collection.holds_only_rows => msg!("edit.only-redraws"),
            Some(position) => msg!("edit.level-misread", level = position + 1),
            None => msg!("edit.set-misread"),
        })
    }

    fn is_unchanged(&self, entry: &Entry) -> bool {
        let old = entry.file_index.and_then(|file_index| self.collection.entries.get(file_index));
        old.is_some_and(|old| self.is_same_level(entry, old))
    }

    /// Whether the credits differ, and the first level that does.
    fn differences(&self, wanted: &Collection, read: &Collection) -> (bool, Option<usize>) {
        let credits = |set: &Collection| match &set.verbatim {
            Some(header) => trimmed_lines(header),
            None => [&set.title, &set.author, &set.email, &set.url]
                .map(|credit| trimmed_lines(credit.as_deref().unwrap_or_default()).join(" "))
                .into_iter()
                .chain(trimmed_lines(&set.notes))
                .collect(),
        };
        let count = wanted.entries.len();
        let differs = |&at: &usize| {
            read.entries.get(at).is_none_or(|read| !self.is_same_level(&wanted.entries[at], read))
        };
        let surplus = || (read.entries.len() > count).then(|| count.saturating_sub(1));
        // The header of a maze is generated from its rows, so it is compared with the one first
        // read.
        let is_maze = wanted.is_world() && self.collection.holds_only_rows;
        let stored = if is_maze { &self.collection } else { read };
        (credits(wanted) != credits(stored), (0..count).find(differs).or_else(surplus))
    }

    fn is_same_level(&self, wanted: &Entry, read: &Entry) -> bool {
        if wanted.map.is_some() {
            let runs = |it: &Entry| {
                Vec::from_iter(it.snapshots.iter().map(|run| without_spaces(&run.moves)))
            };
            let section = |it: &Entry| trimmed_lines(it.verbatim.as_deref().unwrap_or_default());
            return match self.collection.holds_only_rows {
                true => is_same_map(self.format, &self.collection, wanted, read),
                false => section(wanted) == section(read) && runs(wanted) == runs(read),
            };
        }
        let line = |text: &Option<String>| trimmed_lines(text.as_deref().unwrap_or_default());
        // Some formats must label a level that has no title.
        let is_label =
            wanted.title.is_none() && read.title.as_deref().is_some_and(metadata::is_bare_label);
        let steps =
            |it: &Snapshot| Some(Reading::new(&wanted.level()?, &it.moves, None).ok()?.moves);
        let is_same_snapshot = |(wanted, read): (&Snapshot, &Snapshot)| {
            let (moves, read_moves) = (without_spaces(&wanted.moves), without_spaces(&read.moves));
            (wanted.title.is_none() || line(&wanted.title) == line(&read.title))
                && trimmed_lines(&wanted.notes) == trimmed_lines(&read.notes)
                && (moves == read_moves
                    || moves == read_moves.trim_end_matches('*')
                    || steps(wanted).is_some_and(|moves| Some(moves) == steps(read)))
        };
        wanted.draft == read.draft
            && wanted.is_read_whole() == read.is_read_whole()
            && (is_label || line(&wanted.title) == line(&read.title))
            && line(&wanted.author) == line(&read.author)
            && trimmed_lines(&wanted.notes) == trimmed_lines(&read.notes)
            && wanted.snapshots.len() == read.snapshots.len()
            && wanted.snapshots.iter().zip(&read.snapshots).all(is_same_snapshot)
    }
}

/// The lines that are not blank.
fn trimmed_lines(text: &str) -> Vec<String> {
    let text = decode::clean(text);
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// Also reads a file with no level yet, and a world with a bad first line, so that they can be
/// edited.
fn read_leniently(source: &str, format: Option<Format>) -> Result<Collection, Problem> {
    if source.trim().is_empty() {
        return Ok(Collection::default());
    }
    let is_world = world::read::is_world_file(source)
        || format == Some(Format::World) && source.to_ascii_lowercase().contains("[level");
    match crate::parse(source) {
        Err(problem) if problem.is_limit() => Err(problem),
        _ if is_world => world::read::read_leniently(source),
        Ok(set) if set.is_world() => as_world_file(set),
        Err(problem)
            if problem.code() == "no-level" && slc::read::root_offset(source).is_none() =>
        {
            match format {
                Some(Format::World) => world::read::read_leniently(source),
                Some(format) if !format.is_text() => Err(problem),
                _ => Ok(text::read::read_header(source)),
            }
        }
        read => read,
    }
}
