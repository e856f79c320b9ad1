//! Runs the controller's searches off the thread that draws, one at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Instant;

use estiba_game::controller::{Answer, Job, Search};

use crate::event::Event;

const MEMORY: usize = 768 << 20;

#[derive(Default)]
pub struct BackgroundSearch {
    /// Counts the searches, so that a late answer to a cancelled one can be ignored.
    pub latest: u64,
    /// The thread stops once nothing else holds this.
    nodes: Arc<AtomicU64>,
}

impl BackgroundSearch {
    pub fn start(&mut self, job: Job, sender: Sender<Event>) {
        self.cancel();
        let (number, nodes) = (self.latest, Arc::downgrade(&self.nodes));
        thread::spawn(move || {
            let (started, search) = (Instant::now(), Search::new(&job, MEMORY));
            let answer = search.map_or(Answer::Unknown, |mut search| {
                while search.run(started.elapsed())
                    && let Some(nodes) = nodes.upgrade()
                {
                    nodes.store(search.nodes(), Relaxed);
                }
                search.answer()
            });
            // Nobody is listening once the player has quit.
            let _ = sender.send(Event::Answer { search: number, answer });
        });
    }

    pub fn cancel(&mut self) {
        (self.latest, self.nodes) = (self.latest + 1, Arc::default());
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
