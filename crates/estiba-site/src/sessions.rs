//! The browsers in which the owner has signed in. A restart signs them all out.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::secret::{self, Hash};

const SESSION_TIME: Duration = Duration::from_secs(12 * 60 * 60);
const MOST_SESSIONS: usize = 32;

#[derive(Default)]
pub struct Sessions(Mutex<Vec<(Hash, Instant)>>);

impl Sessions {
    pub fn begin(&self) -> String {
        let (token, mut sessions) = (secret::token(), self.current());
        sessions.insert(0, (Hash::of(&token), Instant::now()));
        sessions.truncate(MOST_SESSIONS);
        token
    }

    pub fn end(&self, token: &str) {
        self.current().retain(|(hash, _)| *hash != Hash::of(token));
    }

    pub fn has(&self, token: &str) -> bool {
        self.current().iter().any(|(hash, _)| *hash == Hash::of(token))
    }

    fn current(&self) -> MutexGuard<'_, Vec<(Hash, Instant)>> {
        let mut sessions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sessions.retain(|(_, begun)| begun.elapsed() < SESSION_TIME);
        sessions
    }
}
