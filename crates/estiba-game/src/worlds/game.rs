//! A whole game of a world: its title, its levels in turn, and its end.

use std::cmp::Reverse;
use std::mem;
use std::time::Duration;

use estiba_rules::worlds::{Run, Terms, WinningRun, World};
use estiba_rules::{Direction, Square};

use serde::{Deserialize, Serialize};

use super::WorldRules;
use super::route::Route;
use crate::{Attempt, Input, RuleSet, Status, Stride};

/// In real time, the moment that the player gets to look around, at the start of each life.
const BREATH: Duration = Duration::from_millis(900);

/// How long a step to a square that was pointed at takes, in a game of turns.
const ROUTE_STEP: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Title,
    Playing,
    LevelComplete,
    /// The last life is lost, or the last level is won in a game with a broken one.
    GameOver,
    Victory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub score: u64,
    /// The level on which the game ended, from 1.
    pub level: usize,
    pub won: bool,
}

impl HighScore {
    pub const KEPT: usize = 10;

    /// Those worth keeping, the best first.
    pub fn ranked(mut scores: Vec<Self>) -> Vec<Self> {
        scores.sort_by_key(|high| Reverse((high.score, high.won, high.level)));
        scores.dedup();
        scores.truncate(Self::KEPT);
        scores
    }
}

/// What the game asks of its face.
#[derive(Clone, Debug)]
pub enum Event {
    /// Store this win of the current level.
    Won(WinningRun),
    Ended(HighScore),
    /// Store [`WorldGame::resumable`].
    Changed,
    /// Forget the stored game of the level with this index.
    Abandoned(usize),
}

pub struct WorldGame {
    /// `None` for those that cannot be played, which are skipped.
    levels: Vec<Option<World>>,
    level: usize,
    played: Attempt<WorldRules>,
    /// A replay, shown in place of the player's own game.
    watched: Option<Attempt<WorldRules>>,
    is_on_title: bool,
    route: Route,
    /// Until the next step of the route.
    route_due_in: Duration,
    events: Vec<Event>,
}

impl WorldGame {
    /// A new game that begins at `level`, if that can be played. A map with nothing to win needs no
    /// title screen.
    pub fn new(levels: Vec<Option<World>>, level: usize, seed: u64) -> Option<Self> {
        let world = levels.get(level)?.clone()?;
        let (played, goal) = (begin(&world, world.terms(seed)), world.goal());
        Some(Self {
            levels,
            level,
            played,
            watched: None,
            is_on_title: !goal.is_none(),
            route: Route::default(),
            route_due_in: Duration::ZERO,
            events: Vec::new(),
        })
    }

    /// Goes on from a stored game of this level, unless that is over.
    pub(super) fn resume(&mut self, stored: &Run) {
        let mut attempt = begin(self.world(), stored.terms);
        attempt.take(stored.inputs.iter().map(|&input| Input::from(input)));
        if attempt.status() == Status::Playing && stored.terms.lives > 0 {
            self.played = attempt;
        }
    }

    /// Plays the level again with these inputs, on the terms that it began with here.
    pub(super) fn play_inputs(&mut self, inputs: &[Option<Direction>]) {
        self.is_on_title = false;
        self.enter(self.level, Some(self.played.rules().terms()));
        self.control(|attempt| attempt.take(inputs.iter().map(|&input| Input::from(input))));
    }

