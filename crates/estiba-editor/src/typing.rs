//! The level as text, and the mistakes in what is typed.

use estiba_formats::{Problem, world_text};
use estiba_rules::boxes::Tile;
use estiba_rules::msg;

use crate::Editor;
use crate::page::{Mistyped, Page};

impl Editor {
    /// The rows of a Sokoban board, or the whole section of a world's level with its runs.
    pub fn text(&self) -> String {
        let Page { entry, written, mistyped, .. } = self.page();
        let rows = || entry.rows().into_iter().map(|row| row + "\n").collect();
        let typed = mistyped.as_ref().map(|it| it.text.clone());
        typed
            .or(written.clone())
            .or_else(|| world_text::section_with_runs(entry))
            .unwrap_or_else(rows)
    }

    /// Text that is no level is kept as it is, to be mended.
    pub fn set_text(&mut self, text: &str) {
        self.cancel();
        let (page, head) = (self.page(), &self.state.head);
        let taken = match self.is_world() {
            true => page.reread(head, text).map(Page::of),
            false if holds_several_boards(text) => Err(Problem::error(msg!("editor.one-board"))),
            false => page.alphabet().read(text).and_then(|it| page.repainted(head, it.framed())),
        };
        let mistyped = |problem| Page {
            mistyped: Some(Mistyped { text: text.to_owned(), problem }),
            ..page.clone()
        };
        self.commit_page(
            self.state.current,
            taken.unwrap_or_else(mistyped),
            Some("board".to_owned()),
        );
    }

    /// Whether the level has an error that its canvas cannot show.
    pub fn has_bad_text(&self) -> bool {
        let Page { entry, written, mistyped, .. } = self.page();
        let flaws = || entry.map.iter().flat_map(|map| map.validate().flaws);
        let is_of_text = |problem: &Problem| {
            problem.is_error()
                && problem.code() != "bad-header"
                && flaws().all(|flaw| flaw.message != problem.message)
        };
        mistyped.is_some() || written.is_some() || entry.problems.iter().any(is_of_text)
    }

    /// The problems of the level's text, with their places in `shown`, which is that text as it was
    /// typed.
    pub fn mistakes_in_text(&self, shown: &str) -> Vec<Problem> {
        let page = self.page();
        match (&page.mistyped, &page.written) {
            (Some(mistyped), _) => vec![mistyped.problem.clone()],
            (_, Some(rows)) => match page.alphabet().read(rows) {
                Err(problem) => vec![problem],
                Ok(_) => {
                    page.entry.problems.iter().map(|problem| problem.clone().at(None)).collect()
                }
            },
            _ if self.is_world() => world_text::mistakes(&self.state.head, shown).1,
            _ => Vec::new(),
        }
    }

    /// The problems of a world's settings and legend, with their places in that text.
    pub fn mistakes_in_header(&self) -> Vec<Problem> {
        match (&self.state.mistyped_header, world_text::section(self.entry())) {
            (Some(mistyped), _) => vec![mistyped.problem.clone()],
            (_, Some(section)) => world_text::mistakes(&self.state.head, section).0,
            _ => Vec::new(),
        }
    }
}

/// An empty row also parts a board in two for the reader, but only one part has a player.
fn holds_several_boards(text: &str) -> bool {
    let has_player =
        |entry: &&estiba_formats::Entry| entry.draft.find(Tile::has_player).next().is_some();
    estiba_formats::parse(text).is_ok_and(|set| set.entries.iter().filter(has_player).count() > 1)
}
