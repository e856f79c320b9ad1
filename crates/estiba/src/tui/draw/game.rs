//! The game screen: a title bar, the board, and three lines of state.

use estiba_game::boxes::{Look, Mark};
use estiba_game::{Action, Stride};
use estiba_rules::boxes::{Handling, Metric, Scores, Solution};
use estiba_rules::{Direction, Message, msg};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::Viewport;
use super::boxes::BoxPainter;
use super::fallback::Abilities;
use super::words::Words;
use super::{bars, palette};
use crate::tui::app::App;
use crate::tui::playing::Playing;

pub fn draw(frame: &mut Frame, app: &mut App, words: Words, abilities: Abilities) {
    let [title, room, scores, message, prompts] = bars::areas(frame.area());
    if let Some(playing) = &mut app.playing {
        draw_board(frame, room, playing, app.settings.zoom, abilities);
    }
    let Some(playing) = &app.playing else { return };
    bars::draw_title(frame, title, &app.library, playing.at, words);
    draw_badges(frame, title, playing, words);
    frame.render_widget(words.prompts(&keys(playing, words), prompts.width).centered(), prompts);
    if let Some((solution, beaten)) = playing.game.win() {
        frame.render_widget(
            Line::styled(victory(solution, beaten, words), palette::WON).bold().centered(),
            scores,
        );
        frame.render_widget(
            Line::styled(words.say(&secondary(solution.scores())), palette::WON).centered(),
            message,
        );
    } else {
        frame.render_widget(score_line(playing, words, scores.width).centered(), scores);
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
    let viewport =
        Viewport::new(room, &orientation.view(grid), &painter, zoom, &mut playing.camera, focus);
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

fn score_line(playing: &Playing, words: Words, width: u16) -> Line<'static> {
    let (game, scores) = (&playing.game, playing.game.scores());
    let (floor, position) = (game.run().rules().floor(), game.run().rules().position());
    let boxes = floor.goals().count();
    let moved =
        if game.handling() == Handling::Pull { msg!("score.pulls") } else { msg!("score.pushes") };
    let mut parts = vec![
        (msg!("score.moves"), scores.moves.to_string()),
        (moved, scores.pushes.to_string()),
        (msg!("score.boxes"), format!("{}/{boxes}", boxes - position.misplaced())),
    ];
    for (metric, label) in
        [(Metric::Moves, msg!("score.best-moves")), (Metric::Pushes, msg!("score.best-pushes"))]
    {
        let best = game.records().best(metric).map(Solution::scores);
        parts.extend(best.map(|best| (label, format!("{}/{}", best.moves, best.pushes))));
    }
    bars::facts(parts, words, width)
}

fn victory(solution: &Solution, beaten: &[Metric], words: Words) -> String {
    let solved =
        words.say(&msg!("won", moves = solution.scores().moves, pushes = solution.scores().pushes));
    let record = match beaten {
        [] => return solved,
        [Metric::Moves] => msg!("won.best-moves"),
        [Metric::Pushes] => msg!("won.best-pushes"),
        _ => msg!("won.best"),
    };
    format!("{solved}  {}", words.say(&record))
}

pub fn secondary(scores: Scores) -> Message {
    msg!(
        "secondary-scores",
        lines = scores.box_lines,
        changes = scores.box_changes,
        sessions = scores.pushing_sessions,
        player = scores.player_lines
    )
}

/// The one thing about the game that matters most just now.
fn state_line(app: &App, playing: &Playing, words: Words) -> Line<'static> {
    let game = &playing.game;
    let (message, style) = if game.run().playback().is_some() {
        (bars::replay_state(game.run()), palette::KEY)
    } else if game.is_searching() {
        (msg!("state.searching", nodes = app.adviser.nodes()), palette::KEY)
    } else if game.selected().is_some() {
        (msg!("state.selected"), palette::KEY)
    } else if let Some(direction) = game.hint() {
        let direction = match playing.orientation.direction_in_view(direction) {
            Direction::Left => msg!("state.hint-left"),
            Direction::Up => msg!("state.hint-up"),
            Direction::Right => msg!("state.hint-right"),
            Direction::Down => msg!("state.hint-down"),
        };
        (direction, palette::KEY)
    } else if game.is_deadlocked() {
        (msg!("state.deadlock"), palette::ALARM)
    } else if game.handling() == Handling::Pull {
        (
            if game.grips() { msg!("state.gripping") } else { msg!("state.not-gripping") },
            palette::QUIET,
        )
    } else if game.run().taken().is_empty() && game.run().rules().position().misplaced() == 0 {
        (msg!("state.starts-solved"), palette::QUIET)
    } else if game.run().taken().is_empty() {
        (msg!("state.goal"), palette::QUIET)
    } else {
        (secondary(game.scores()), palette::QUIET)
    };
    Line::styled(words.say(&message), style)
}

fn keys(playing: &Playing, words: Words) -> Vec<(String, Message)> {
    let (game, key) = (&playing.game, |action| words.key_for(action));
    let undo = (key(Action::Undo(Stride::Move)), msg!("prompt.undo"));
    let mut keys = if game.run().playback().is_some() {
        let mut keys = bars::replay_keys(words, game.is_watching());
        keys.extend(game.is_watching().then(|| (key(Action::Confirm), msg!("prompt.take-over"))));
        keys
    } else if game.win().is_some() {
        vec![
            (key(Action::Confirm), msg!("prompt.next-level")),
            (key(Action::Replay), msg!("prompt.replay")),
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
