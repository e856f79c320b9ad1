//! The set as a draft, which also holds what no format would take for a level yet.

use estiba_formats::{Collection, Entry, Problem, Snapshot, world_text};
use estiba_rules::boxes::Draft;
use estiba_rules::msg;
use serde::{Deserialize, Serialize};

use crate::file::File;
use crate::page::Page;
use crate::{Editor, Field, FileContents};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredDraft {
    version: u32,
    /// A world's, which stands for the fields below.
    header: Option<String>,
    title: Option<String>,
    author: Option<String>,
    email: Option<String>,
    url: Option<String>,
    notes: String,
    current: usize,
    levels: Vec<StoredLevel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistyped_header: Option<String>,
    /// What the changes were made to.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<FileContents>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredLevel {
    /// Rows separated by `|`, or the section of a world.
    board: String,
    title: Option<String>,
    author: Option<String>,
    notes: String,
    /// The title, the moves and the notes of each.
    snapshots: Vec<(Option<String>, String, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<usize>,
    /// The rows as the file has them, while its board is as it was read and has an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistyped: Option<String>,
}

impl Editor {
    pub fn draft(&self) -> StoredDraft {
        let level = |Page { entry, written, mistyped, .. }: &Page| StoredLevel {
            board: world_text::section(entry).map_or_else(|| entry.rows().join("|"), str::to_owned),
            title: entry.title.clone(),
            author: entry.author.clone(),
            notes: entry.notes.clone(),
            snapshots: entry
                .snapshots
                .iter()
                .map(|it| (it.title.clone(), it.moves.clone(), it.notes.clone()))
                .collect(),
            origin: entry.origin,
            written: written.clone(),
            mistyped: mistyped.as_ref().map(|it| it.text.clone()),
        };
        let head = &self.state.head;
        let Collection { title, author, email, url, notes, .. } = Collection::clone(head);
        StoredDraft {
            version: VERSION,
            header: world_text::header(head).map(str::to_owned),
            title,
            author,
            email,
            url,
            notes,
            current: self.state.current,
            levels: self.state.pages.iter().map(|page| level(page)).collect(),
            mistyped_header: self.state.mistyped_header.as_ref().map(|it| it.text.clone()),
            file: self.file.as_ref().map(|file| file.contents.clone()),
        }
    }

    pub fn of_draft(draft: StoredDraft) -> Result<Self, Problem> {
        if draft.version != VERSION {
            return Err(Problem::error(msg!("newer.draft", version = draft.version)));
        }
        let file = draft.file.map(File::open).transpose()?;
        let read = file.as_ref().map_or_else(Vec::new, |file| file.collection().entries);
        let mut head =
            draft.header.as_deref().map_or(Ok(Collection::default()), world_text::read_header)?;
        (head.title, head.author, head.email) = (draft.title, draft.author, draft.email);
        (head.url, head.notes) = (draft.url, draft.notes);
        let (mut pages, mut mistyped) = (Vec::new(), Vec::new());
        for (level, number) in draft.levels.into_iter().zip(1..) {
            let board = || Draft::from_symbols(&level.board).map(|draft| Entry::new(number, draft));
            let mut entry = match draft.header {
                Some(_) => world_text::read_level(&head, &level.board)?,
                None => board()
                    .ok_or_else(|| Problem::error(msg!("storage.damaged", cause = level.board)))?,
            };
            let old = level.origin.and_then(|index| read.get(index));
            (entry.title, entry.author, entry.notes) = (level.title, level.author, level.notes);
            (entry.number, entry.origin) = old.map_or((number, None), |it| (it.number, it.origin));
            if let Some(old) = old.filter(|_| level.written.is_some()) {
                entry.problems.clone_from(&old.problems);
            }
            for (title, moves, notes) in level.snapshots {
                let mut snapshot = Snapshot::new(title, moves);
                snapshot.notes = notes;
                entry.snapshots.push(snapshot);
            }
            mistyped.extend(
                level
                    .mistyped
                    .or(level.written.clone().filter(|_| old.is_none()))
                    .map(|text| (pages.len(), text)),
            );
            pages.push(Page::as_read(entry, || level.written.unwrap_or_default()));
        }
        let mut editor = Self::of_pages(head, pages, file);
        for (index, text) in mistyped {
            editor.go_to(index);
            editor.set_text(&text);
        }
        draft.mistyped_header.iter().for_each(|text| editor.set_field(Field::Header, text));
        editor.forget_history();
        editor.go_to(draft.current);
        Ok(editor)
    }
}
