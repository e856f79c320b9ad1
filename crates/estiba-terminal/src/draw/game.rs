//! The game screen: a title bar, the board, and three lines below it.

use estiba_game::boxes::Mark;
use estiba_game::worlds::WorldSquares;
use estiba_game::{Game, GameView, Tone};
use estiba_rules::{Message, msg};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::Painter;
use super::boxes::BoxPainter;
use super::capabilities::Capabilities;
use super::words::Words;
use super::worlds::WorldPainter;
use super::{bars, palette, prompts, world_panel};
use crate::app::App;
use crate::state::Viewport;

pub fn draw(frame: &mut Frame, app: &mut App, words: Words, capabilities: Capabilities) {
    let [title, room, scores, message, keys] = bars::areas(frame.area());
    let Some((game, place)) = app.controller.game().zip(app.controller.place()) else { return };
    let Some(view) = app.controller.view().map(|view| view.game) else { return };
    let (grid, painter) =
        (game.orientation().view(&game.drawable().grid()), painter(game, capabilities));
    let viewport =
        app.viewport.insert(Viewport::new(room, &grid, painter.usual_zoom(), app.settings.zoom));
    viewport.origin = app.camera.follow(&grid, &viewport.window, game.focus());
    viewport.draw(frame.buffer_mut(), &*painter);
    bars::draw_title(frame, title, place, words);
    draw_badges(frame, title, game, &view, words);

    let prompts = prompts::of_game(&view, app.controller.offers_undo(), words);
    frame.render_widget(words.prompts(&prompts, keys.width).centered(), keys);
    world_panel::draw(frame, room, &view, place, &prompts[..1], words);

    let mut line = status_line(app, &view, words);
    if view.world.is_none() && !view.ending.is_empty() && !view.is_searching {
        let ending = Vec::from_iter(view.ending.iter().map(|message| words.say(message)));
        frame
            .render_widget(Line::styled(ending.join("  "), palette::WON).bold().centered(), scores);
        line = if app.notice.is_none() { line.style(palette::WON) } else { line };
    } else {
        frame.render_widget(bars::stats(&view.stats, words, scores.width).centered(), scores);
    }
    // The scores matter in play, so a long message grows above them and not over them.
    if line.width() <= usize::from(message.width) || view.world.is_none() && app.notice.is_none() {
        frame.render_widget(line.centered(), message);
    } else {
        bars::draw_notice(frame, Rect { y: scores.y - 1, ..message }, line);
    }
}

/// What paints the squares of a game as they are on screen.
pub fn painter(game: &Game, capabilities: Capabilities) -> Box<dyn Painter + '_> {
    match game {
        Game::World(game) => {
            let squares = WorldSquares::new(game.attempt().rules());
            Box::new(WorldPainter { squares, capabilities })
        }
        Game::Boxes(game) => {
            let (orientation, grid) = (game.orientation(), game.level().floor().grid());
            let look = move |seen| {
                let mut look = game.square_view(orientation.to_board(grid, seen));
                if let Some(Mark::Hint(direction)) = &mut look.mark {
                    *direction = orientation.direction_in_view(*direction);
                }
                look
            };
            Box::new(BoxPainter { look, capabilities })
        }
    }
}

fn draw_badges(frame: &mut Frame, area: Rect, game: &Game, view: &GameView, words: Words) {
    let (degrees, is_mirrored) = (game.orientation().degrees(), game.orientation().is_mirrored());
    let badges = [
        view.pulls.map(|_| msg!("badge.reverse")),
        (degrees != 0).then(|| msg!("badge.turned", degrees = degrees)),
        is_mirrored.then(|| msg!("badge.mirrored")),
    ];
    let badge = |badge: &Message| Span::styled(format!(" {} ", words.say(badge)), palette::CHOSEN);
    frame.render_widget(badges.iter().flatten().map(badge).collect::<Line>().right_aligned(), area);
}

fn status_line(app: &App, view: &GameView, words: Words) -> Line<'static> {
    if let Some((error, place)) = app.file_error.as_ref().zip(app.controller.place()) {
        let at = error.place.map_or_else(String::new, |at| format!(":{}:{}", at.line, at.column));
        let (place, problem) = (place.set.name.clone() + &at, words.say(&error.message));
        words.line(&msg!("state.mistake", place = place, problem = problem), Tone::Alarm)
    } else if let Some(notice) = &app.notice {
        words.line(&notice.message, notice.tone)
    } else if view.is_searching {
        words.line(&msg!("state.searching", nodes = app.search.nodes()), Tone::Notable)
    } else {
        view.status_line.as_ref().map(|(text, tone)| words.line(text, *tone)).unwrap_or_default()
    }
}
