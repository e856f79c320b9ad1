//! One level of a world as a [`RuleSet`].

use std::time::Duration;

use estiba_rules::worlds::{
    Ending, Event, Pace, SeededWorld, Simulator, State, Terms, Thing, World,
};

use crate::{RuleSet, Status, TurnInput};

pub struct WorldRules {
    simulator: Simulator,
    terms: Terms,
    state: State,
    /// The states before each tick, which share all that did not change.
    past: Vec<State>,
    /// The latest thing worth telling, and the tick in which it happened.
    last_event: Option<(Event, usize)>,
}

impl WorldRules {
    pub fn new(world: &World, terms: Terms) -> Self {
        let simulator = Simulator::new(SeededWorld::new(world, terms.seed));
        let state = State::new(simulator.seeded(), terms.lives, terms.score);
        Self { simulator, terms, state, past: Vec::new(), last_event: None }
    }

    pub fn seeded(&self) -> &SeededWorld {
        self.simulator.seeded()
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The legend may have several players. The one on the map counts, or else the last.
    pub(crate) fn player_symbol(&self) -> Option<char> {
        let map = self.seeded().world().map();
        let is_player =
            |symbol: &char| map.kind(*symbol).is_some_and(|kind| kind.thing == Some(Thing::Player));
        let drawn = Some(map.symbol(self.seeded().start())).filter(is_player);
        drawn.or_else(|| map.legend.keys().copied().rfind(is_player))
    }

    /// What happened in the last turn or, in real time, in the last few seconds.
    pub(super) fn last_event(&self) -> Option<&Event> {
        const READING_TIME: Duration = Duration::from_secs(4);
        let (event, tick) = self.last_event.as_ref()?;
        let age = self.past.len().checked_sub(*tick)?;
        self.tick().map_or(age == 0, |length| length * age as u32 <= READING_TIME).then_some(event)
    }
}

impl RuleSet for WorldRules {
    type Step = TurnInput;

    /// Walking into a wall spends the tick, so every input is a step.
    fn step_for(&self, input: TurnInput) -> Option<TurnInput> {
        Some(input)
    }

    fn allows(&self, _: TurnInput) -> bool {
        self.state.ending().is_none()
    }

    fn apply(&mut self, input: TurnInput) {
        self.past.push(self.state.clone());
        if let Some(event) = self.simulator.tick(&mut self.state, input.direction()) {
            self.last_event = Some((event, self.past.len()));
        }
    }

    fn undo(&mut self, _: TurnInput) {
        if let Some(earlier) = self.past.pop() {
            (self.state, self.last_event) = (earlier, None);
        }
    }

    fn status(&self, _: TurnInput) -> Status {
        match self.state.ending() {
            None => Status::Playing,
            Some(Ending::Won) => Status::Solved,
            Some(Ending::Lost) => Status::Lost,
        }
    }

    fn is_undo_stop(_: TurnInput) -> bool {
        true
    }

    fn tick(&self) -> Option<Duration> {
        match self.seeded().world().map().settings.pace {
            Pace::Turns => None,
            Pace::RealTime { tick_milliseconds } => {
                Some(Duration::from_millis(tick_milliseconds.into()))
            }
        }
    }
}
