//! The browser: sets, their levels, and a preview.

use estiba_formats::Entry;
use estiba_formats::progress::Origin;
use estiba_game::boxes::{BoxGame, Look, Records};
use estiba_game::worlds::{Scene, WorldRules};
use estiba_game::{Action, Key};
use estiba_rules::boxes::Tile;
use estiba_rules::msg;
use estiba_rules::worlds::{DEFAULT_SEED, Pace};
use estiba_system::printable::{fitted, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use super::boxes::BoxPainter;
use super::fallback::Abilities;
use super::tiles::WorldPainter;
use super::words::Words;
use super::{bars, board, palette};
use crate::app::App;
use crate::library::{Address, Library};
use crate::state::Pane;

/// Below this width there is no room for a preview.
const NARROW: u16 = 60;

pub fn draw(frame: &mut Frame, app: &mut App, words: Words, abilities: Abilities) {
    let (Some(browser), library) = (&mut app.browser, &app.library) else { return };
    let at = browser.at;
    let rows =
        [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [title, body, message, prompts] = frame.area().layout(&Layout::vertical(rows));
    let list_width =
        if body.width < NARROW { body.width / 2 } else { (body.width * 3 / 10).min(36) };
    let columns =
        [Constraint::Length(list_width), Constraint::Length(list_width), Constraint::Fill(1)];
    let [sets, levels, preview] = body.layout(&Layout::horizontal(columns));

    frame.render_widget(Line::styled(" Estiba", palette::TITLE_BAR).bold(), title);
    let list = List {
        title: words.say(&msg!("browser.sets")),
        count: library.sets.len(),
        chosen: at.set,
        has_focus: browser.in_sets,
    };
    list.draw(frame, sets, &mut browser.sets, |set, width| set_row(library, set, width));
    let count = library.sets[at.set].ids.len();
    let list = List {
        title: words.say(&msg!("browser.levels")),
        count,
        chosen: at.level,
        has_focus: !browser.in_sets,
    };
    list.draw(frame, levels, &mut browser.levels, |level, width| {
        level_row(library, Address { level, ..at }, width)
    });
    if body.width >= NARROW {
        draw_preview(frame, preview, library, at, words, abilities);
    }

    let key = |action| words.key_for(action);
    let mut keys = vec![
        (words.movement_keys(), msg!("prompt.choose")),
        (
            key(Action::Confirm),
            if browser.in_sets { msg!("prompt.levels") } else { msg!("prompt.play") },
        ),
        (key(Action::NextUnsolved), msg!("prompt.next-unsolved")),
    ];
    let set = &library.sets[at.set];
    keys.extend(
        (browser.in_sets && set.is_remembered())
            .then(|| (words.key(Key::Delete), msg!("prompt.forget"))),
    );
    keys.extend([
        (key(Action::Quit), msg!("prompt.quit")),
        (key(Action::Help), msg!("prompt.help")),
    ]);
    frame.render_widget(words.prompts(&keys, prompts.width).centered(), prompts);
    let origin = if let Some(author) = set.sealed_by {
        words.say(&msg!("sealed-by", fingerprint = author.fingerprint()))
    } else if set.source.is_some() {
        printable(&set.file)
    } else {
        words.say(&msg!("browser.how-to-add"))
    };
    frame.render_widget(Line::styled(origin, palette::QUIET).centered(), message);
    if let Some(notice) = &app.notice {
        bars::draw_notice(frame, message, words.notice(notice));
    }
}

pub fn frame_of(title: &str, has_focus: bool) -> Block<'static> {
    let style = if has_focus { palette::KEY } else { palette::QUIET };
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    Block::bordered().border_type(BorderType::Rounded).border_style(style).title(title)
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
        let block = frame_of(&self.title, self.has_focus);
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

fn set_row(library: &Library, set: usize, width: usize) -> Line<'static> {
    let (solved, count) = (library.solved_count(set), library.sets[set].ids.len());
    let progress = format!(" {solved}/{count} ");
    let name =
        fitted(&format!(" {}", library.sets[set].name), width.saturating_sub(progress.len()));
    let style = if solved == count { Style::new().fg(palette::SUCCESS) } else { palette::QUIET };
    Line::from(vec![Span::raw(name), Span::styled(progress, style)])
}

fn level_row(library: &Library, at: Address, width: usize) -> Line<'static> {
    let entries = &library.sets[at.set].collection.entries;
    let (entry, digits) = (&entries[at.level], entries.len().to_string().len());
    let mark = match library.standing(at) {
        Some(_) if !library.is_solved(at) => Span::styled(" ? ", palette::QUIET),
        Some(_) => Span::styled(" ✓ ", Style::new().fg(palette::SUCCESS)),
        None if library.is_playable(at) => Span::raw("   "),
        None => Span::styled(" ! ", palette::ALARM),
    };
    let text = format!("{:digits$} {}", entry.number, entry.name().unwrap_or_default());
    Line::from(vec![mark, Span::raw(fitted(&text, width.saturating_sub(3)))])
}

fn draw_preview(
    frame: &mut Frame,
    area: Rect,
    library: &Library,
    at: Address,
    words: Words,
    abilities: Abilities,
) {
    let set = &library.sets[at.set];
    let entry = &set.collection.entries[at.level];
    let number = || words.say(&msg!("title.level", number = entry.number, count = set.ids.len()));
    let block = frame_of(&entry.name().map_or_else(number, printable), false);
    let facts_height = if library.is_playable(at) { 3 } else { 6 };
    let [picture, facts] = block
        .inner(area)
        .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(facts_height)]));
    frame.render_widget(block, area);

    let game = entry.level().map(|level| {
        let mut game = BoxGame::new(level, Records::default());
        game.warn_of_deadlocks(false);
        game
    });
    let look = |square| {
        game.as_ref().map_or_else(|| Look::of_draft(&entry.draft, square), |game| game.look(square))
    };
    match entry.world().map(|world| WorldRules::new(&world, world.terms(DEFAULT_SEED))) {
        Some(rules) => board::draw_preview(
            frame.buffer_mut(),
            picture,
            abilities,
            &entry.grid(),
            &WorldPainter { scene: Scene::new(&rules), abilities },
        ),
        None => board::draw_preview(
            frame.buffer_mut(),
            picture,
            abilities,
            &entry.draft.grid(),
            &BoxPainter { look, abilities },
        ),
    }

    let state = match (library.standing(at), set.errors(at.level).next()) {
        (Some(win), _) if !win.origin.is_own() => {
            let how = if win.origin == Origin::Hinted {
                msg!("browser.hinted")
            } else {
                msg!("browser.by-solver")
            };
            Line::styled(words.say(&how), palette::QUIET)
        }
        (Some(_), _) if entry.map.is_some() => {
            Line::styled(words.say(&msg!("browser.won")), Style::new().fg(palette::SUCCESS))
        }
        (Some(bests), _) => Line::styled(
            words.say(&msg!("browser.solved", moves = bests.moves, pushes = bests.pushes)),
            Style::new().fg(palette::SUCCESS),
        ),
        (None, Some(error)) => Line::styled(words.say(&error.message), palette::ALARM),
        (None, None) => Line::styled(words.say(&msg!("browser.unsolved")), palette::QUIET),
    };
    let author = printable(set.collection.author_of(entry).unwrap_or_default());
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
