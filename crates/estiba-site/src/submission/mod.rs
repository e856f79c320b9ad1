//! Validating what an author submits. The result is a set that may be stored, or its problems.

mod checks;
mod public_copy;

use estiba_formats::public::is_address;
use estiba_formats::{Collection, Entry, Format};
use estiba_rules::msg;

use crate::error::{HttpError, HttpResult, InputProblem};
use crate::tokens::Hash;
use crate::{limits, shape_hash};

/// The fields of the form, as they came.
#[derive(Clone, Default)]
pub struct Submission {
    pub levels: Vec<u8>,
    /// Stands in for a missing title.
    pub file_name: String,
    pub solutions: Vec<u8>,
    pub title: String,
    pub author: String,
    /// For the owner alone.
    pub email: String,
    /// Whether the address inside the set may be shown.
    pub shows_email: bool,
}

/// The title and author of the set that is being replaced, for a new file that lacks them.
#[derive(Default)]
pub struct Credits {
    pub title: Option<String>,
    pub author: Option<String>,
}

/// A set whose every level is valid and has been solved by a replay.
pub struct ValidSet {
    pub digest: Hash,
    pub email: Option<String>,
    pub warnings: Vec<InputProblem>,
    /// The two files as they came. They are kept, and never served.
    pub sources: [Vec<u8>; 2],
    /// The public copy, which is all that may be served.
    pub public: Collection,
    pub public_text: String,
    pub levels: Vec<ValidLevel>,
}

pub struct ValidLevel {
    pub id: String,
    /// The hash that it shares with its copies.
    pub shape: String,
}

impl Submission {
    /// Does all the parsing and replaying, so it must not run on an async thread.
    pub fn validate(&self, earlier: Credits) -> HttpResult<ValidSet> {
        self.check_fields()?;
        let (mut set, mut warnings) = checks::read_and_replay(&self.levels, &self.solutions)?;
        self.set_credits(&mut set, earlier);
        let (public, public_text, masked) = public_copy::make(&set, self.shows_email)?;
        warnings.extend(masked);
        let level = |entry: &Entry| ValidLevel {
            id: entry.id().to_string(),
            shape: shape_hash::of_entry(entry),
        };
        Ok(ValidSet {
            digest: self.digest(),
            email: Some(self.email.clone()).filter(|email| !email.is_empty()),
            warnings,
            sources: [self.levels.clone(), self.solutions.clone()],
            levels: public.entries.iter().map(level).collect(),
            public,
            public_text,
        })
    }

    /// The two files as text for the form, where they can be read.
    pub fn texts(&self) -> [String; 2] {
        [&self.levels, &self.solutions].map(|bytes| checks::text_of(bytes).unwrap_or_default())
    }

    fn set_credits(&self, set: &mut Collection, earlier: Credits) {
        let typed = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let of_file_name = typed(&title_of_file(&self.file_name));
        set.title = typed(&self.title).or(set.title.take()).or(earlier.title).or(of_file_name);
        set.author =
            typed(&self.author).or(set.author.take()).or(sole_author(set)).or(earlier.author);
    }

    fn check_fields(&self) -> Result<(), HttpError> {
        let is_line = |text: &&String| {
            text.chars().count() <= limits::LINE_CHARS && !text.contains(char::is_control)
        };
        let message = if self.levels.trim_ascii().is_empty() {
            msg!("bad-field.levels")
        } else if ![&self.title, &self.author, &self.email].iter().all(is_line) {
            msg!("bad-field.line", limit = limits::LINE_CHARS)
        } else if !self.email.is_empty() && !is_address(&self.email) {
            msg!("bad-field.email")
        } else {
            return Ok(());
        };
        Err(HttpError::invalid(message))
    }

    /// The e-mail address is left out, or `already-submitted` would confirm a guess at it. An empty
    /// part stays in its place, since stored digests were made with one.
    fn digest(&self) -> Hash {
        let Self { levels, file_name, solutions, title, author, email: _, shows_email } = self;
        let [name, title, author] = [file_name, title, author].map(String::as_bytes);
        Hash::of_parts(&[levels, solutions, name, title, author, b"", &[u8::from(*shows_email)]])
    }
}

/// `niveles_my_set.js` is "my set".
fn title_of_file(name: &str) -> String {
    Format::stem_of(name.rsplit(['/', '\\']).next().unwrap_or_default()).replace('_', " ")
}

/// Many files name the author under each level, and not for the set.
fn sole_author(set: &Collection) -> Option<String> {
    let first = set.entries.first()?.author.clone();
    first.clone().filter(|_| set.entries.iter().all(|entry| entry.author == first))
}
