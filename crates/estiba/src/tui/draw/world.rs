//! The screen of a world, and the panels for its title and its endings.

use estiba_game::worlds::{HighScore, Phase, Scene, WorldGame};
use estiba_game::{Action, RuleSet, Stride};
use estiba_rules::worlds::{Event, Goal, Thing};
use estiba_rules::{Message, msg};
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Padding, Paragraph};

use super::board::Viewport;
use super::fallback::Abilities;
use super::tiles::WorldPainter;
use super::words::{Words, wrapped};
use super::{bars, browser, palette};
use crate::tui::app::App;
use crate::tui::library::LevelSet;
use crate::tui::roaming::Roaming;

const PANEL_WIDTH: u16 = 52;
const SCORES_SHOWN: usize = 5;

pub fn draw(frame: &mut Frame, app: &mut App, words: Words, abilities: Abilities) {
    let [title, room, scores, message, prompts] = bars::areas(frame.area());
    let Some(roaming) = &mut app.roaming else { return };
    let (game, set) = (&roaming.game, &app.library.sets[roaming.set]);
    let painter = WorldPainter { scene: Scene::new(game.run().rules()), abilities };

    let viewport = Viewport::new(
        room,
        game.world().map().grid(),
        &painter,
        app.settings.zoom,
        &mut roaming.camera,
        game.player(),
    );
    viewport.draw(frame.buffer_mut(), &painter);
    roaming.viewport = Some(viewport);

    bars::draw_title(frame, title, &app.library, roaming.at(), words);
    frame.render_widget(bars::facts(facts(game), words, scores.width).centered(), scores);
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
        _ => state_line(game, set, words),
    };
    // The scores matter in play, so a long message grows above them and not over them.
    let is_long = line.width() > usize::from(message.width);
    bars::draw_notice(
        frame,
        if is_long { Rect { y: scores.y - 1, ..message } } else { message },
        line,
    );
}

fn facts(game: &WorldGame) -> Vec<(Message, String)> {
    let rules = game.run().rules();
    let (state, stage, goal) = (rules.state(), rules.stage(), game.world().goal());
    if goal.is_none() && state.score() == 0 && state.deaths() == 0 {
        let at = game.player();
        return vec![
            (msg!("score.moves"), game.run().taken().len().to_string()),
            (msg!("score.place"), format!("{}, {}", at.column, at.row)),
        ];
    }
    let mut facts = vec![
        (msg!("score.lives"), state.lives().to_string()),
        (msg!("score.score"), state.score().to_string()),
    ];
    facts.extend(
        (goal.prizes || state.prizes_left() > 0)
            .then(|| (msg!("score.prizes"), state.prizes_left().to_string())),
    );
    facts.extend(state.ticks_left(stage).map(|ticks| match rules.tick() {
        Some(tick) => (msg!("score.time"), (tick * ticks).as_millis().div_ceil(1000).to_string()),
        None => (msg!("score.turns"), ticks.to_string()),
    }));
    facts.extend(state.inventory(stage).filter_map(|(thing, count)| match thing {
        Thing::Key(name) => Some((msg!("score.key", name = name), count.to_string())),
        Thing::Item(name) => Some((msg!("score.item"), name.clone())),
        _ => None,
    }));
    facts
}

fn state_line(game: &WorldGame, set: &LevelSet, words: Words) -> Line<'static> {
    let (run, notes) = (game.run(), &set.collection.entries[game.level()].notes);
    let (message, style) = match run.rules().news() {
        _ if game.is_watching() => (bars::replay_state(run), palette::KEY),
        _ if run.is_paused() => (msg!("state.paused"), palette::KEY),
        Some(event) => tell(event),
        None if game.phase() != Phase::Playing => return Line::default(),
        None if run.taken().len() < 20 && !notes.is_empty() => {
            (msg!("state.sign", text = notes.replace('\n', " ")), palette::QUIET)
        }
        None => (task(game.world().goal()), palette::QUIET),
    };
    Line::styled(words.say(&message), style)
}

fn task(goal: Goal) -> Message {
    match (goal.prizes, goal.exit) {
        (true, true) => msg!("state.task-both"),
        (true, false) => msg!("state.task-prizes"),
        (false, true) => msg!("state.task-exit"),
        (false, false) => msg!("state.task-none"),
    }
}

fn tell(event: &Event) -> (Message, Style) {
    match event {
        Event::Sign(text) => (msg!("state.sign", text = text), palette::STRONG),
        Event::Lacks(Thing::Key(name)) => (msg!("state.lacks-key", name = name), palette::STRONG),
        Event::Lacks(Thing::Item(name)) => (msg!("state.lacks-item", name = name), palette::STRONG),
        Event::Lacks(_) | Event::GateShut => (msg!("state.gate-shut"), palette::STRONG),
        Event::PrizesLeft => (msg!("state.prizes-left"), palette::STRONG),
        Event::Took(Thing::Key(name)) => (msg!("state.took-key", name = name), palette::KEY),
        Event::Took(Thing::Item(name)) => (msg!("state.took-item", name = name), palette::KEY),
        Event::Took(Thing::Door(name)) => (msg!("state.unlocked", name = name), palette::KEY),
        Event::Took(_) => (msg!("state.took-life"), palette::KEY),
        Event::Caught => (msg!("state.caught"), palette::ALARM),
        Event::Hurt => (msg!("state.hurt"), palette::ALARM),
        Event::TimeUp => (msg!("state.time-up"), palette::ALARM),
    }
}

fn draw_panel(frame: &mut Frame, room: Rect, roaming: &Roaming, set: &LevelSet, words: Words) {
    let (game, state) = (&roaming.game, roaming.game.run().rules().state());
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
        Phase::LevelComplete => {
            say(msg!("panel.complete"), palette::STRONG.fg(palette::PLACED)).collect()
        }
        Phase::Victory => say(msg!("panel.victory"), palette::STRONG.fg(palette::HELMET)).collect(),
        Phase::GameOver => say(msg!("panel.game-over"), palette::ALARM).collect(),
    };
    if game.phase() != Phase::Title {
        lines.push(Line::default());
        lines.extend(say(
            msg!("panel.result", score = state.score(), lives = state.lives()),
            Style::new(),
        ));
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
            let how = words.say(&if high.won {
                msg!("panel.won")
            } else {
                msg!("panel.reached", level = high.level)
            });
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
        Phase::Title if game.resumable().is_some() => {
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
    keys.extend([
        key(Action::Back, msg!("prompt.levels")),
        key(Action::Quit, msg!("prompt.quit")),
        key(Action::Help, msg!("prompt.help")),
    ]);
    keys
}
