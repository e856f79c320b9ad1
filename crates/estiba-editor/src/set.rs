//! The order of the levels, and the words about them and the set.

use std::rc::Rc;

use estiba_formats::{Collection, Entry, Problem, world_text};
use estiba_rules::msg;
use serde::Deserialize;

use crate::Editor;
use crate::editor::NEW_MAP;
use crate::page::{Mistyped, Page};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    Title,
    Author,
    Url,
    Email,
    Licence,
    Notes,
    /// The settings and the legend of a world, as text.
    Header,
    LevelTitle,
    LevelAuthor,
    LevelNotes,
}

impl Editor {
    pub fn field(&self, field: Field) -> String {
        let (head, entry) = (&*self.state.head, self.entry());
        let text = match field {
            Field::Title => head.title.as_deref(),
            Field::Author => head.author.as_deref(),
            Field::Url => head.url.as_deref(),
            Field::Email => head.email.as_deref(),
            Field::Licence => head.licence(),
            Field::Notes => return head.notes_besides_licence(),
            Field::Header => self
                .state
                .mistyped_header
                .as_ref()
                .map(|it| &it.text[..])
                .or(world_text::header(head)),
            Field::LevelTitle => entry.title.as_deref(),
            Field::LevelAuthor => entry.author.as_deref(),
            Field::LevelNotes => Some(&entry.notes[..]),
        };
        text.unwrap_or_default().to_owned()
    }

    pub fn set_field(&mut self, field: Field, text: &str) {
        self.cancel();
        let (mut head, mut page) = (Collection::clone(&self.state.head), self.page().clone());
        let line = Some(text.trim().to_owned()).filter(|line| !line.is_empty());
        match field {
            Field::Title => head.title = line,
            Field::Author => head.author = line,
            Field::Url => head.url = line,
            Field::Email => head.email = line,
            Field::Licence => head.set_notes(&self.field(Field::Notes), text),
            Field::Notes => head.set_notes(text, &self.field(Field::Licence)),
            Field::Header => return self.set_header(text),
            Field::LevelTitle => page.entry.title = line,
            Field::LevelAuthor => page.entry.author = line,
            Field::LevelNotes => page.entry.notes = text.trim_end().to_owned(),
        }
        world_text::rewrite_credits(&self.state.head, &mut head);
        world_text::rewrite_level_credits(self.entry(), &mut page.entry);
        let mut next = self.state.clone();
        next.pages[next.current] = page.into();
        self.commit(State { head: head.into(), ..next }, Some(format!("{field:?}")));
    }

    /// Text that is no header is kept as it is, to be mended.
    fn set_header(&mut self, text: &str) {
        let taken = world_text::read_header(text).and_then(|head| {
            let under_it = |page: &Rc<Page>| {
                let mut entry =
                    page.reread(&head, world_text::section(&page.entry).unwrap_or_default())?;
                entry.snapshots.clone_from(&page.entry.snapshots);
                Ok(Page { mistyped: page.mistyped.clone(), ..Page::of(entry) }.into())
            };
            let pages = self.state.pages.iter().map(under_it).collect::<Result<_, Problem>>()?;
            Ok(State {
                head: head.into(),
                mistyped_header: None,
                pages,
                selection: None,
                ..self.state.clone()
            })
        });
        let mistyped = |problem| State {
            mistyped_header: Some(Mistyped { text: text.to_owned(), problem }),
            ..self.state.clone()
        };
        self.commit(taken.unwrap_or_else(mistyped), Some(format!("{:?}", Field::Header)));
    }

    /// After the current level.
    pub fn add_level(&mut self) -> Result<(), Problem> {
        let entry = match self.is_world() {
            true => world_text::read_level(&self.state.head, NEW_MAP)?,
            false => Entry::default(),
        };
        self.rearrange(|pages, current| {
            pages.insert(current + 1, Page::of(entry).into());
            current + 1
        });
        Ok(())
    }

    pub fn duplicate_level(&mut self) {
        self.rearrange(|pages, current| {
            pages.insert(current, Rc::clone(&pages[current]));
            current + 1
        });
    }

    /// A set keeps its last level.
    pub fn delete_level(&mut self) {
        if self.state.pages.len() > 1 {
            self.rearrange(|pages, current| {
                pages.remove(current);
                current.min(pages.len() - 1)
            });
        }
    }

    pub fn move_level(&mut self, to: usize) {
        let to = to.min(self.state.pages.len() - 1);
        if to != self.state.current {
            self.rearrange(|pages, current| {
                let page = pages.remove(current);
                pages.insert(to, page);
                to
            });
        }
    }

    /// Adds the levels of another set at the end, with their author. The first gets that set's
    /// other credits and its notes. Returns how many.
    pub fn import(&mut self, mut other: Collection) -> Result<usize, Problem> {
        self.cancel();
        if other.is_world() != self.is_world() {
            return Err(Problem::error(msg!("editor.other-kind")));
        }
        if !self.is_world()
            && self.state.pages.iter().all(|page| page.is_empty())
            && self.state.head.is_nameless()
        {
            let pages: Vec<Page> =
                std::mem::take(&mut other.entries).into_iter().map(Page::of).collect();
            let (count, Self { state, .. }) = (pages.len(), Self::of_pages(other, pages, None));
            self.commit(state, None);
            return Ok(count);
        }
        let mut added = Vec::new();
        for mut entry in std::mem::take(&mut other.entries) {
            let own = self.state.head.author.as_ref();
            entry.author =
                entry.author.or(other.author.clone().filter(|author| Some(author) != own));
            if added.is_empty() {
                entry.notes = [&entry.notes[..], &provenance(&other)].join("\n").trim().to_owned();
            }
            if entry.map.is_some() {
                let mut copy = world_text::adopt(&self.state.head, &entry)?;
                copy.snapshots = entry.snapshots;
                entry = copy;
            }
            added.push(Rc::new(Page::of(entry)));
        }
        let count = added.len();
        self.rearrange(|pages, _| {
            pages.retain(|page| !page.is_empty());
            pages.extend(added);
            pages.len() - count
        });
        Ok(count)
    }

    /// `change` is given the current level's index, and returns the new one.
    fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Rc<Page>>, usize) -> usize) {
        self.cancel();
        let mut next = self.state.clone();
        let current = change(&mut next.pages, next.current);
        self.commit(State { current, selection: None, ..next }, None);
    }
}

fn provenance(Collection { title, email, url, notes, .. }: &Collection) -> String {
    let credits: Vec<&str> =
        [title, email, url].into_iter().flatten().map(String::as_str).collect();
    if credits.is_empty() {
        notes.clone()
    } else {
        format!("Source: {}\n{notes}", credits.join(", "))
    }
}
