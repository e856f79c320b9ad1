//! Keeps the threads of one A* on the same bound.
//!
//! The steps with one bound form a *layer*. They may be tried in any order, so each thread works through
//! its own, and gives half of them to one that has run out. The next layer begins once no thread has any.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::Outcome;
use crate::frontier::Frontier;
use crate::tree::lock;

/// A thread that waits still has to look at its limits.
const LONGEST_WAIT: Duration = Duration::from_millis(1);

const NO_STEPS: u32 = u32::MAX;

pub(super) struct Layers<Step> {
    state: Mutex<State<Step>>,
    changed: Condvar,
    /// Whether a thread waits for steps.
    is_wanted: AtomicBool,
}

struct State<Step> {
    /// That of the layer. No solution costs less.
    bound: u32,
    /// For each thread, a bound that none of its steps is below. Only the thread itself raises it.
    lowest: Vec<u32>,
    /// Steps that were given away, or left by a thread that has stopped.
    spare: Vec<Frontier<Step>>,
    answer: Option<Outcome>,
}

/// One thread's part in the layers.
pub(super) struct Member<Step> {
    pub layers: Arc<Layers<Step>>,
    /// From 0, in the order of joining.
    pub number: usize,
    pub frontier: Frontier<Step>,
    /// That of the layer, when it last looked.
    bound: u32,
}

impl<Step> Member<Step> {
    /// No other may join before it has queued the first steps.
    pub fn first() -> Self {
        let state = State { bound: 0, lowest: vec![0], spare: Vec::new(), answer: None };
        let layers =
            Layers { state: state.into(), changed: Condvar::new(), is_wanted: false.into() };
        Self { layers: layers.into(), number: 0, frontier: Frontier::default(), bound: 0 }
    }

    pub fn join(layers: Arc<Layers<Step>>) -> Self {
        let mut state = lock(&layers.state);
        state.lowest.push(NO_STEPS);
        let number = state.lowest.len() - 1;
        drop(state);
        Self { layers, number, frontier: Frontier::default(), bound: 0 }
    }

    /// Whether its lowest step may be tried now. If not, it has waited a moment for one. Call it only
    /// when all that follows from the last step is queued.
    #[inline(always)]
    pub fn has_step(&mut self) -> Result<bool, Outcome> {
        if self.layers.is_wanted.load(Relaxed) {
            self.give_half();
        }
        if self.is_in_layer() { Ok(true) } else { self.find_steps() }
    }

    #[inline(always)]
    fn is_in_layer(&self) -> bool {
        self.frontier.lowest().is_some_and(|lowest| lowest <= self.bound)
    }

    #[cold]
    fn give_half(&mut self) {
        let half = self.frontier.take_half(self.bound);
        if half.lowest().is_some() {
            let mut state = lock(&self.layers.state);
            state.spare.push(half);
            self.layers.is_wanted.store(false, Relaxed);
            self.layers.changed.notify_all();
        }
    }

    #[cold]
    fn find_steps(&mut self) -> Result<bool, Outcome> {
        let mut state = lock(&self.layers.state);
        if let Some(answer) = &state.answer {
            return Err(answer.clone());
        }
        state.lowest[self.number] = self.frontier.lowest().unwrap_or(NO_STEPS);
        let spare = state.spare.iter().filter_map(Frontier::lowest);
        let lowest = state.lowest.iter().copied().chain(spare).fold(NO_STEPS, u32::min);
        if lowest == NO_STEPS {
            return Err(Outcome::Exhausted);
        } else if lowest > state.bound {
            state.bound = lowest;
            if state.lowest.len() > 1 {
                self.layers.changed.notify_all();
            }
        }
        self.bound = state.bound;
        let is_in_layer = |it: &&mut Frontier<Step>| it.lowest().is_some_and(|it| it <= self.bound);
        if !self.is_in_layer()
            && let Some(spare) = state.spare.iter_mut().find(is_in_layer)
        {
            self.frontier.take_from(spare, self.bound);
            state.lowest[self.number] = self.bound;
            state.spare.retain(|it| it.lowest().is_some());
        }
        if self.is_in_layer() {
            return Ok(true);
        }
        self.layers.is_wanted.store(true, Relaxed);
        drop(
            self.layers
                .changed
                .wait_timeout(state, LONGEST_WAIT)
                .unwrap_or_else(PoisonError::into_inner),
        );
        Ok(false)
    }

    /// Ends its part. After a limit the other threads take over its steps. Any other outcome becomes
    /// theirs too, since without its last step they might miss the optimum.
    pub fn leave(&mut self, outcome: Option<&Outcome>) {
        let mut state = lock(&self.layers.state);
        if let Some(answer) = outcome.filter(|it| !matches!(it, Outcome::Stopped(_))) {
            state.answer.get_or_insert_with(|| answer.clone());
        }
        state.spare.push(std::mem::take(&mut self.frontier));
        state.lowest[self.number] = NO_STEPS;
        self.layers.changed.notify_all();
    }
}

impl<Step> Drop for Member<Step> {
    fn drop(&mut self) {
        self.leave(std::thread::panicking().then_some(&Outcome::Bug));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first member, in a layer of 5 with two steps, and another that has none.
    fn pair() -> [Member<char>; 2] {
        let mut first = Member::first();
        for (bound, step) in [(5, 'a'), (5, 'b'), (7, 'c')] {
            first.frontier.push((bound, 0), step);
        }
        assert_eq!(first.has_step(), Ok(true));
        let second = Member::join(Arc::clone(&first.layers));
        [first, second]
    }

    fn next(member: &mut Member<char>) -> Result<Option<char>, Outcome> {
        Ok(member.has_step()?.then(|| member.frontier.pop().unwrap().1))
    }

    #[test]
    fn a_layer_ends_only_when_every_thread_has_finished_its_last_step() {
        let [mut first, mut second] = pair();
        assert_eq!(next(&mut second), Ok(None));
        assert_eq!(next(&mut first), Ok(Some('b')));
        assert_eq!((next(&mut second), next(&mut first)), (Ok(Some('a')), Ok(None)));
        second.frontier.push((6, 0), 'd');
        assert_eq!((next(&mut second), next(&mut first)), (Ok(Some('d')), Ok(None)));
        assert_eq!((next(&mut second), next(&mut first)), (Ok(None), Ok(Some('c'))));
        assert_eq!((next(&mut second), next(&mut first)), (Ok(None), Err(Outcome::Exhausted)));
    }

    #[test]
    fn the_steps_of_a_dropped_thread_are_not_lost() {
        let [first, mut second] = pair();
        drop(first);
        let steps = Vec::from_iter(std::iter::from_fn(|| next(&mut second).ok()));
        assert_eq!(steps, ['b', 'a', 'c'].map(Some));
    }

    #[test]
    fn the_answer_of_one_thread_is_that_of_the_others() {
        let [mut first, mut second] = pair();
        first.leave(Some(&Outcome::Bug));
        drop(first);
        assert_eq!(next(&mut second), Err(Outcome::Bug));
    }
}
