//! What a long call may spend, and why it stopped.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use estiba_rules::{Language, Message, msg};
use estiba_solver::{Limit, Limits};

use crate::threads::SpareThreads;

/// About a millisecond of work, between looks at the clock.
pub(crate) const SLICE: u64 = 250_000;

/// What a search does before it takes spare threads. So an easy level always gets the same solution.
const WORK_ALONE: u64 = 50 * SLICE;

/// What a call may spend on each level or position. The default is 30 seconds, 1 GiB and one thread.
///
/// ```
/// # use estiba_api as estiba;
/// use std::time::Duration;
///
/// let cancel = estiba::Cancel::new();
/// let budget = estiba::Budget::default()
///     .with_time(Duration::from_secs(2))
///     .with_threads(4)
///     .with_cancel(&cancel);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// `None` for no limit.
    pub time: Option<Duration>,
    /// Nodes and memory. The threads of a call share the memory.
    pub limits: Limits,
    /// The [work](crate::SearchResult::work) that solving may take. Other calls ignore it.
    pub work: Option<u64>,
    /// A call has one thread even if this is 0.
    pub threads: usize,
    /// Ends the call early.
    pub cancel: Cancel,
    nodes_spent: Arc<AtomicU64>,
    spare_threads: Option<SpareThreads>,
    progress: Option<SearchProgress>,
}

impl Default for Budget {
    fn default() -> Self {
        let (time, limits) = (Some(Duration::from_secs(30)), Limits::default());
        Self {
            time,
            limits,
            work: None,
            threads: 1,
            cancel: Cancel::new(),
            nodes_spent: Arc::default(),
            spare_threads: None,
            progress: None,
        }
    }
}

impl Budget {
    /// With this much time, or with `None` for no limit.
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// With this many positions to expand. On one thread and without a time, results repeat exactly.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { limits: self.limits.with_nodes(nodes), ..self }
    }

    /// With this much [work](crate::SearchResult::work) for solving, or with `None` for no limit. On one
    /// thread and without a time, results repeat exactly.
    pub fn with_work(self, work: impl Into<Option<u64>>) -> Self {
        Self { work: work.into(), ..self }
    }

    /// With this much memory.
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { limits: self.limits.with_memory(bytes), ..self }
    }

    /// With at most this many threads.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// With a way to end the call from another thread.
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// With threads that a long search may take on besides its own, as they come free.
    pub fn with_spare_threads(self, spare: &SpareThreads) -> Self {
        Self { spare_threads: Some(spare.clone()), ..self }
    }

    /// With a place where the search of one level notes how near it has come.
    pub fn with_progress(self, progress: &SearchProgress) -> Self {
        Self { progress: Some(progress.clone()), ..self }
    }

    pub(crate) fn note_boxes_off_goals(&self, count: usize) {
        if let Some(progress) = &self.progress {
            progress.0.fetch_min(count, Relaxed);
        }
    }

    /// The part that `split_off` gives for a spare thread, if one is free and a search has done enough `work`.
    pub(crate) fn part_for_spare_thread<Part>(
        &self,
        work: u64,
        split_off: impl FnOnce() -> Option<Part>,
    ) -> Option<Part> {
        let spare =
            self.spare_threads.as_ref().filter(|spare| work >= WORK_ALONE && spare.take())?;
        let part = split_off();
        if part.is_none() {
            spare.add(1);
        }
        part
    }

    /// Frees the thread of a part that has ended, if it was a spare one. Only those begin with `work_before`.
    pub(crate) fn free_spare_thread(&self, work_before: u64) {
        if let Some(spare) = self.spare_threads.as_ref().filter(|_| work_before > 0) {
            spare.add(1);
        }
    }

    /// The positions expanded so far under this budget and its clones, for a display of progress.
    pub fn nodes_spent(&self) -> u64 {
        self.nodes_spent.load(Relaxed)
    }

    pub(crate) fn count_nodes(&self, nodes: u64) {
        self.nodes_spent.fetch_add(nodes, Relaxed);
    }

    /// Why work that began at `started` must end now, if it must.
    pub(crate) fn reason_to_stop(&self, started: Instant) -> Option<Reason> {
        if self.cancel.is_cancelled() {
            return Some(Reason::Interrupted);
        }
        self.time.filter(|&time| started.elapsed() >= time).map(|_| Reason::Time)
    }

    /// The budget of each of `jobs` jobs, of which as many run at a time as there are threads.
    pub(crate) fn of_each(&self, jobs: usize) -> Self {
        let at_a_time = self.threads.min(jobs).max(1);
        let memory = self.limits.memory / at_a_time;
        self.clone().with_threads(self.threads / at_a_time).with_memory(memory)
    }
}

/// How near a running search has come, for another thread to show. Its clones are the same count.
#[derive(Clone, Debug)]
pub struct SearchProgress(Arc<AtomicUsize>);

impl Default for SearchProgress {
    fn default() -> Self {
        Self(Arc::new(usize::MAX.into()))
    }
}

impl SearchProgress {
    /// The boxes that are off goals in the best position so far. `None` until one beats the start.
    pub fn boxes_off_goals(&self) -> Option<usize> {
        Some(self.0.load(Relaxed)).filter(|&count| count != usize::MAX)
    }
}

/// Ends calls from another thread. Its clones are the same switch, which stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// One that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the calls that have it return soon, with [`Reason::Interrupted`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it has been set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// [`Budget::time`] is up.
    Time,
    /// The nodes or the memory are used up, or the level is too large.
    Limit(Limit),
    /// It was cancelled.
    Interrupted,
    /// A solution of Estiba's own failed its replay.
    Bug,
    /// [`Budget::work`] is used up.
    Work,
}

impl Reason {
    /// Its name in JSON: `time`, `work`, `nodes`, `memory`, `size`, `interrupted` or `bug`.
    pub fn name(self) -> &'static str {
        self.message().key.trim_start_matches("stopped.")
    }

    /// Its words for people.
    pub fn message(self) -> Message {
        match self {
            Self::Time => msg!("stopped.time"),
            Self::Work => msg!("stopped.work"),
            Self::Interrupted => msg!("stopped.interrupted"),
            Self::Bug => msg!("stopped.bug"),
            Self::Limit(Limit::Nodes) => msg!("stopped.nodes"),
            Self::Limit(Limit::Memory) => msg!("stopped.memory"),
            Self::Limit(_) => msg!("stopped.size"),
        }
    }
}

impl std::error::Error for Reason {}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Language::default().say(&self.message()))
    }
}
