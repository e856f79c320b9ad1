//! Ticks, losing and playback, under a rule set that is not Sokoban.

use std::time::Duration;

use estiba_game::{Action, Attempt, RuleSet, Status, TurnInput, UndoUnit};
use estiba_rules::Direction;

/// A fuse that burns down by itself, and that moving lengthens.
struct Fuse(i32);

impl RuleSet for Fuse {
    type Step = i32;

    fn step_for(&self, input: TurnInput) -> Option<i32> {
        Some(if input == TurnInput::Wait { -1 } else { 1 })
    }

    fn allows(&self, _: i32) -> bool {
        true
    }

    fn apply(&mut self, step: i32) {
        self.0 += step;
    }

    fn undo(&mut self, step: i32) {
        self.0 -= step;
    }

    fn status(&self, _: i32) -> Status {
        if self.0 == 0 { Status::Lost } else { Status::Playing }
    }

    fn is_undo_stop(step: i32) -> bool {
        step > 0
    }

    fn tick(&self) -> Option<Duration> {
        Some(ms(100))
    }
}

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

#[test]
fn input_waits_for_its_tick_and_a_lost_game_stands_still() {
    let mut attempt = Attempt::new(Fuse(2));
    attempt.input(TurnInput::Move(Direction::Up));
    attempt.advance(ms(70));
    assert_eq!((attempt.taken().len(), attempt.due_in()), (0, Some(ms(30))));
    attempt.advance(ms(900));
    assert_eq!(
        (attempt.taken(), attempt.status(), attempt.due_in()),
        (&[1, -1, -1, -1][..], Status::Lost, None)
    );
}

#[test]
fn playback_has_a_speed_and_pauses_when_stepped() {
    let mut attempt = Attempt::new(Fuse(1));
    attempt.play_out(&[1; 20], Default::default());
    attempt.advance(ms(250));
    assert_eq!(attempt.taken().len(), 2);
    attempt.control_playback(Action::Increase, true);
    attempt.advance(ms(200));
    assert_eq!(attempt.taken().len(), 7);
    attempt.undo(UndoUnit::Move);
    attempt.advance(ms(500));
    assert_eq!((attempt.taken().len(), attempt.due_in()), (6, None));
}
