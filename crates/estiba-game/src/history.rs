//! Unlimited undo and redo, across restarts.

use crate::{RuleSet, Status};

/// How far one undo or redo goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Move,
    /// To the next milestone of the rule set: in Sokoban, a push.
    Push,
}

/// One attempt at a level. Starting over begins another, and keeps this one to undo back into.
struct Attempt<Step> {
    steps: Vec<Step>,
    /// How many of the steps are taken. The others can be redone.
    taken: usize,
}

pub(crate) struct History<R: RuleSet> {
    rules: R,
    attempts: Vec<Attempt<R::Step>>,
    current: usize,
}

impl<R: RuleSet> History<R> {
    pub fn new(rules: R) -> Self {
        Self { rules, attempts: vec![Attempt { steps: Vec::new(), taken: 0 }], current: 0 }
    }

    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The steps of this attempt, with those that can be redone.
    pub fn steps(&self) -> &[R::Step] {
        &self.attempts[self.current].steps
    }

    pub fn taken(&self) -> &[R::Step] {
        &self.steps()[..self.attempts[self.current].taken]
    }

    pub fn status(&self) -> Status {
        self.taken().last().map_or(Status::Playing, |&last| self.rules.status(last))
    }

    /// Takes a step if it is legal. Repeating the step that redo would take keeps the rest of them.
    pub fn take(&mut self, step: R::Step) -> bool {
        if self.status() != Status::Playing || !self.rules.allows(step) {
            return false;
        }
        let attempt = &mut self.attempts[self.current];
        if attempt.steps.get(attempt.taken) != Some(&step) {
            attempt.steps.truncate(attempt.taken);
            attempt.steps.push(step);
            self.attempts.truncate(self.current + 1);
        }
        self.seek(self.taken().len() + 1);
        true
    }

    /// Makes `steps` what redo will do, as far as they are legal. Returns how many are.
    pub fn offer(&mut self, steps: &[R::Step]) -> usize {
        let here = self.taken().len();
        self.attempts.truncate(self.current + 1);
        self.attempts[self.current].steps.truncate(here);
        let legal = steps.iter().take_while(|&&step| self.take(step)).count();
        self.seek(here);
        legal
    }

    /// Goes to the position after `target` steps of this attempt, or as near as there is one.
    pub fn seek(&mut self, target: usize) {
        let Attempt { steps, taken } = &mut self.attempts[self.current];
        while *taken > target {
            *taken -= 1;
            self.rules.undo(steps[*taken]);
        }
        while *taken < target.min(steps.len()) {
            self.rules.apply(steps[*taken]);
            *taken += 1;
        }
    }

    /// Goes back to the start, in a way that can be undone. The steps stay, to be redone.
    pub fn restart(&mut self) {
        if !self.taken().is_empty() {
            let (steps, left_at) = (self.steps().to_vec(), self.taken().len());
            self.seek(0);
            let left = &mut self.attempts[self.current];
            left.steps.truncate(left_at);
            self.attempts.truncate(self.current + 1);
            self.attempts.push(Attempt { steps, taken: 0 });
            self.current += 1;
        }
    }

    pub fn undo(&mut self, stride: Stride) -> bool {
        let taken = self.taken();
        if taken.is_empty() {
            let Some(previous) = self.current.checked_sub(1) else { return false };
            self.current = previous;
            self.seek(usize::MAX);
            return true;
        }
        let milestone =
            taken.iter().rposition(|&step| stride == Stride::Move || R::is_milestone(step));
        self.seek(milestone.unwrap_or(0));
        true
    }

    pub fn redo(&mut self, stride: Stride) -> bool {
        let here = self.taken().len();
        let ahead = &self.steps()[here..];
        if ahead.is_empty() {
            if self.current + 1 == self.attempts.len() {
                return false;
            }
            self.seek(0);
            self.current += 1;
            return true;
        }
        let milestone =
            ahead.iter().position(|&step| stride == Stride::Move || R::is_milestone(step));
        self.seek(milestone.map_or(usize::MAX, |at| here + at + 1));
        true
    }
}
