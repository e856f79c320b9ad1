//! Unlimited undo and redo, across restarts, and where each game's moves came from.

use estiba_formats::progress::Origin;

use crate::{RuleSet, Status};

/// How far one undo or redo goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoUnit {
    Move,
    /// To the next push. In a world, that is one turn.
    Push,
}

/// One game of a level. Starting over begins another, and keeps this one to undo back into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList<Step> {
    pub steps: Vec<Step>,
    /// How many of the steps are taken, or were when the game was left. The others can be redone.
    pub taken: usize,
    /// Where the steps taken came from. Only a restart makes a game the player's own again.
    pub origin: Origin,
    /// Where the steps that can be redone came from.
    pub ahead: Origin,
}

impl<Step> Default for MoveList<Step> {
    fn default() -> Self {
        Self::played(Vec::new(), Origin::Played)
    }
}

impl<Step> MoveList<Step> {
    /// A game in which all these steps are taken.
    pub(crate) fn played(steps: Vec<Step>, origin: Origin) -> Self {
        Self { taken: steps.len(), steps, origin, ahead: Origin::Played }
    }

    pub fn taken_steps(&self) -> &[Step] {
        &self.steps[..self.taken]
    }

    /// The game once all its steps have been redone.
    pub(crate) fn redone(self) -> Self {
        Self { taken: self.steps.len(), origin: self.origin.max(self.ahead), ..self }
    }
}

pub(crate) struct History<R: RuleSet> {
    rules: R,
    game: MoveList<R::Step>,
    /// The games that undo leads back into, and those that redo leads on to, the nearest last.
    earlier: Vec<MoveList<R::Step>>,
    later: Vec<MoveList<R::Step>>,
    /// Counts the changes to those two.
    revision: u32,
}

impl<R: RuleSet> History<R> {
    pub fn new(rules: R) -> Self {
        let game = MoveList::default();
        Self { rules, game, earlier: Vec::new(), later: Vec::new(), revision: 0 }
    }

    pub fn rules(&self) -> &R {
        &self.rules
    }

    pub fn game(&self) -> &MoveList<R::Step> {
        &self.game
    }

