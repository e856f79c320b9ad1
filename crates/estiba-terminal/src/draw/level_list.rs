//! The screen that lists the sets and their levels, with a preview.

use std::collections::HashMap;

use estiba_formats::Entry;
use estiba_formats::progress::Origin;
use estiba_game::boxes::BoxSquare;
use estiba_game::controller::{LevelSet, Location};
use estiba_game::{Action, Game, Key};
use estiba_rules::boxes::Tile;
use estiba_rules::msg;
use estiba_rules::worlds::{DEFAULT_SEED, Pace};
use estiba_store::progress::BestWin;
use estiba_system::printable::{fitted, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::boxes::BoxPainter;
use super::capabilities::Capabilities;
use super::words::Words;
use super::{bars, board, game, palette};
use crate::app::App;
use crate::state::Pane;

type Wins = HashMap<String, BestWin>;

/// Below this width there is no room for a preview.
const NARROW: u16 = 60;

pub fn draw(frame: &mut Frame, app: &mut App, words: Words, capabilities: Capabilities) {
    let Some(screen) = &mut app.list else { return };
    let (all, wins) = (app.controller.sets(), &app.controller.host.wins);
    let set = &all[screen.set];
    let rows =
        [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [title, body, message, prompts] = frame.area().layout(&Layout::vertical(rows));
    let list_width =
        if body.width < NARROW { body.width / 2 } else { (body.width * 3 / 10).min(36) };
    let columns =
        [Constraint::Length(list_width), Constraint::Length(list_width), Constraint::Fill(1)];
    let [sets, levels, preview] = body.layout(&Layout::horizontal(columns));

    frame.render_widget(Line::styled(" Estiba", palette::TITLE_BAR).bold(), title);
    let (title, has_focus) = (words.say(&msg!("browser.sets")), screen.in_sets);
    let list = List { title, count: all.len(), chosen: screen.set, has_focus };
    list.draw(frame, sets, &mut screen.sets, |set, width| set_row(&all[set], wins, width));
    let (title, has_focus) = (words.say(&msg!("browser.levels")), !screen.in_sets);
    let list = List { title, count: set.entries().len(), chosen: screen.level, has_focus };
    list.draw(frame, levels, &mut screen.levels, |level, width| level_row(set, level, wins, width));
    if body.width >= NARROW {
        draw_preview(frame, preview, set, screen.level, wins, words, capabilities);
    }

    let prompt = |action, what| (words.key_for(action), what);
    let confirm = if screen.in_sets { msg!("prompt.levels") } else { msg!("prompt.play") };
    let mut keys = vec![
        (words.movement_keys(), msg!("prompt.choose")),
        prompt(Action::Confirm, confirm),
        prompt(Action::NextUnsolved, msg!("prompt.next-unsolved")),
    ];
    if screen.in_sets && !matches!(set.location, Location::BuiltIn { .. }) {
        keys.push((words.key(Key::Delete), msg!("prompt.forget")));
    }
    keys.push(prompt(Action::Quit, msg!("prompt.quit")));
    keys.push(prompt(Action::Help, msg!("prompt.help")));
    frame.render_widget(words.prompts(&keys, prompts.width).centered(), prompts);
    let origin = match set.seal_notice() {
        None if matches!(set.location, Location::Disk { .. }) => printable(&set.file),
        seal => words.say(&seal.unwrap_or(msg!("browser.how-to-add"))),
    };
    frame.render_widget(Line::styled(origin, palette::QUIET).centered(), message);
    if let Some(notice) = &app.notice {
        bars::draw_notice(frame, message, words.line(&notice.message, notice.tone));
    }
}

struct List {
    title: String,
    count: usize,
    chosen: usize,
    has_focus: bool,
}

impl List {
    /// Only the rows on screen are made, since a set may have thousands.
    fn draw(
        self,
        frame: &mut Frame,
        area: Rect,
        pane: &mut Pane,
        row: impl Fn(usize, usize) -> Line<'static>,
    ) {
        let block = bars::border(&self.title, self.has_focus);
        pane.show(block.inner(area), self.chosen, self.count);
        frame.render_widget(block, area);
        for (area, index) in pane.area.rows().zip(pane.first_row..self.count) {
            frame.render_widget(row(index, area.width.into()), area);
            if index == self.chosen {
                let style =
                    if self.has_focus { palette::CHOSEN } else { palette::KEY.underlined() };
                frame.buffer_mut().set_style(area, style);
            }
        }
    }
}

fn set_row(set: &LevelSet, wins: &Wins, width: usize) -> Line<'static> {
    let won = set.contents().ids.iter().flatten().filter_map(|id| wins.get(id));
    let (solved, count) = (won.filter(|win| win.origin.is_own()).count(), set.entries().len());
    let progress = format!(" {solved}/{count} ");
    let name = fitted(&format!(" {}", set.title()), width.saturating_sub(progress.len()));
    let style = if solved == count { palette::SOLVED } else { palette::QUIET };
    Line::from(vec![Span::raw(name), Span::styled(progress, style)])
}

fn level_row(set: &LevelSet, level: usize, wins: &Wins, width: usize) -> Line<'static> {
    let (entry, digits) = (&set.entries()[level], set.entries().len().to_string().len());
    let mark = match set.id(level).and_then(|id| wins.get(id)) {
        Some(win) if !win.origin.is_own() => Span::styled(" ? ", palette::QUIET),
        Some(_) => Span::styled(" ✓ ", palette::SOLVED),
        None if set.id(level).is_some() => Span::raw("   "),
        None => Span::styled(" ! ", palette::ALARM),
    };
    let text = format!("{:digits$} {}", entry.number, entry.name().unwrap_or_default());
    Line::from(vec![mark, Span::raw(fitted(&text, width.saturating_sub(3)))])
}

