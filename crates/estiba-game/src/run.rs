//! One game in progress, under any rule set: its history and its time.

use std::time::Duration;

use crate::history::History;
use crate::{Input, Playback, RuleSet, Status, Stride};

/// After a longer stall than this, the game goes on from where it was instead of racing ahead.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(1500);

pub struct Run<R: RuleSet> {
    history: History<R>,
    /// Present while the steps ahead are being played by themselves.
    playback: Option<Playback>,
    /// In real time, what the player wants to do on the next tick.
    waiting_input: Option<Input>,
    unspent: Duration,
}

impl<R: RuleSet> Run<R> {
    pub fn new(rules: R) -> Self {
        Self {
            history: History::new(rules),
            playback: None,
            waiting_input: None,
            unspent: Duration::ZERO,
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
        self.history.steps()
    }

    pub fn taken(&self) -> &[R::Step] {
        self.history.taken()
    }

    /// Takes a turn, or in real time keeps the input for the next tick.
    pub fn input(&mut self, input: Input) {
        if self.rules().tick().is_some() {
            self.waiting_input = Some(input);
        } else {
            self.take(self.rules().step_for(input));
        }
    }

    /// Takes steps for as long as they are legal. Returns how many were.
    pub fn take(&mut self, steps: impl IntoIterator<Item = R::Step>) -> usize {
        self.playback = None;
        steps.into_iter().take_while(|&step| self.history.take(step)).count()
    }

    pub fn undo(&mut self, stride: Stride) -> bool {
        self.pause();
        self.history.undo(stride)
    }

    pub fn redo(&mut self, stride: Stride) -> bool {
        self.pause();
        self.history.redo(stride)
    }

    pub fn seek(&mut self, step: usize) {
        self.pause();
        self.history.seek(step);
    }

    pub fn restart(&mut self) {
        self.playback = None;
        self.history.restart();
    }

    /// Starts over with another game, of which `taken` steps are played. This can be undone.
    /// Returns how many of the steps are legal; the others are dropped.
    pub fn load(&mut self, steps: &[R::Step], taken: usize) -> usize {
        self.restart();
        let legal = self.history.offer(steps);
        self.history.seek(taken);
        legal
    }

    /// Plays `steps` from here, by themselves.
    pub fn play_out(&mut self, steps: &[R::Step]) {
        self.history.offer(steps);
        (self.playback, self.unspent) = (Some(Playback::default()), Duration::ZERO);
    }

    pub fn playback(&self) -> Option<Playback> {
        self.playback
    }

    pub fn playback_mut(&mut self) -> Option<&mut Playback> {
        self.playback.as_mut()
    }

    pub fn stop_playback(&mut self) {
        self.playback = None;
    }

    /// How long until the game changes by itself, if it will.
    pub fn due_in(&self) -> Option<Duration> {
        Some(self.period()?.saturating_sub(self.unspent))
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.unspent += elapsed.min(LONGEST_CATCH_UP);
        while let Some(period) = self.period() {
            let Some(left) = self.unspent.checked_sub(period) else { return };
            self.unspent = left;
            if self.playback.is_some() {
                self.history.seek(self.taken().len() + 1);
            } else {
                let input = self.waiting_input.take().unwrap_or(Input::Wait);
                self.take(self.rules().step_for(input));
            }
        }
        self.unspent = Duration::ZERO;
    }

    fn period(&self) -> Option<Duration> {
        match self.playback {
            Some(playback) => (!playback.paused && self.taken().len() < self.steps().len())
                .then(|| playback.step_length()),
            None => self.rules().tick().filter(|_| self.status() == Status::Playing),
        }
    }

    fn pause(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.paused = true;
        }
    }
}
