//! The screen of a world, and the panels for its title and its endings.

use estiba_formats::progress::HighScore;
use estiba_game::worlds::{Phase, Scene, WorldGame, task};
use estiba_game::{Action, Stride};
use estiba_rules::{Message, msg};
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Padding, Paragraph};

use super::board::Painter;
use super::fallback::Abilities;
use super::tiles::WorldPainter;
use super::words::{Words, wrapped};
use super::{bars, browser, palette};
use crate::app::App;
use crate::library::LevelSet;
use crate::state::{Roaming, Viewport};

const PANEL_WIDTH: u16 = 52;
const SCORES_SHOWN: usize = 5;

pub fn draw(frame: &mut Frame, app: &mut App, words: Words, abilities: Abilities) {
    let [title, room, scores, message, prompts] = bars::areas(frame.area());
    let Some(roaming) = &mut app.roaming else { return };
    let (game, set) = (&roaming.game, &app.library.sets[roaming.set]);
    let painter = WorldPainter { scene: Scene::new(game.attempt().rules()), abilities };

    let viewport = Viewport::new(
        room,
        game.world().map().grid(),
        painter.usual_zoom(),
        app.settings.zoom,
        &mut roaming.camera,
        game.player(),
    );
    viewport.draw(frame.buffer_mut(), &painter);
    roaming.viewport = Some(viewport);

    bars::draw_title(frame, title, &app.library, roaming.at(), words);
    frame.render_widget(bars::facts(game.facts(), words, scores.width).centered(), scores);
    frame.render_widget(words.prompts(&keys(game, words), prompts.width).centered(), prompts);
    draw_panel(frame, room, roaming, set, words);
    let line = match (&roaming.mistake, &app.notice) {
        (Some(mistake), _) => {
            let place =
                mistake.place.map_or_else(String::new, |at| format!(":{}:{}", at.line, at.column));
            let place = set.file.rsplit(['/', '\\']).next().unwrap_or_default().to_owned() + &place;
            Line::styled(
                words.say(&msg!(
                    "state.mistake",
                    place = place,
                    problem = words.say(&mistake.message)
                )),
                palette::ALARM,
            )
        }
        (_, Some(notice)) => words.notice(notice),
        _ => {
            let notes = &set.collection.entries[game.level()].notes;
            game.headline(notes).map(|headline| words.headline(&headline)).unwrap_or_default()
        }
    };
    // The scores matter in play, so a long message grows above them and not over them.
    let is_long = line.width() > usize::from(message.width);
    bars::draw_notice(
        frame,
        if is_long { Rect { y: scores.y - 1, ..message } } else { message },
        line,
    );
}

fn draw_panel(frame: &mut Frame, room: Rect, roaming: &Roaming, set: &LevelSet, words: Words) {
    let (game, state) = (&roaming.game, roaming.game.attempt().rules().state());
    let width = PANEL_WIDTH.min(room.width);
    let text = |text: &str, style: Style| {
        wrapped(text, usize::from(width - 4)).into_iter().map(move |line| line.style(style))
    };
    let say = |message: Message, style| text(&words.say(&message), style);
    let mut lines: Vec<Line> = match game.phase() {
        Phase::Playing => return,
        Phase::Title => {
            let mut lines: Vec<Line> = text(&set.name, palette::KEY).collect();
            lines.extend(
                set.collection.author.iter().flat_map(|author| text(author, palette::QUIET)),
            );
            lines.extend(set.sealed_by.iter().flat_map(|author| {
                say(msg!("sealed-by", fingerprint = author.fingerprint()), palette::QUIET)
            }));
            lines.push(Line::default());
            let notes = set.collection.notes.replace('\n', " ");
            lines.extend(
                text(
                    &if notes.is_empty() { words.say(&task(game.world().goal())) } else { notes },
                    Style::new(),
                )
                .take(6),
            );
            lines
        }
        _ => Vec::new(),
    };
    if let Some([heading, result]) = game.ending() {
        let style = match game.phase() {
            Phase::GameOver => palette::ALARM,
            Phase::Victory => palette::STRONG.fg(palette::HELMET),
            _ => palette::STRONG.fg(palette::PLACED),
        };
        lines.extend(say(heading, style).chain([Line::default()]).chain(say(result, Style::new())));
    }
    if game.phase() != Phase::LevelComplete && !roaming.high_scores.is_empty() {
        lines.push(Line::default());
        lines.extend(say(msg!("panel.high-scores"), palette::QUIET));
        let own = HighScore {
            score: state.score(),
            level: game.level() + 1,
            won: game.phase() == Phase::Victory,
        };
        for (high, rank) in roaming.high_scores.iter().take(SCORES_SHOWN).zip(1..) {
            let how = words.say(&high.extent());
            let line = Line::raw(format!("{rank}. {:>7}  {how:<10}", high.score));
            lines.push(if *high == own && game.phase() != Phase::Title {
                line.style(palette::KEY)
            } else {
                line
            });
        }
    }
    let area = room.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 4));
    let block = browser::frame_of("", true)
        .padding(Padding::uniform(u16::from(area.height > 6)))
        .title_bottom(words.prompts(&keys(game, words)[..1], width).centered());
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).centered().block(block), area);
}

fn keys(game: &WorldGame, words: Words) -> Vec<(String, Message)> {
    let key = |action, what| (words.key_for(action), what);
    let undo = (!game.is_real_time()).then(|| key(Action::Undo(Stride::Move), msg!("prompt.undo")));
    let mut keys = match game.phase() {
        _ if game.is_watching() => return bars::replay_keys(words, true),
        Phase::Title if game.is_begun() => {
            vec![
                key(Action::Confirm, msg!("prompt.go-on")),
                key(Action::Restart, msg!("prompt.new-game")),
            ]
        }
        Phase::Title => vec![key(Action::Confirm, msg!("prompt.start"))],
        Phase::LevelComplete => vec![
            key(Action::Confirm, msg!("prompt.next-level")),
            key(Action::Replay, msg!("prompt.replay")),
        ],
        Phase::Victory => vec![
            key(Action::Confirm, msg!("prompt.new-game")),
            key(Action::Replay, msg!("prompt.replay")),
        ],
        Phase::GameOver => [
            key(Action::Confirm, msg!("prompt.new-game")),
            key(Action::Restart, msg!("prompt.retry")),
        ]
        .into_iter()
        .chain(undo)
        .collect(),
        Phase::Playing => {
            let idle = key(
                Action::Toggle,
                if game.is_real_time() { msg!("prompt.pause") } else { msg!("prompt.wait") },
            );
            [(words.movement_keys(), msg!("prompt.move")), idle]
                .into_iter()
                .chain(undo)
                .chain([key(Action::Restart, msg!("prompt.restart"))])
                .collect()
        }
    };
    let has_others = game.phase() == Phase::Title && game.has_other_games();
    keys.extend(has_others.then(|| key(Action::Undo(Stride::Move), msg!("prompt.earlier-game"))));
    keys.extend([
        key(Action::Back, msg!("prompt.levels")),
        key(Action::Quit, msg!("prompt.quit")),
        key(Action::Help, msg!("prompt.help")),
    ]);
    keys
}
