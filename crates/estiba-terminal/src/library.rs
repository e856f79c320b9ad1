//! The sets that the browser offers.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use estiba_formats::pack::Author;
use estiba_formats::progress::{FileKind, KeptFile, LevelInfo, Protection};
use estiba_formats::{Collection, Problem, ReadOptions};
use estiba_rules::LevelId;
use estiba_store::progress::{Standing, Update};
use estiba_system::level_file::{self, Access, LevelFile};

const PASSING_FILE: &str = "-";

pub struct LevelSet {
    pub name: String,
    /// The full path, or a word in its place for a set that has no file.
    pub file: String,
    /// The file or folder to remember it by.
    pub source: Option<String>,
    pub options: ReadOptions,
    pub sealed_by: Option<Author>,
    pub protection: Protection,
    /// For a set that was pasted or dropped, and is kept in the store.
    pub kept: Option<KeptFile>,
    /// Of the text, to tell whether a save has changed anything.
    pub digest: u64,
    pub collection: Collection,
    /// The identity of each level that can be played.
    pub ids: Vec<Option<String>>,
}

impl LevelSet {
    pub fn built_in() -> Vec<Self> {
        let all = estiba_game::BUILT_IN_SETS.into_iter();
        all.map(|(name, text)| {
            Self::new(
                name,
                level_file::built_in_name(name),
                estiba_formats::parse(text).unwrap_or_default(),
            )
        })
        .collect()
    }

    /// A set that is gone when the program ends, though progress in it is not.
    fn passing(name: &str, collection: Collection) -> Self {
        Self::new(name, PASSING_FILE.to_owned(), collection)
    }

    pub fn of_kept(kept: KeptFile) -> Option<Self> {
        let symbols = kept.symbols.parse().unwrap_or_default();
        let options = ReadOptions { symbols, ..ReadOptions::default() };
        let bytes = Some(&kept.bytes).filter(|_| kept.kind == FileKind::Set)?;
        let LevelFile { source, collection } = LevelFile::of_bytes(bytes, &options)?;
        let (sealed_by, protection) = (source.sealed_by, source.protection());
        let set = Self::new(&kept.name, kept.name.clone(), collection);
        Some(Self { sealed_by, protection, kept: Some(kept), ..set })
    }

    /// `source` is what the player named: the file itself, or a folder above it.
    pub fn of_file(path: &Path, source: &Path, options: &ReadOptions, file: LevelFile) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let set = match level_file::full_name(path)
            .filter(|_| path.is_file() && !level_file::is_standard_stream(path))
        {
            Some(path) => Self {
                source: level_file::full_name(source),
                ..Self::new(&name, path, file.collection)
            },
            None => Self::passing(&name, file.collection),
        };
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(&file.source.text);
        let (sealed_by, protection) = (file.source.sealed_by, file.source.protection());
        Self { options: options.clone(), sealed_by, protection, digest, ..set }
    }

    /// The set in a file, or those in a folder. Whatever holds no levels, or would need a passphrase
    /// to be asked for, is passed over.
    pub fn all_at(source: &Path, options: &ReadOptions) -> impl Iterator<Item = Self> {
        level_file::files_in(source).filter_map(move |path| {
            let file =
                LevelFile::read(&path, Access { options: Some(options), asks_in: None }).ok()?;
            let set = Self::of_file(&path, source, options, file);
            set.ids.iter().any(Option::is_some).then_some(set)
        })
    }

    fn new(name: &str, file: String, collection: Collection) -> Self {
        let ids = collection
            .entries
            .iter()
            .map(|entry| (!entry.has_errors()).then(|| entry.id().to_string()))
            .collect();
        let name = collection.title.clone().unwrap_or_else(|| name.to_owned());
        Self {
            name,
            file,
            source: None,
            options: ReadOptions::default(),
            sealed_by: None,
            protection: Protection::None,
            kept: None,
            digest: 0,
            collection,
            ids,
        }
    }

    pub fn info(&self, level: usize) -> LevelInfo {
        LevelInfo::new(
            &self.file,
            &self.collection,
            &self.collection.entries[level],
            self.protection,
        )
    }

    /// The identity of a world as a whole.
    pub fn game_id(&self) -> String {
        LevelId::of_game(self.ids.iter().flatten().map(String::as_str)).to_string()
    }

    /// For a pack with a passphrase, whose words the first release stored.
    pub fn concealment(&self) -> Option<Update> {
        let levels = self.ids.iter().flatten().cloned().collect();
        (self.protection == Protection::Passphrase)
            .then(|| Update::Conceal { levels, game: self.game_id() })
    }

    /// Whether the player can take it off the list.
    pub fn is_remembered(&self) -> bool {
        self.source.is_some() || self.kept.is_some()
    }

    pub fn is_passing(&self) -> bool {
        self.file == PASSING_FILE
    }

    pub fn errors(&self, level: usize) -> impl Iterator<Item = &Problem> {
        self.collection.entries[level].problems.iter().filter(|problem| problem.is_error())
    }
}

