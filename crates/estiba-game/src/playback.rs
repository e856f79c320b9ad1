//! The clock of a replay.

use std::time::Duration;

/// Steps a second.
const SPEEDS: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];
const USUAL_SPEED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    pub paused: bool,
    speed: usize,
}

impl Default for Playback {
    fn default() -> Self {
        Self { paused: false, speed: USUAL_SPEED }
    }
}

impl Playback {
    pub fn steps_per_second(self) -> u32 {
        SPEEDS[self.speed]
    }

    /// Moves up or down the scale of speeds.
    pub(crate) fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
    }

    pub(crate) fn step_length(self) -> Duration {
        Duration::from_secs(1) / self.steps_per_second()
    }
}