    /// Takes up a new version of the levels. The game goes on if only the looks of this level have
    /// changed, and otherwise the level starts over. False if there is no level to play.
    pub fn reload(&mut self, levels: Vec<Option<World>>) -> bool {
        let id = self.world().map().id();
        let has_id = |&level: &usize| {
            levels.get(level).and_then(Option::as_ref).is_some_and(|world| world.map().id() == id)
        };
        let unchanged = [self.level].into_iter().chain(0..levels.len()).find(has_id);
        let level = unchanged.unwrap_or(self.level.min(levels.len().saturating_sub(1)));
        let Some(world) = levels.get(level).cloned().flatten() else { return false };
        let (before, is_same) = (self.record(), unchanged.is_some());
        let is_first = before.terms == self.world().terms(before.terms.seed);
        self.played =
            begin(&world, if is_first { world.terms(before.terms.seed) } else { before.terms });
        self.played.take(before.inputs.into_iter().filter(|_| is_same).map(Input::from));
        (self.levels, self.level, self.watched) = (levels, level, None);
        true
    }

    pub fn level(&self) -> usize {
        self.level
    }

    pub fn world(&self) -> &World {
        self.played.rules().stage().world()
    }

    /// The attempt on screen.
    pub fn attempt(&self) -> &Attempt<WorldRules> {
        self.watched.as_ref().unwrap_or(&self.played)
    }

    pub fn player(&self) -> Square {
        self.world().map().grid().square(self.attempt().rules().state().player())
    }

    pub fn is_real_time(&self) -> bool {
        self.played.rules().tick().is_some()
    }

    pub fn phase(&self) -> Phase {
        match self.played.status() {
            _ if self.watched.is_some() => Phase::Playing,
            _ if self.is_on_title => Phase::Title,
            Status::Playing => Phase::Playing,
            Status::Lost => Phase::GameOver,
            Status::Solved if self.next_level().is_some() => Phase::LevelComplete,
            Status::Solved if self.broken_levels() > 0 => Phase::GameOver,
            Status::Solved => Phase::Victory,
        }
    }

    /// The player's own game of this level.
    pub fn record(&self) -> Run {
        let inputs = self.played.taken().iter().map(|input| input.direction()).collect();
        Run::new(self.played.rules().terms(), inputs)
    }

