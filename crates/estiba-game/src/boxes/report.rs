//! What to say about a Sokoban game.

use estiba_rules::boxes::{Handling, Metric, Scores, Solution};
use estiba_rules::{Direction, Message, msg};

use super::{BoxGame, Grade};
use crate::{Fact, Headline, Orientation, Tone};

impl BoxGame {
    pub fn facts(&self) -> Vec<Fact> {
        let (scores, rules) = (self.scores(), self.attempt().rules());
        let boxes = rules.floor().goals().count();
        let is_pulling = self.handling() == Handling::Pull;
        let moved = if is_pulling { msg!("score.pulls") } else { msg!("score.pushes") };
        let mut facts = vec![
            (msg!("score.moves"), scores.moves.to_string()),
            (moved, scores.pushes.to_string()),
            (msg!("score.boxes"), format!("{}/{boxes}", boxes - rules.position().misplaced())),
        ];
        let labels = [msg!("score.best-moves"), msg!("score.best-pushes")];
        for (metric, label) in [Metric::Moves, Metric::Pushes].into_iter().zip(labels) {
            let best = self.records().best(metric).map(Solution::scores);
            facts.extend(best.map(|best| (label, format!("{}/{}", best.moves, best.pushes))));
        }
        facts
    }

    pub fn headline(&self, view: Orientation) -> Headline {
        let attempt = self.attempt();
        if attempt.playback().is_some() {
            attempt.replay_headline()
        } else if self.selected().is_some() {
            (msg!("state.selected"), Tone::Notable)
        } else if let Some(direction) = self.hint() {
            let message = match view.direction_in_view(direction) {
                Direction::Left => msg!("state.hint-left"),
                Direction::Up => msg!("state.hint-up"),
                Direction::Right => msg!("state.hint-right"),
                Direction::Down => msg!("state.hint-down"),
            };
            (message, Tone::Notable)
        } else if let Some(grade) = self.hint_grade() {
            let is_first = grade == Grade::Winnable;
            (
                if is_first { msg!("state.hint-winnable") } else { msg!("state.hint-box") },
                Tone::Notable,
            )
        } else if self.is_deadlocked() {
            (msg!("state.deadlock"), Tone::Alarm)
        } else if self.handling() == Handling::Pull {
            let grip =
                if self.grips() { msg!("state.gripping") } else { msg!("state.not-gripping") };
            (grip, Tone::Quiet)
        } else if let scores @ Scores { pushes: 1.., .. } = self.scores() {
            (secondary_scores(scores), Tone::Quiet)
        } else if attempt.rules().position().misplaced() == 0 {
            (msg!("state.starts-solved"), Tone::Quiet)
        } else {
            (msg!("state.goal"), Tone::Quiet)
        }
    }

    /// The scores of a won game, and any record that it broke.
    pub fn victory(&self) -> Option<Vec<Message>> {
        let (solution, beaten) = self.win()?;
        let Scores { moves, pushes, .. } = solution.scores();
        let record = match beaten {
            [] => None,
            [Metric::Moves] => Some(msg!("won.best-moves")),
            [Metric::Pushes] => Some(msg!("won.best-pushes")),
            _ => Some(msg!("won.best")),
        };
        Some([msg!("won", moves = moves, pushes = pushes)].into_iter().chain(record).collect())
    }
}

pub fn secondary_scores(scores: Scores) -> Message {
    msg!(
        "secondary-scores",
        lines = scores.box_lines,
        changes = scores.box_changes,
        sessions = scores.pushing_sessions,
        player = scores.player_lines
    )
}
