//! What to say about a Sokoban game.

use estiba_formats::progress::Origin;
use estiba_rules::boxes::{Metric, MoveMode, Scores, Solution};
use estiba_rules::{Direction, Message, msg};

use super::{BoxGame, HintDetail, Win};
use crate::{GameView, Tone};

impl BoxGame {
    pub fn view(&self) -> GameView {
        GameView {
            stats: self.stats(),
            status_line: Some(self.status_line()),
            ending: self.victory().unwrap_or_default(),
            is_watching: self.is_watching(),
            is_searching: self.is_searching(),
            pulls: (self.move_mode() == MoveMode::Pull).then_some(self.pulls),
            ..self.attempt().view()
        }
    }

    fn stats(&self) -> Vec<(Message, String)> {
        let (scores, rules) = (self.scores(), self.attempt().rules());
        let boxes = rules.floor().goals().count();
        let is_pulling = self.move_mode() == MoveMode::Pull;
        let moved = if is_pulling { msg!("score.pulls") } else { msg!("score.pushes") };
        let mut stats = vec![
            (msg!("score.moves"), scores.moves.to_string()),
            (moved, scores.pushes.to_string()),
            (msg!("score.boxes"), format!("{}/{boxes}", boxes - rules.position().misplaced())),
        ];
        let labels = [msg!("score.best-moves"), msg!("score.best-pushes")];
        for (metric, label) in [Metric::Moves, Metric::Pushes].into_iter().zip(labels) {
            let best = self.records().best(metric).map(Solution::scores);
            stats.extend(best.map(|best| (label, format!("{}/{}", best.moves, best.pushes))));
        }
        stats
    }

    fn status_line(&self) -> (Message, Tone) {
        let attempt = self.attempt();
        if attempt.playback().is_some() {
            attempt.replay_status()
        } else if let Some(win) = self.win() {
            (secondary_scores(win.solution.scores()), Tone::Quiet)
        } else if self.selected().is_some() {
            (msg!("state.selected"), Tone::Notable)
        } else if let Some(direction) = self.hint() {
            let message = match self.orientation.direction_in_view(direction) {
                Direction::Left => msg!("state.last-hint-left"),
                Direction::Up => msg!("state.last-hint-up"),
                Direction::Right => msg!("state.last-hint-right"),
                Direction::Down => msg!("state.last-hint-down"),
            };
            (message, Tone::Notable)
        } else if self.hint_detail() == Some(HintDetail::Winnable) {
            (msg!("state.hint-winnable"), Tone::Notable)
        } else if self.hint_detail() == Some(HintDetail::Box) {
            (msg!("state.hint-box"), Tone::Notable)
        } else if self.is_deadlocked() {
            (msg!("state.deadlock"), Tone::Alarm)
        } else if self.move_mode() == MoveMode::Pull {
            let grip = if self.pulls { msg!("state.gripping") } else { msg!("state.not-gripping") };
            (grip, Tone::Quiet)
        } else if let scores @ Scores { pushes: 1.., .. } = self.scores() {
            (secondary_scores(scores), Tone::Quiet)
        } else if attempt.rules().position().misplaced() == 0 {
            (msg!("state.starts-solved"), Tone::Quiet)
        } else {
            (msg!("state.goal"), Tone::Quiet)
        }
    }

    /// The scores of a won game, and whose win it is or any record that it broke.
    fn victory(&self) -> Option<Vec<Message>> {
        let Win { solution, origin, beaten } = self.win()?;
        let Scores { moves, pushes, .. } = solution.scores();
        let highlight = match (origin, &beaten[..]) {
            (Origin::Played, []) => None,
            (Origin::Played, [Metric::Moves]) => Some(msg!("won.best-moves")),
            (Origin::Played, [Metric::Pushes]) => Some(msg!("won.best-pushes")),
            (Origin::Played, _) => Some(msg!("won.best")),
            // The light player has no other wins, so it need not carry their messages.
            _ if !cfg!(feature = "controller") => None,
            (Origin::Imported, _) => Some(msg!("won.imported")),
            (Origin::Hinted, _) => Some(msg!("won.hinted")),
            (Origin::Optimized, _) => Some(msg!("won.optimized")),
            (Origin::Solver, _) => Some(msg!("won.solver")),
        };
        Some([msg!("won", moves = moves, pushes = pushes)].into_iter().chain(highlight).collect())
    }
}

pub(super) fn secondary_scores(scores: Scores) -> Message {
    msg!(
        "secondary-scores",
        lines = scores.box_lines,
        changes = scores.box_changes,
        sessions = scores.pushing_sessions,
        player = scores.player_lines
    )
}
