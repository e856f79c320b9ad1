//! The sessions of browsers in which the owner has signed in. A restart ends them all.

use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use crate::tokens::{self, Hash};

const SESSION_TIME: Duration = Duration::from_secs(12 * 60 * 60);
const MAX_SESSIONS: usize = 32;

#[derive(Default)]
pub struct AdminSessions(Mutex<Vec<(Hash, Instant)>>);

impl AdminSessions {
    pub fn begin(&self) -> String {
        let (token, mut sessions) = (tokens::random_token(), self.unexpired());
        sessions.insert(0, (Hash::of(&token), Instant::now()));
        sessions.truncate(MAX_SESSIONS);
        token
    }

    pub fn end(&self, token: &str) {
        self.unexpired().retain(|(hash, _)| *hash != Hash::of(token));
    }

    pub fn contains(&self, token: &str) -> bool {
        self.unexpired().iter().any(|(hash, _)| *hash == Hash::of(token))
    }

    fn unexpired(&self) -> MutexGuard<'_, Vec<(Hash, Instant)>> {
        let mut sessions = self.0.lock();
        sessions.retain(|(_, begun)| begun.elapsed() < SESSION_TIME);
        sessions
    }
}
