//! The game screen: a title bar, the board, and three lines of state.

use estiba_game::boxes::{Look, Mark, secondary_scores};
use estiba_game::{Action, Stride, Tone};
use estiba_rules::boxes::{Handling, Scores};
use estiba_rules::{Message, msg};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::Painter;
use super::boxes::BoxPainter;
use super::fallback::Abilities;
use super::words::Words;
use super::{bars, palette};
use crate::app::App;
use crate::state::{Playing, Viewport};

pub fn draw(frame: &mut Frame, app: &mut App, words: Words, abilities: Abilities) {
    let [title, room, scores, message, prompts] = bars::areas(frame.area());
    if let Some(playing) = &mut app.playing {
        draw_board(frame, room, playing, app.settings.zoom, abilities);
    }
    let Some(playing) = &app.playing else { return };
    bars::draw_title(frame, title, &app.library, playing.at, words);
    draw_badges(frame, title, playing, words);
    frame.render_widget(words.prompts(&keys(playing, words), prompts.width).centered(), prompts);
    if let Some(victory) = playing.game.victory().filter(|_| !playing.game.is_searching()) {
        let victory: Vec<String> = victory.iter().map(|message| words.say(message)).collect();
        frame.render_widget(
            Line::styled(victory.join("  "), palette::WON).bold().centered(),
            scores,
        );
        frame.render_widget(
            Line::styled(
                words.say(&secondary_scores(
                    playing.game.win().map_or_else(Scores::default, |win| win.solution.scores()),
                )),
                palette::WON,
            )
            .centered(),
            message,
        );
    } else {
        frame.render_widget(
            bars::facts(playing.game.facts(), words, scores.width).centered(),
            scores,
        );
        frame.render_widget(state_line(app, playing, words).centered(), message);
    }
    if let Some(notice) = &app.notice {
        bars::draw_notice(frame, message, words.notice(notice));
    }
}

fn draw_board(
    frame: &mut Frame,
    room: Rect,
    playing: &mut Playing,
    zoom: Option<u16>,
    abilities: Abilities,
) {
    let (game, orientation) = (&playing.game, playing.orientation);
    let grid = game.level().floor().grid();
    let focus = orientation.to_view(grid, game.focus());
    let look = |seen| match game.look(orientation.to_board(grid, seen)) {
        look @ Look { mark: Some(Mark::Hint(direction)), .. } => {
            Look { mark: Some(Mark::Hint(orientation.direction_in_view(direction))), ..look }
        }
        look => look,
    };
    let painter = BoxPainter { look, abilities };
    let viewport = Viewport::new(
        room,
        &orientation.view(grid),
        painter.usual_zoom(),
        zoom,
        &mut playing.camera,
        focus,
    );
    viewport.draw(frame.buffer_mut(), &painter);
    playing.viewport = Some(viewport);
}

fn draw_badges(frame: &mut Frame, area: Rect, playing: &Playing, words: Words) {
    let view = playing.orientation;
    let badges = [
        (playing.game.handling() == Handling::Pull).then(|| msg!("badge.reverse")),
        (view.degrees() != 0).then(|| msg!("badge.turned", degrees = view.degrees())),
        view.is_mirrored().then(|| msg!("badge.mirrored")),
    ];
    let badge = |badge: &Message| Span::styled(format!(" {} ", words.say(badge)), palette::CHOSEN);
    frame.render_widget(badges.iter().flatten().map(badge).collect::<Line>().right_aligned(), area);
}

fn state_line(app: &App, playing: &Playing, words: Words) -> Line<'static> {
    words.headline(&if playing.game.is_searching() {
        (msg!("state.searching", nodes = app.adviser.nodes()), Tone::Notable)
    } else {
        playing.game.headline(playing.orientation)
    })
}

fn keys(playing: &Playing, words: Words) -> Vec<(String, Message)> {
    let (game, key) = (&playing.game, |action| words.key_for(action));
    let undo = (key(Action::Undo(Stride::Move)), msg!("prompt.undo"));
    let mut keys = if game.attempt().playback().is_some() {
        let mut keys = bars::replay_keys(words, game.is_watching());
        keys.extend(game.is_watching().then(|| (key(Action::Confirm), msg!("prompt.take-over"))));
        keys
    } else if game.win().is_some() {
        vec![
            (key(Action::Confirm), msg!("prompt.next-level")),
            (key(Action::Replay), msg!("prompt.replay")),
            (key(Action::Optimize), msg!("prompt.optimize")),
            (key(Action::Restart), msg!("prompt.again")),
            (key(Action::Back), msg!("prompt.levels")),
            (key(Action::Quit), msg!("prompt.quit")),
        ]
    } else if game.handling() == Handling::Pull {
        vec![
            (words.movement_keys(), msg!("prompt.move")),
            (key(Action::Toggle), msg!("prompt.grip")),
            (key(Action::NextArea), msg!("prompt.jump")),
            undo,
            (key(Action::Reverse), msg!("prompt.forward")),
        ]
    } else {
        vec![
            (words.movement_keys(), msg!("prompt.move")),
            undo,
            (key(Action::Restart), msg!("prompt.restart")),
            (key(Action::Hint), msg!("prompt.hint")),
            (key(Action::Back), msg!("prompt.levels")),
            (key(Action::Quit), msg!("prompt.quit")),
        ]
    };
    keys.push((key(Action::Help), msg!("prompt.help")));
    keys
}