    /// The player's own game, unless it is over or there is nothing in it to keep. Maps that are only
    /// for exploring differ in looks alone, so they share an identity and must not share a position.
    pub fn resumable(&self) -> Option<Run> {
        let run = self.record();
        let is_fresh = run.inputs.is_empty() && run.terms == self.world().terms(run.terms.seed);
        (self.played.status() == Status::Playing && !is_fresh && !self.world().goal().is_none())
            .then_some(run)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// A move or a wait. On the title screen it also starts the game.
    pub fn input(&mut self, input: Input) {
        if self.watched.is_none() {
            self.is_on_title = false;
            self.control(|attempt| attempt.input(input));
        }
    }

    /// Sets out for a square, a step at a time. Any action ends the walk.
    pub fn head_for(&mut self, square: Square) {
        if self.phase() == Phase::Playing && !self.is_watching() {
            self.route = Route::to(self.played.rules(), self.world().map().grid().cell(square));
            self.route_due_in = Duration::ZERO;
            self.played.set_paused(false);
        }
    }

    pub(super) fn stop_walking(&mut self) {
        self.route = Route::default();
    }

    /// Leaves the screen that is shown: to the level, the next level, or a new game.
    pub fn proceed(&mut self) {
        let (terms, state) = (self.played.rules().terms(), self.played.rules().state());
        let carried = Terms::new(terms.seed, state.lives(), state.score());
        match self.phase() {
            Phase::Title => self.is_on_title = false,
            Phase::Playing => {}
            Phase::LevelComplete => {
                self.enter(self.next_level().unwrap_or(self.level), Some(carried))
            }
            Phase::GameOver | Phase::Victory => self.start_over(),
        }
    }

    /// Gives up the game that the title screen offers to go on with.
    pub(super) fn abandon(&mut self) {
        self.events.push(Event::Abandoned(self.level));
        self.start_over();
    }

    /// Back to the title screen of the first level.
    fn start_over(&mut self) {
        self.enter(self.levels.iter().position(Option::is_some).unwrap_or(self.level), None);
        self.is_on_title = true;
    }

    /// Plays the level again, with the lives and the score that it began with.
    pub fn restart(&mut self) {
        self.is_on_title = false;
        if self.is_real_time() {
            self.enter(self.level, Some(self.played.rules().terms()));
        } else {
            self.control(Attempt::restart);
        }
    }

    /// Undoes or redoes a turn. False in real time, where there is no going back.
    pub(super) fn step_history(&mut self, backward: bool) -> bool {
        if !self.is_real_time() {
            self.control(|attempt| {
                if backward { attempt.undo(Stride::Move) } else { attempt.redo(Stride::Move) }
            });
        }
        !self.is_real_time()
    }

    pub fn due_in(&self) -> Option<Duration> {
        let walking = (!self.route.is_empty() && !self.is_real_time()).then_some(self.route_due_in);
        walking.or(self.attempt().due_in()).filter(|_| self.phase() == Phase::Playing)
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let Some(due_in) = self.due_in() else { return };
        self.route_due_in = self.route_due_in.saturating_sub(elapsed);
        if due_in <= elapsed
            && let Some(direction) = self.route.take_step(self.played.rules())
        {
            self.control(|attempt| attempt.input(Input::Move(direction)));
            self.route_due_in = ROUTE_STEP;
            if !self.is_real_time() {
                self.route.end_near_enemies(self.played.rules());
            }
        }
        self.control(|attempt| attempt.advance(elapsed));
    }

    /// Changes the attempt on screen.
    pub fn control<T>(&mut self, change: impl FnOnce(&mut Attempt<WorldRules>) -> T) -> T {
        let mark = |attempt: &Attempt<WorldRules>| {
            (attempt.taken().len(), attempt.status(), attempt.rules().state().deaths())
        };
        let (ticks, status, deaths) = mark(&self.played);
        let result = change(self.watched.as_mut().unwrap_or(&mut self.played));
        let now = mark(&self.played);
        if now.2 > deaths {
            self.played.hold(BREATH);
        }
        self.events.extend((now.0 != ticks).then_some(Event::Changed));
        if now.1 != status {
            self.note_ending();
        }
        result
    }

    pub fn watch(&mut self, stored: &Run) {
        let mut attempt = Attempt::new(WorldRules::new(self.world(), stored.terms));
        attempt
            .play_out(&stored.inputs.iter().map(|&input| Input::from(input)).collect::<Vec<_>>());
        self.watched = Some(attempt);
    }

    pub fn is_watching(&self) -> bool {
        self.watched.is_some()
    }

    pub fn stop_watching(&mut self) {
        self.watched = None;
        self.played.hold(BREATH);
    }

    pub(super) fn broken_levels(&self) -> usize {
        self.levels.iter().filter(|level| level.is_none()).count()
    }

    fn next_level(&self) -> Option<usize> {
        (self.level + 1..self.levels.len()).find(|&level| self.levels[level].is_some())
    }

    fn enter(&mut self, level: usize, terms: Option<Terms>) {
        if let Some(world) = &self.levels[level] {
            let terms = terms.unwrap_or(world.terms(self.played.rules().terms().seed));
            (self.played, self.level, self.watched) = (begin(world, terms), level, None);
            self.events.push(Event::Changed);
        }
    }

    fn note_ending(&mut self) {
        let (phase, score) = (self.phase(), self.played.rules().state().score());
        if self.played.status() == Status::Solved {
            self.events.extend(self.world().replay(&self.record()).into_win().map(Event::Won));
        }
        if matches!(phase, Phase::GameOver | Phase::Victory) {
            self.events.push(Event::Ended(HighScore {
                score,
                level: self.level + 1,
                won: phase == Phase::Victory,
            }));
        }
    }
}

fn begin(world: &World, terms: Terms) -> Attempt<WorldRules> {
    let mut attempt = Attempt::new(WorldRules::new(world, terms));
    attempt.hold(BREATH);
    attempt
}
