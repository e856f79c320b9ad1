//! What a level file holds, whatever its format.

use estiba_rules::boxes::{Draft, Level, Solution};

use crate::{Place, Problem, keys};

/// A set of levels with its credits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Collection {
    pub title: Option<String>,
    pub author: Option<String>,
    pub email: Option<String>,
    pub url: Option<String>,
    /// Free text and unknown keys, as lines.
    pub notes: String,
    pub entries: Vec<Entry>,
    /// Problems of the whole file.
    pub problems: Vec<Problem>,
}

impl Collection {
    /// The level's own author, or else the collection's.
    pub fn author_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a str> {
        entry.author.as_deref().or(self.author.as_deref())
    }
}

/// One level of a collection, valid or not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Entry {
    /// From 1 in file order; in a JavaScript set, the N of `nivel_N`.
    pub number: usize,
    pub title: Option<String>,
    /// Only where the level names its own; see [`Collection::author_of`].
    pub author: Option<String>,
    pub notes: String,
    pub draft: Draft,
    pub snapshots: Vec<Snapshot>,
    /// Problems of the board. Those of stored solutions come from [`Entry::check`].
    pub problems: Vec<Problem>,
    /// Where the board begins.
    pub place: Option<Place>,
}

impl Entry {
    pub fn new(number: usize, draft: Draft) -> Self {
        Self { number, draft, ..Self::default() }
    }

    /// The playable level, unless the board has an error.
    pub fn level(&self) -> Option<Level> {
        if self.problems.iter().any(Problem::is_error) {
            return None;
        }
        self.draft.validate().level
    }

    /// Whether the draft is the board that the file has, valid or not, with nothing dropped.
    pub fn is_read_whole(&self) -> bool {
        const MISREAD: [&str; 5] =
            ["unknown-character", "cut-short", "malformed-xml", "script", "limit"];
        !self.problems.iter().any(|problem| problem.is_error() && MISREAD.contains(&problem.code()))
    }

    /// The title, unless it is a mere label such as `Level 12`.
    pub fn name(&self) -> Option<&str> {
        self.title.as_deref().filter(|title| !keys::is_bare_label(title))
    }
}

/// Moves stored with a level: a solution, a saved game, or reverse play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Snapshot {
    pub title: Option<String>,
    /// As written, line breaks included. Only a replay can tell what they are worth.
    pub moves: String,
    pub notes: String,
    /// They came from a file of solutions beside the levels.
    pub beside: bool,
    /// Where each line of `moves` begins.
    pub(crate) places: Vec<Place>,
}

impl Snapshot {
    pub fn new(title: Option<String>, moves: String) -> Self {
        Self { title, moves, ..Self::default() }
    }

    pub fn of_solution(solution: &Solution) -> Self {
        let scores = solution.scores();
        Self::new(Some(Self::customary_title(scores.moves, scores.pushes)), solution.lurd())
    }

    /// What other programs call a solution that has no name of its own.
    pub fn customary_title(moves: usize, pushes: usize) -> String {
        format!("Solution {moves}/{pushes}")
    }

    /// A saved game under a title that no reader takes for a solution's.
    pub fn of_saved_game(name: &str, moves: String) -> Self {
        Self::new(Some(format!("{} {name}", keys::SAVED_GAME).trim_end().to_owned()), moves)
    }

    /// The name that the player gave it. JSoko keeps that in a note, and others in the title.
    pub fn name(&self) -> Option<&str> {
        let title = self.title.as_deref();
        keys::value_in(&self.notes, &["solution name"])
            .or_else(|| title.and_then(|title| title.strip_prefix(keys::SAVED_GAME)).map(str::trim))
            .or(title)
            .filter(|name| !name.is_empty())
    }

    pub fn is_reverse(&self) -> bool {
        crate::moves::is_reverse(&self.moves)
    }

    /// Whether it is an error if these moves do not solve the level.
    pub fn claims_to_solve(&self) -> bool {
        let title = self.title.as_deref().unwrap_or_default();
        !keys::names_saved_game(title) && (self.beside || keys::names_solution(title))
    }

    /// The place of a byte of `moves`.
    pub(crate) fn place_of(&self, offset: usize) -> Option<Place> {
        let before = self.moves.get(..offset)?;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Some(self.places.get(before.matches('\n').count())?.after(&before[line_start..]))
    }

    pub(crate) fn add_line(&mut self, text: &str, place: Place) {
        if !self.places.is_empty() {
            self.moves.push('\n');
        }
        self.moves.push_str(text);
        self.places.push(place);
    }
}