fn draw_preview(
    frame: &mut Frame,
    area: Rect,
    set: &LevelSet,
    level: usize,
    wins: &Wins,
    words: Words,
    capabilities: Capabilities,
) {
    let (entry, count) = (&set.entries()[level], set.entries().len());
    let number = || words.say(&msg!("title.level", number = entry.number, count = count));
    let block = bars::border(&entry.name().map_or_else(number, printable), false);
    let facts_height = if set.id(level).is_some() { 3 } else { 6 };
    let [picture, facts] = block
        .inner(area)
        .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(facts_height)]));
    frame.render_widget(block, area);

    let game = Game::new(entry, DEFAULT_SEED);
    let look = |square| BoxSquare::of_draft(&entry.draft, square);
    let painter = match &game {
        Some(game) => game::painter(game, capabilities),
        None => Box::new(BoxPainter { look, capabilities }),
    };
    board::draw_preview(frame.buffer_mut(), picture, capabilities, &entry.grid(), &*painter);

    let (state, style) = match (set.id(level).and_then(|id| wins.get(id)), set.error(level)) {
        (Some(win), _) if win.origin == Origin::Hinted => (msg!("browser.hinted"), palette::QUIET),
        (Some(win), _) if !win.origin.is_own() => (msg!("browser.by-solver"), palette::QUIET),
        (Some(_), _) if entry.map.is_some() => (msg!("browser.won"), palette::SOLVED),
        (Some(best), _) => {
            (msg!("browser.solved", moves = best.moves, pushes = best.pushes), palette::SOLVED)
        }
        (None, Some(error)) => (error.message.clone(), palette::ALARM),
        (None, None) => (msg!("browser.unsolved"), palette::QUIET),
    };
    let state = Line::styled(words.say(&state), style);
    let author = printable(set.collection().author_of(entry).unwrap_or_default());
    let lines = vec![Line::raw(size(entry, words)), state, Line::styled(author, palette::QUIET)];
    frame.render_widget(Paragraph::new(lines).centered().wrap(Wrap { trim: true }), facts);
}

pub fn size(entry: &Entry, words: Words) -> String {
    if let Some(map) = &entry.map {
        let (width, height) = (map.grid().width(), map.grid().height());
        return words.say(&match map.settings.pace {
            Pace::Turns => msg!("level-size.turns", width = width, height = height),
            Pace::RealTime { .. } => msg!("level-size.real-time", width = width, height = height),
        });
    }
    let (draft, boxes) = (&entry.draft, entry.draft.find(Tile::has_box).count());
    words.say(&msg!("level-size", width = draft.width(), height = draft.height(), boxes = boxes))
}
