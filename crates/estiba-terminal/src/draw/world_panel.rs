//! The panel over a world, for its title and its endings.

use estiba_game::controller::OpenLevel;
use estiba_game::{GameView, Phase};
use estiba_rules::{Message, msg};
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Padding, Paragraph};

use super::words::{Words, wrapped};
use super::{bars, palette};

const PANEL_WIDTH: u16 = 52;
const SCORES_SHOWN: usize = 5;

pub fn draw(
    frame: &mut Frame,
    room: Rect,
    view: &GameView,
    place: &OpenLevel,
    keys: &[(String, Message)],
    words: Words,
) {
    let Some(world) = view.world.as_ref().filter(|it| it.phase != Phase::Playing) else { return };
    let (set, width) = (place.set.collection(), PANEL_WIDTH.min(room.width));
    let text = |text: &str, style| wrapped(text, usize::from(width - 4), style).into_iter();
    let say = |message: &Message, style| text(&words.say(message), style);
    let mut lines = Vec::new();
    if let [heading, result] = &view.ending[..] {
        let style = match world.phase {
            Phase::GameOver => palette::ALARM,
            Phase::Victory => palette::STRONG.fg(palette::HELMET),
            _ => palette::STRONG.fg(palette::PLACED),
        };
        lines.extend(say(heading, style).chain([Line::default()]).chain(say(result, Style::new())));
    } else {
        lines.extend(text(place.set.title(), palette::KEY));
        lines.extend(set.author.iter().flat_map(|author| text(author, palette::QUIET)));
        lines.extend(place.set.seal_notice().iter().flat_map(|seal| say(seal, palette::QUIET)));
        lines.push(Line::default());
        let notes = set.notes.replace('\n', " ");
        let story = if notes.is_empty() { words.say(&world.task) } else { notes };
        lines.extend(text(&story, Style::new()).take(6));
    }
    if world.phase != Phase::LevelComplete && !place.high_scores.is_empty() {
        lines.push(Line::default());
        lines.extend(say(&msg!("panel.high-scores"), palette::QUIET));
        for ((high, extent), rank) in place.high_scores.iter().take(SCORES_SHOWN).zip(1..) {
            let line = format!("{rank}. {:>7}  {:<10}", high.score, words.say(extent));
            let is_new = place.new_score == Some(*high) && world.phase != Phase::Title;
            lines.push(Line::styled(line, if is_new { palette::KEY } else { Style::new() }));
        }
    }
    let area = room.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 4));
    let block = bars::border("", true)
        .padding(Padding::uniform(u16::from(area.height > 6)))
        .title_bottom(words.prompts(keys, width).centered());
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).centered().block(block), area);
}
