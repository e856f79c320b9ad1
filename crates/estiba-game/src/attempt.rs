//! One game in progress, under any rule set: its history and its time.

use std::collections::VecDeque;
use std::time::Duration;

use estiba_formats::progress::Origin;
use estiba_rules::Direction;

use crate::history::{History, MoveList};
use crate::{Action, Playback, RuleSet, Status, TurnInput, UndoUnit};

/// After a longer stall than this, the game goes on from where it was instead of racing ahead.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(1500);

/// In real time, this many inputs may wait: enough for two quick turns, and too few to cause a lag.
const MOST_WAITING: usize = 3;

pub struct Attempt<R: RuleSet> {
    pub(crate) history: History<R>,
    /// Present while the steps ahead are being played by themselves.
    playback: Option<Playback>,
    /// In real time, what the player wants to do on the next ticks.
    waiting: VecDeque<TurnInput>,
    is_paused: bool,
    /// Time to let pass before the next tick begins.
    start_delay: Duration,
    accumulated: Duration,
}

impl<R: RuleSet> Attempt<R> {
    pub fn new(rules: R) -> Self {
        Self {
            history: History::new(rules),
            playback: None,
            waiting: VecDeque::new(),
            is_paused: false,
            start_delay: Duration::ZERO,
            accumulated: Duration::ZERO,
        }
    }

    pub fn rules(&self) -> &R {
        self.history.rules()
    }

    pub fn status(&self) -> Status {
        self.history.status()
    }

    /// The steps taken and those that can be redone.
    pub fn steps(&self) -> &[R::Step] {
        &self.history.game().steps
    }

    pub fn taken(&self) -> &[R::Step] {
        self.history.taken()
    }

    /// Where the steps taken came from.
    pub fn origin(&self) -> Origin {
        self.history.game().origin
    }

    /// Takes a turn, or in real time keeps the input for a coming tick and ends any pause.
    pub fn input(&mut self, input: TurnInput) {
        if self.rules().tick().is_some() {
            self.is_paused = false;
            // A key that is held down repeats faster than the ticks come.
            if self.waiting.len() < MOST_WAITING && self.waiting.back() != Some(&input) {
                self.waiting.push_back(input);
            }
        } else {
            self.play_steps(self.rules().step_for(input));
        }
    }

    /// Takes steps for as long as they are legal. Returns how many were.
    pub fn play_steps(&mut self, steps: impl IntoIterator<Item = R::Step>) -> usize {
        self.playback = None;
        steps.into_iter().take_while(|&step| self.history.take(step)).count()
    }

    pub fn undo(&mut self, unit: UndoUnit) -> bool {
        self.pause();
        self.history.undo(unit)
    }

    pub fn redo(&mut self, unit: UndoUnit) -> bool {
        self.pause();
        self.history.redo(unit)
    }

    pub fn seek(&mut self, step: usize) {
        self.pause();
        self.history.seek(step);
    }

    pub fn restart(&mut self) {
        self.playback = None;
        self.history.restart();
    }

    /// Starts over with another game. This can be undone. Returns how many of its steps are legal;
    /// the others are dropped.
    pub(crate) fn load(&mut self, game: &MoveList<R::Step>) -> usize {
        // Steps that were all undone are a game too.
        if self.taken().is_empty() && !game.steps.starts_with(self.steps()) {
            self.history.seek(usize::MAX);
        }
        self.restart();
        let legal = self.history.set_redo_steps(&game.steps, game.origin);
        self.history.seek(game.taken);
        self.history.mark_origin_ahead(game.ahead);
        legal
    }

    /// Plays `steps` from here, by themselves.
    pub fn play_out(&mut self, steps: &[R::Step], origin: Origin) {
        self.history.set_redo_steps(steps, origin);
        (self.playback, self.accumulated) = (Some(Playback::default()), Duration::ZERO);
    }

    pub fn playback(&self) -> Option<Playback> {
        self.playback
    }

    pub(crate) fn stop_playback(&mut self) {
        self.playback = None;
    }

    /// Steers a replay by the keys. False if this is no such key, or there is no replay.
    /// Unless the player `only_watches`, a move is not for the replay: it takes over from it.
    pub fn control_playback(&mut self, action: Action, only_watches: bool) -> bool {
        let Some(mut playback) = self.playback else { return false };
        match (action, action.direction()) {
            (_, Some(_)) | (Action::Restart, _) if !only_watches => return false,
            (Action::Increase, _) | (_, Some(Direction::Up)) => playback.change_speed(1),
            (Action::Decrease, _) | (_, Some(Direction::Down)) => playback.change_speed(-1),
            (_, Some(direction)) => {
                let unit = if action.is_shifted() { UndoUnit::Push } else { UndoUnit::Move };
                let _ =
                    if direction == Direction::Left { self.undo(unit) } else { self.redo(unit) };
                playback.paused = true;
            }
            (Action::Restart | Action::ToStart | Action::ToEnd, _) => {
                self.seek(if action == Action::ToEnd { usize::MAX } else { 0 });
                playback.paused = true;
            }
            (Action::Toggle, _) if self.taken().len() == self.steps().len() => {
                self.seek(0);
                playback.paused = false;
            }
            (Action::Toggle, _) => playback.paused = !playback.paused,
            _ => return false,
        }
        self.playback = Some(playback);
        true
    }

    /// Whether a game in real time stands still.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.waiting.clear();
    }

    /// Lets a game in real time stand still for a moment, and forgets the keys pressed so far.
    pub fn hold(&mut self, length: Duration) {
        (self.start_delay, self.accumulated) = (length, Duration::ZERO);
        self.waiting.clear();
    }

    /// How long until the game changes by itself, if it will.
    pub fn due_in(&self) -> Option<Duration> {
        Some(self.period()?.saturating_sub(self.accumulated) + self.start_delay)
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.accumulated += elapsed.saturating_sub(self.start_delay).min(LONGEST_CATCH_UP);
        self.start_delay = self.start_delay.saturating_sub(elapsed);
        while let Some(period) = self.period() {
            let Some(left) = self.accumulated.checked_sub(period) else { return };
            self.accumulated = left;
            if self.playback.is_some() {
                self.history.seek(self.taken().len() + 1);
            } else {
                let input = self.waiting.pop_front().unwrap_or(TurnInput::Wait);
                self.play_steps(self.rules().step_for(input));
            }
        }
        self.accumulated = Duration::ZERO;
    }

    fn period(&self) -> Option<Duration> {
        match self.playback {
            Some(playback) => (!playback.paused && self.taken().len() < self.steps().len())
                .then(|| playback.step_length()),
            None => {
                self.rules().tick().filter(|_| self.status() == Status::Playing && !self.is_paused)
            }
        }
    }

    fn pause(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.paused = true;
        }
    }
}