/// A level, by the indices of its set and of itself.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Address {
    pub set: usize,
    pub level: usize,
}

#[derive(Default)]
pub struct Library {
    pub sets: Vec<LevelSet>,
    /// The levels that have been won, by identity.
    pub standings: HashMap<String, Standing>,
}

impl Library {
    /// Adds a set unless its file is there already. Returns its index.
    pub fn add(&mut self, set: LevelSet) -> usize {
        self.find(&set.file).filter(|_| !set.is_passing()).unwrap_or_else(|| {
            self.sets.push(set);
            self.sets.len() - 1
        })
    }

    pub fn find(&self, file: &str) -> Option<usize> {
        self.sets.iter().position(|set| set.file == file)
    }

    pub fn standing(&self, at: Address) -> Option<Standing> {
        self.standings.get(self.sets[at.set].ids[at.level].as_ref()?).copied()
    }

    pub fn note_win(&mut self, id: &str, win: Standing) {
        self.standings.entry(id.to_owned()).and_modify(|it| *it = it.join(win)).or_insert(win);
    }

    pub fn is_solved(&self, at: Address) -> bool {
        self.standing(at).is_some_and(|standing| standing.origin.is_own())
    }

    pub fn solved_count(&self, set: usize) -> usize {
        self.levels(set).filter(|&at| self.is_solved(at)).count()
    }

    pub fn is_playable(&self, at: Address) -> bool {
        self.sets[at.set].ids[at.level].is_some()
    }

    fn is_unsolved(&self, at: Address) -> bool {
        self.is_playable(at) && !self.is_solved(at)
    }

    fn levels(&self, set: usize) -> impl DoubleEndedIterator<Item = Address> + Clone + use<> {
        (0..self.sets[set].ids.len()).map(move |level| Address { set, level })
    }

    /// The nearest playable level of the same set, after or before `from`.
    pub fn neighbour(&self, from: Address, forward: bool) -> Option<Address> {
        let mut playable = self.levels(from.set).filter(|&at| self.is_playable(at));
        if forward {
            playable.find(|at| at.level > from.level)
        } else {
            playable.rfind(|at| at.level < from.level)
        }
    }

    /// Looks through the rest of the set, then its beginning, then the other sets.
    pub fn next_unsolved(&self, from: Address) -> Option<Address> {
        let own = self.levels(from.set);
        let others =
            (1..self.sets.len()).flat_map(|step| self.levels((from.set + step) % self.sets.len()));
        let mut order = own.clone().skip(from.level + 1).chain(own.take(from.level)).chain(others);
        order.find(|&at| self.is_unsolved(at))
    }

    /// Where to go on in a set: at this level, or the next unsolved one if that is solved. A world goes
    /// on at this level in any case, since its game is one from the first level to the last.
    pub fn entrance(&self, Address { set, level }: Address) -> Address {
        let skips_solved = !self.sets[set].collection.is_world();
        let from_bookmark = || self.levels(set).skip(level).chain(self.levels(set));
        let unsolved = from_bookmark().find(|&at| skips_solved && self.is_unsolved(at));
        unsolved
            .or_else(|| from_bookmark().find(|&at| self.is_playable(at)))
            .unwrap_or(Address { set, level })
    }
}
