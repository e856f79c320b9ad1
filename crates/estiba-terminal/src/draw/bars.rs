//! The lines above and below a board, whatever its game.

use estiba_game::{Action, Stride};
use estiba_rules::{Direction, Message, msg};
use estiba_system::printable::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::palette;
use super::words::{self, Words};
use crate::library::{Address, Library};

/// The title, the board, the scores, a message and the keys.
pub fn areas(screen: Rect) -> [Rect; 5] {
    let line = Constraint::Length(1);
    screen.layout(&Layout::vertical([line, Constraint::Fill(1), line, line, line]))
}

pub fn draw_title(frame: &mut Frame, area: Rect, library: &Library, at: Address, words: Words) {
    let set = &library.sets[at.set];
    let entry = &set.collection.entries[at.level];
    let level = words.say(&msg!("title.level", number = entry.number, count = set.ids.len()));
    let mut parts = vec![Span::raw(format!(" {level}")).bold()];
    parts.extend(library.is_solved(at).then(|| Span::raw(" ✓")));
    parts.extend(entry.name().map(|name| Span::raw(format!("  {}", printable(name))).bold()));
    let credits = [Some(set.name.as_str()), set.collection.author_of(entry)];
    parts.extend(
        credits
            .into_iter()
            .flatten()
            .map(|credit| Span::raw(format!("  ·  {}", printable(credit)))),
    );
    frame.render_widget(Line::from(parts).style(palette::TITLE_BAR), area);
}

/// Labels with their values, as many as fit.
pub fn facts(facts: Vec<(Message, String)>, words: Words, width: u16) -> Line<'static> {
    let mut line = Line::default();
    for (label, value) in facts {
        let spans = [
            Span::styled(format!(" {} ", words.say(&label)), palette::QUIET),
            Span::raw(printable(&value) + " ").bold(),
        ];
        if line.width() + spans.iter().map(Span::width).sum::<usize>() <= usize::from(width) {
            line.extend(spans);
        }
    }
    line
}

/// A notice that is too long for its line grows upward.
pub fn draw_notice(frame: &mut Frame, line: Rect, notice: Line) {
    let height =
        words::wrapped(&notice.to_string(), line.width.into()).len().min(line.y.into()) as u16;
    let area = Rect { y: line.bottom() - height, height, ..line };
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(notice).centered().wrap(Wrap { trim: true }), area);
}

/// While the solver plays the player's own game, the arrows take over instead of stepping.
pub fn replay_keys(words: Words, is_watching: bool) -> Vec<(String, Message)> {
    let pair = |first, second| format!("{} {}", words.key_for(first), words.key_for(second));
    let arrows = [Direction::Left, Direction::Right].map(words::arrow).concat();
    vec![
        (words.key_for(Action::Toggle), msg!("prompt.pause")),
        (
            if is_watching {
                arrows
            } else {
                pair(Action::Undo(Stride::Move), Action::Redo(Stride::Move))
            },
            msg!("prompt.step"),
        ),
        (pair(Action::More, Action::Less), msg!("prompt.speed")),
        (words.key_for(Action::Back), msg!("prompt.stop")),
    ]
}
