//! What to say about a game of a world.

use estiba_rules::worlds::{Event, Goal, Thing};
use estiba_rules::{Message, msg};

use super::WorldGame;
use crate::{GameView, Phase, RuleSet, Status, Tone};

/// For how many ticks a level's notes are shown in place of its task.
const NOTES_TICKS: usize = 20;

impl WorldGame {
    /// `notes` are those of the level.
    pub fn view(&self, notes: &str) -> GameView {
        let attempt = self.attempt();
        GameView {
            stats: self.stats(),
            status_line: self.status_line(notes),
            ending: self.ending().into_iter().flatten().collect(),
            due_in: self.due_in().map(|due| due.as_millis() as u32),
            is_watching: self.is_watching(),
            #[cfg(feature = "controller")]
            world: Some(crate::WorldView {
                phase: self.phase(),
                tick: attempt.rules().tick().map(|tick| tick.as_millis() as u32),
                is_paused: attempt.is_paused(),
                is_begun: self.is_begun(),
                has_other_games: self.has_other_games(),
                task: task(self.world().goal()),
                deaths: attempt.rules().state().deaths(),
            }),
            ..attempt.view()
        }
    }

    fn stats(&self) -> Vec<(Message, String)> {
        let rules = self.attempt().rules();
        let (state, seeded, goal) = (rules.state(), rules.seeded(), self.world().goal());
        if goal.is_none() && state.score() == 0 && state.deaths() == 0 {
            let at = self.player();
            return vec![
                (msg!("score.moves"), self.attempt().taken().len().to_string()),
                (msg!("score.place"), format!("{}, {}", at.column, at.row)),
            ];
        }
        let mut stats = vec![
            (msg!("score.lives"), state.lives().to_string()),
            (msg!("score.score"), state.score().to_string()),
        ];
        if goal.prizes || state.prizes_left() > 0 {
            stats.push((msg!("score.prizes"), state.prizes_left().to_string()));
        }
        stats.extend(state.ticks_left(seeded).map(|ticks| match rules.tick() {
            Some(tick) => {
                (msg!("score.time"), (tick * ticks).as_millis().div_ceil(1000).to_string())
            }
            None => (msg!("score.turns"), ticks.to_string()),
        }));
        stats.extend(state.inventory(seeded).filter_map(|(thing, count)| match thing {
            Thing::Key(name) => Some((msg!("score.key", name = name), count.to_string())),
            Thing::Item(name) => Some((msg!("score.item"), name.clone())),
            _ => None,
        }));
        stats
    }

    fn status_line(&self, notes: &str) -> Option<(Message, Tone)> {
        let attempt = self.attempt();
        Some(match attempt.rules().last_event() {
            _ if self.is_watching() => attempt.replay_status(),
            _ if attempt.is_paused() => (msg!("state.paused"), Tone::Notable),
            Some(event) => tell(event),
            None if self.phase() != Phase::Playing => return None,
            None if attempt.taken().len() < NOTES_TICKS && !notes.is_empty() => {
                (msg!("state.sign", text = notes.replace('\n', " ")), Tone::Quiet)
            }
            None => (task(self.world().goal()), Tone::Quiet),
        })
    }

    /// The heading and the result of a level or a game that is over.
    fn ending(&self) -> Option<[Message; 2]> {
        let heading = match self.phase() {
            Phase::Title | Phase::Playing => return None,
            Phase::LevelComplete => msg!("panel.complete"),
            Phase::GameOver if self.attempt().status() == Status::Lost => msg!("panel.game-over"),
            Phase::GameOver if self.began_at_first_level() => {
                msg!("panel.broken-levels", count = self.broken_levels())
            }
            Phase::GameOver => msg!("panel.part-of-game", level = self.first_level + 1),
            Phase::Victory => msg!("panel.victory"),
        };
        let state = self.attempt().rules().state();
        Some([heading, msg!("panel.result", score = state.score(), lives = state.lives())])
    }
}

fn task(goal: Goal) -> Message {
    match (goal.prizes, goal.exit) {
        (true, true) => msg!("state.task-both"),
        (true, false) => msg!("state.task-prizes"),
        (false, true) => msg!("state.task-exit"),
        (false, false) => msg!("state.task-none"),
    }
}

fn tell(event: &Event) -> (Message, Tone) {
    match event {
        Event::Sign(text) => (msg!("state.sign", text = text), Tone::Strong),
        Event::Lacks(Thing::Key(name)) => (msg!("state.lacks-key", name = name), Tone::Strong),
        Event::Lacks(Thing::Item(name)) => (msg!("state.lacks-item", name = name), Tone::Strong),
        Event::Lacks(_) | Event::GateShut => (msg!("state.gate-shut"), Tone::Strong),
        Event::PrizesLeft => (msg!("state.prizes-left"), Tone::Strong),
        Event::Took(Thing::Key(name)) => (msg!("state.took-key", name = name), Tone::Notable),
        Event::Took(Thing::Item(name)) => (msg!("state.took-item", name = name), Tone::Notable),
        Event::Took(Thing::Door(name)) => (msg!("state.unlocked", name = name), Tone::Notable),
        Event::Took(_) => (msg!("state.took-life"), Tone::Notable),
        Event::Caught => (msg!("state.caught"), Tone::Alarm),
        Event::Hurt => (msg!("state.hurt"), Tone::Alarm),
        Event::TimeUp => (msg!("state.time-up"), Tone::Alarm),
    }
}
