//! Searches for hints and for shorter solutions, off the thread that draws.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use estiba_game::boxes::Answer;
use estiba_rules::boxes::{Level, Position, Solution};
use estiba_solver::{BothScores, Limits};
use estiba_system::searching::{self, Conclusion, Request, SLICE};

use super::stimulus::Stimulus;

const TIME: Duration = Duration::from_secs(30);
const SHORTENING_TIME: Duration = Duration::from_secs(6);
const MEMORY: usize = 768 << 20;

#[derive(Default)]
struct Shared {
    stop: AtomicBool,
    nodes: AtomicU64,
}

pub struct Adviser {
    sender: Sender<Stimulus>,
    /// Counts the searches, so that the answer to an abandoned one is known for what it is.
    latest: u64,
    shared: Arc<Shared>,
}

impl Adviser {
    pub fn new(sender: Sender<Stimulus>) -> Self {
        Self { sender, latest: 0, shared: Arc::default() }
    }

    pub fn start(&mut self, level: Level, from: Position) {
        self.cancel();
        let (search, shared, sender) = (self.latest, Arc::clone(&self.shared), self.sender.clone());
        thread::spawn(move || {
            let limits = Limits::default().with_memory(MEMORY);
            let request = Request { optimal: None, limits, time: Some(TIME), threads: 1 };
            let answer = match searching::search_position(
                &level,
                &from,
                &request,
                &shared.stop,
                &shared.nodes,
            )
            .conclusion
            {
                Conclusion::Solved { solution, .. } => Answer::Solved(solution),
                Conclusion::Unsolvable => Answer::Unsolvable,
                Conclusion::Unknown(_) => Answer::Unknown,
            };
            // Nobody is listening once the player has quit.
            let _ = sender.send(Stimulus::Answer { search, answer });
        });
    }

    pub fn shorten(&mut self, level: Level, win: Solution) {
        self.cancel();
        let (search, shared, sender) = (self.latest, Arc::clone(&self.shared), self.sender.clone());
        thread::spawn(move || {
            let mut both = BothScores::new(&level, &win);
            let started = Instant::now();
            while started.elapsed() < SHORTENING_TIME
                && !shared.stop.load(Relaxed)
                && both.run(SLICE)
            {
                shared.nodes.store(both.nodes(), Relaxed);
            }
            let solutions = both.best().map(Solution::clone).into();
            let _ = sender.send(Stimulus::Shortened { search, solutions });
        });
    }

    pub fn cancel(&mut self) {
        std::mem::take(&mut self.shared).stop.store(true, Relaxed);
        self.latest += 1;
    }

    pub fn is_waiting_for(&self, search: u64) -> bool {
        search == self.latest
    }

    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }
}
