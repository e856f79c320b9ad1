//! The set as a file.

use estiba_formats::{Collection, Format, Problem, Written, text_can_hold, write};
use estiba_rules::{Message, msg};

use crate::page::Page;
use crate::{Editor, FileContents};

/// Why the set cannot be written, and the index of the level that is at fault.
#[derive(Debug)]
pub struct Refusal {
    pub message: Message,
    pub level: Option<usize>,
}

impl From<Problem> for Refusal {
    /// Its place is in a text that the author never sees.
    fn from(problem: Problem) -> Self {
        Self { message: problem.message, level: None }
    }
}

impl Editor {
    /// The chosen levels, numbered anew.
    pub(crate) fn collection(&self, mut is_chosen: impl FnMut(&Page) -> bool) -> Collection {
        let mut set = Collection::clone(&self.state.head);
        for (page, number) in self.state.pages.iter().filter(|page| is_chosen(page)).zip(1..) {
            let mut entry = page.entry.clone();
            entry.number = number;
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

    /// Every level that is begun, unless one would not be written as the author has it. A level for
    /// which `is_copied` holds needs no writing.
    fn whole_set(&self, is_copied: impl Fn(&Page) -> bool) -> Result<Collection, Refusal> {
        if self.state.mistyped_header.is_some() {
            return Err(Problem::error(msg!("editor.mistyped-header")).into());
        }
        for (index, page) in self.state.pages.iter().enumerate() {
            let message = match page {
                _ if page.mistyped.is_some() => msg!("editor.mistyped"),
                _ if self.is_world() || page.is_empty() || is_copied(page) => continue,
                _ if !page.entry.is_read_whole() => msg!("editor.mistyped"),
                _ if !text_can_hold(&page.entry.draft) => msg!("editor.scrap"),
                _ => continue,
            };
            return Err(Refusal { message, level: Some(index) });
        }
        let set = self.collection(|page| !page.is_empty());
        if set.entries.is_empty() {
            Err(Problem::error(msg!("editor.empty")).into())
        } else {
            Ok(set)
        }
    }

    /// Without a format, in the one that holds everything.
    pub fn export(&self, format: Option<Format>) -> Result<Written, Refusal> {
        let set = self.whole_set(|_| false)?;
        let format = format.unwrap_or(set.own_format());
        let written = format.can_hold(&set).then(|| write(&set, format, None));
        Ok(written.ok_or_else(|| Problem::error(msg!("output.other-kind")))?)
    }

    /// The first error that keeps these levels from being published.
    pub fn obstacle(&self, only: Option<usize>, keeps_solutions: bool) -> Option<Refusal> {
        let of_level = |(index, page): (usize, &std::rc::Rc<Page>)| {
            let review = self.review(index, Default::default());
            let broken =
                review.stored.into_iter().find(|(_, is_broken)| keeps_solutions && *is_broken);
            let message = match review.standing {
                _ if only.is_none() && page.is_empty() => return None,
                crate::Standing::Invalid => review.reason,
                _ => {
                    broken
                        .filter(|_| page.entry.check(None).problems.iter().any(Problem::is_error))?
                        .0
                }
            };
            Some(Refusal { message, level: Some(index) })
        };
        let pages = self.state.pages.iter().enumerate();
        pages.filter(|(index, _)| only.is_none_or(|only| only == *index)).find_map(of_level)
    }

    /// The file that was opened, with all changes since.
    pub fn save(&self) -> Result<FileContents, Refusal> {
        let file = self.file.as_ref().ok_or_else(|| Problem::error(msg!("edit.stream")))?;
        let old = &file.main.collection().entries;
        let is_copied = |page: &Page| {
            page.entry
                .origin
                .and_then(|index| old.get(index))
                .is_some_and(|it| it.draft == page.entry.draft)
        };
        Ok(file.save(&self.whole_set(is_copied)?)?)
    }
}
