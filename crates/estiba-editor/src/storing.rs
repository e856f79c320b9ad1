//! The set as a file, and as a draft, which also holds what no format would take for a level yet.

use estiba_formats::{
    Collection, Entry, Format, Problem, Snapshot, Written, text_can_hold, world_text, write,
};
use estiba_rules::boxes::Draft;
use estiba_rules::msg;
use serde::{Deserialize, Serialize};

use crate::Editor;
use crate::page::Page;

const DRAFT_VERSION: u32 = 1;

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
}

impl Editor {
    /// The chosen levels, numbered anew.
    pub(crate) fn collection(&self, mut is_chosen: impl FnMut(&Page) -> bool) -> Collection {
        let mut set = Collection::clone(&self.state.head);
        for (page, number) in self.state.pages.iter().filter(|page| is_chosen(page)).zip(1..) {
            let mut entry = page.entry.clone();
            entry.number = number;
            // A label such as "Level 3" would outlive a reordering.
            if entry.name().is_none() && page.entry.number != number {
                entry.title = entry.title.map(|_| number.to_string());
            }
            set.entries.push(entry);
        }
        set
    }

    /// One level with the credits of the set, as a file.
    pub fn level_text(&self, index: usize) -> String {
        let mut set = Collection::clone(&self.state.head);
        set.entries.push(self.state.pages[index].entry.clone());
        write(&set, set.own_format(), None).text
    }

    /// Without a format, in the one that holds everything. Refuses to leave out a level that is begun.
    pub fn export(&self, format: Option<Format>) -> Result<Written, Problem> {
        let is_scrap =
            |page: &Page| !self.is_world() && !page.is_empty() && !text_can_hold(&page.entry.draft);
        if let Some(index) = self.state.pages.iter().position(|page| is_scrap(page)) {
            return Err(Problem::error(msg!("editor.scrap", level = index + 1)));
        }
        let set = self.collection(|page| !page.is_empty());
        if set.entries.is_empty() {
            return Err(Problem::error(msg!("editor.empty")));
        }
        let format = format.unwrap_or(set.own_format());
        format
            .can_hold(&set)
            .then(|| write(&set, format, None))
            .ok_or_else(|| Problem::error(msg!("output.other-kind")))
    }

    pub fn draft(&self) -> StoredDraft {
        let level = |entry: &Entry| StoredLevel {
            board: world_text::section(entry).map_or_else(|| entry.rows().join("|"), str::to_owned),
            title: entry.title.clone(),
            author: entry.author.clone(),
            notes: entry.notes.clone(),
            snapshots: entry
                .snapshots
                .iter()
                .map(|it| (it.title.clone(), it.moves.clone(), it.notes.clone()))
                .collect(),
        };
        let head = &self.state.head;
        let Collection { title, author, email, url, notes, .. } = Collection::clone(head);
        StoredDraft {
            version: DRAFT_VERSION,
            header: world_text::header(head).map(str::to_owned),
            title,
            author,
            email,
            url,
            notes,
            current: self.state.current,
            levels: self.entries().map(level).collect(),
        }
    }

    pub fn of_draft(draft: StoredDraft) -> Result<Self, Problem> {
        if draft.version != DRAFT_VERSION {
            return Err(Problem::error(msg!("newer.draft", version = draft.version)));
        }
        let mut head =
            draft.header.as_deref().map_or(Ok(Collection::default()), world_text::read_header)?;
        (head.title, head.author, head.email) = (draft.title, draft.author, draft.email);
        (head.url, head.notes) = (draft.url, draft.notes);
        let mut pages = Vec::new();
        for (level, number) in draft.levels.into_iter().zip(1..) {
            let board = || Draft::from_symbols(&level.board).map(|draft| Entry::new(number, draft));
            let mut entry = match draft.header {
                Some(_) => world_text::read_level(&head, &level.board)?,
                None => board()
                    .ok_or_else(|| Problem::error(msg!("storage.damaged", cause = level.board)))?,
            };
            (entry.title, entry.author, entry.notes) = (level.title, level.author, level.notes);
            for (title, moves, notes) in level.snapshots {
                let mut snapshot = Snapshot::new(title, moves);
                snapshot.notes = notes;
                entry.snapshots.push(snapshot);
            }
            pages.push(Page::of(entry));
        }
        Ok(Self::of_pages(head, pages, draft.current))
    }
}
