//! When a search of a large level looks at every box, and when only at those near its last move.
//!
//! A distant box can mostly do what it could before that move, and those moves are queued already.

/// Near expansions get this many times the work of the others.
const NEAR_SHARE: u64 = 3;

/// The work of a near expansion that is not counted here: making and testing its position.
const POSITION_WORK: u64 = 1000;

#[derive(Default)]
pub(super) struct Focus {
    /// The work that near expansions are to do before every box is looked at again.
    near_work_left: u64,
}

impl Focus {
    pub fn is_near(&self) -> bool {
        self.near_work_left > 0
    }

    pub fn count_near(&mut self, work: u64) {
        self.near_work_left = self.near_work_left.saturating_sub(work + POSITION_WORK);
    }

    pub fn count_whole(&mut self, work: u64) {
        self.near_work_left = NEAR_SHARE * work;
    }
}