    pub fn other_games(&self) -> impl Iterator<Item = &MoveList<R::Step>> {
        self.earlier.iter().chain(self.later.iter().rev())
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn taken(&self) -> &[R::Step] {
        self.game.taken_steps()
    }

    pub fn status(&self) -> Status {
        self.taken().last().map_or(Status::Playing, |&last| self.rules.status(last))
    }

    /// Takes up stored games, the last of which is played. Their steps must be legal.
    pub fn restore(&mut self, mut games: Vec<MoveList<R::Step>>) {
        if let Some(last) = games.pop() {
            self.earlier = games;
            self.switch_to(last);
        }
    }

    /// Raises the game's origin to at least this one. It never goes down.
    pub fn mark_origin(&mut self, origin: Origin) {
        self.game.origin = self.game.origin.max(origin);
    }

    pub fn mark_origin_ahead(&mut self, origin: Origin) {
        self.game.ahead = origin;
    }

    /// Takes a step if it is legal. Repeating the step that redo would take keeps the rest of them.
    pub fn take(&mut self, step: R::Step) -> bool {
        if self.status() != Status::Playing || !self.rules.allows(step) {
            return false;
        }
        if self.game.steps.get(self.game.taken) != Some(&step) {
            self.branch();
            self.game.steps.push(step);
        }
        self.move_to(self.game.taken + 1);
        // A search's line that the player goes on with is a game with its help.
        self.game.origin = self.game.origin.min(Origin::Hinted);
        true
    }

    /// Makes `steps` what redo will do, as far as they are legal. Returns how many are.
    pub fn set_redo_steps(&mut self, steps: &[R::Step], from: Origin) -> usize {
        let (here, origin) = (self.game.taken, self.game.origin);
        if steps.starts_with(&self.game.steps[here..]) {
            self.game.steps.truncate(here);
        }
        self.branch();
        let legal = steps.iter().take_while(|&&step| self.take(step)).count();
        self.move_to(here);
        (self.game.origin, self.game.ahead) = (origin, from);
        legal
    }

    /// Goes to the position after `target` steps of this game, or as near as there is one.
    pub fn seek(&mut self, target: usize) {
        let before = self.game.taken;
        self.move_to(target);
        let MoveList { taken, origin, ahead, .. } = &mut self.game;
        if *taken > before {
            *origin = (*origin).max(*ahead);
        } else if *taken < before {
            *ahead = (*ahead).max(*origin);
        }
    }

    /// Goes back to the start, in a way that can be undone. The steps stay, to be redone.
    pub fn restart(&mut self) {
        let (steps, ahead) = (self.game.steps.clone(), self.game.ahead.max(self.game.origin));
        let mut left = self.switch_to(MoveList { steps, ahead, ..MoveList::default() });
        left.steps.truncate(left.taken);
        self.set_aside(left);
    }

    /// Keeps the game as it is now among the earlier ones.
    pub fn keep_copy(&mut self) {
        self.set_aside(self.game.clone());
    }

    pub fn undo(&mut self, unit: UndoUnit) -> bool {
        let taken = self.taken();
        if taken.is_empty() {
            let Some(previous) = self.earlier.pop() else { return false };
            let left = self.switch_to(previous);
            self.later.push(left);
            return true;
        }
        let stop = taken.iter().rposition(|&step| unit == UndoUnit::Move || R::is_undo_stop(step));
        self.seek(stop.unwrap_or(0));
        true
    }

    pub fn redo(&mut self, unit: UndoUnit) -> bool {
        let here = self.game.taken;
        let ahead = &self.game.steps[here..];
        if ahead.is_empty() {
            let Some(next) = self.later.pop() else { return false };
            let left = self.switch_to(next);
            self.earlier.push(left);
            return true;
        }
        let stop = ahead.iter().position(|&step| unit == UndoUnit::Move || R::is_undo_stop(step));
        self.seek(stop.map_or(usize::MAX, |at| here + at + 1));
        true
    }

    /// Drops the steps ahead. The games that redo would have led on to become earlier ones.
    fn branch(&mut self) {
        // One key undoes a whole game, so such a game is kept too, unless a restart has kept it.
        let MoveList { steps, taken, .. } = &self.game;
        let is_kept = |other: &MoveList<R::Step>| steps.starts_with(other.taken_steps());
        if *taken == 0 && steps.len() > 1 && !self.earlier.last().is_some_and(is_kept) {
            self.set_aside(self.game.clone().redone());
        }
        self.game.steps.truncate(self.game.taken);
        self.game.ahead = Origin::Played;
        while let Some(later) = self.later.pop() {
            self.revision += 1;
            if !self.game.steps.starts_with(&later.steps) {
                self.set_aside(later.redone());
            }
        }
    }

    fn set_aside(&mut self, game: MoveList<R::Step>) {
        self.earlier.extend((game.taken > 0).then_some(game));
        self.revision += 1;
    }

    /// Returns the game that is left.
    fn switch_to(&mut self, game: MoveList<R::Step>) -> MoveList<R::Step> {
        let (left_at, target) = (self.game.taken, game.taken);
        self.move_to(0);
        let left = std::mem::replace(&mut self.game, MoveList { taken: 0, ..game });
        self.move_to(target);
        self.revision += 1;
        MoveList { taken: left_at, ..left }
    }

    fn move_to(&mut self, target: usize) {
        let MoveList { steps, taken, .. } = &mut self.game;
        while *taken > target {
            *taken -= 1;
            self.rules.undo(steps[*taken]);
        }
        while *taken < target.min(steps.len()) {
            self.rules.apply(steps[*taken]);
            *taken += 1;
        }
    }
}
