//! Works through many levels in parallel, and gives the results in order. It shows progress, and
//! stops at Ctrl-C.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{ptr, thread};

use estiba_api::{
    Budget, Conclusion, Optimized, Reason, SearchProgress, SearchResult, SpareThreads, Wanted, Win,
};
use estiba_formats::Entry;
use estiba_rules::boxes::{Level, Metric, Solution};
use estiba_rules::{Message, msg};

use super::results_file::ResultsFile;
use super::results_set::NewMoves;
use crate::files::input::Input;
use crate::interruption::stop_on_signal;
use crate::options::values;
use crate::printing::console::Console;

const REFRESH_INTERVAL: Duration = Duration::from_millis(100);

/// What the program takes of `--memory` before any search, and the least that a search gets.
const PROGRAM_BYTES: usize = 13 << 20;
const MIN_SEARCH_BYTES: usize = 1 << 20;
/// Unless `--jobs` says otherwise, no job gets less. The other cores then work within the levels.
const USUAL_JOB_BYTES: usize = 240 << 20;
/// What the jobs of a command without `--memory` share.
const TIMED_BYTES: usize = 2 << 30;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The limits of the searches, as options.
#[derive(clap::Args)]
pub struct SearchOptions {
    #[command(flatten)]
    limits: LimitOptions,
    #[arg(long, value_name = "N")]
    work: Option<u64>,
    #[arg(long, value_name = "N", value_parser = values::in_range(1u16..=1024))]
    threads: Option<u16>,
}

/// Those of them that a search on one thread has too.
#[derive(clap::Args)]
pub struct LimitOptions {
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = values::in_range(1..=u32::MAX))]
    memory: u32,
    #[arg(long, value_name = "N", value_parser = values::in_range(1u16..=1024))]
    jobs: Option<u16>,
}

/// How work that has no limit but its time uses the cores.
#[derive(clap::Args)]
pub struct CoreOptions {
    #[arg(long, value_name = "N", value_parser = values::in_range(1u16..=1024))]
    jobs: Option<u16>,
    #[arg(long, value_name = "N", value_parser = values::in_range(1u16..=1024))]
    threads: Option<u16>,
}

/// What a running batch reports. A level is known by its index.
pub enum BatchEvent<'a, T> {
    /// A result, the moment it exists.
    Finished(usize, &'a T),
    /// The same result again, once all those before it have been given.
    InOrder(usize, T),
    /// Nothing has finished for a while.
    Idle,
}

pub struct Batch {
    /// That of each level.
    pub budget: Budget,
    jobs: usize,
    /// The cores that no job uses.
    spare_threads: SpareThreads,
    /// A solution of our own has failed its replay.
    met_bug: AtomicBool,
    /// The searches that are running, by the address of their entry.
    running: Mutex<HashMap<usize, SearchProgress>>,
}

impl Batch {
    pub fn new(search: &SearchOptions, inputs: &[Input]) -> Self {
        let threads = search.threads.map_or(1, usize::from);
        let mut batch = Self::sharing(&search.limits, inputs, (cores() / threads).max(1));
        (batch.budget.threads, batch.budget.work) = (threads, search.work);
        if search.work.is_some() {
            batch.budget.time = search.limits.time;
        }
        // A counted limit asks for results that repeat, which they do only on one thread a level.
        if search.threads.is_none() && search.limits.nodes.or(search.work).is_none() {
            batch.share_spare_threads();
        }
        batch
    }

    fn share_spare_threads(&mut self) {
        self.spare_threads.add(cores().saturating_sub(self.jobs));
        self.budget = self.budget.clone().with_spare_threads(&self.spare_threads);
    }

    /// For searches that have one thread each.
    pub fn within(search: &LimitOptions, inputs: &[Input]) -> Self {
        Self::sharing(search, inputs, cores())
    }

    /// The `inputs` stay in memory meanwhile, and so count against its limit.
    fn sharing(search: &LimitOptions, inputs: &[Input], most_jobs: usize) -> Self {
        let input_bytes: usize = inputs.iter().map(|input| input.source.text.len()).sum();
        let levels: usize = inputs.iter().map(|input| input.collection.entries.len()).sum();
        let memory = (search.memory as usize)
            .saturating_mul(1 << 20)
            .saturating_sub(PROGRAM_BYTES + 8 * input_bytes);
        let usual_jobs = most_jobs.min(memory / USUAL_JOB_BYTES);
        let jobs = search.jobs.map_or(usual_jobs, usize::from).min(levels).max(1);
        let budget = Budget::default()
            .with_nodes(search.nodes.unwrap_or(u64::MAX))
            .with_memory(memory.max(MIN_SEARCH_BYTES) / jobs);
        let time = search.time.or(budget.time.filter(|_| search.nodes.is_none()));
        Self::of(budget.with_time(time), jobs)
    }

    /// For work on so many `levels` that has no limit but its time.
    pub fn timed(time: Duration, options: &CoreOptions, levels: usize) -> Self {
        let (threads, budget) = (options.threads.map_or(1, usize::from), Budget::default());
        let jobs = options.jobs.map_or(cores() / threads, usize::from).min(levels).max(1);
        let memory = (TIMED_BYTES / jobs).clamp(USUAL_JOB_BYTES, budget.limits.memory);
        let mut batch =
            Self::of(budget.with_time(time).with_memory(memory).with_threads(threads), jobs);
        if options.threads.is_none() {
            batch.share_spare_threads();
        }
        batch
    }

    fn of(budget: Budget, jobs: usize) -> Self {
        let budget = budget.with_cancel(&stop_on_signal().into());
        let (spare_threads, met_bug, running) = Default::default();
        Self { budget, jobs, spare_threads, met_bug, running }
    }

    /// `None` after a bug.
    pub fn optimize(
        &self,
        level: &Level,
        solution: &Solution,
        metric: Metric,
    ) -> Option<Optimized> {
        self.note_bug(estiba_api::optimize(level, solution, metric, &self.budget))
    }

    /// `None` for an invalid level.
    pub fn search(&self, entry: &Entry, seed: u64, wanted: Wanted) -> Option<SearchResult<Win>> {
        let (address, progress) = (ptr::from_ref(entry).addr(), SearchProgress::default());
        let budget = self.budget.clone().with_progress(&progress);
        self.running().insert(address, progress);
        let result = estiba_api::solve_entry(entry, seed, wanted, &budget);
        self.running().remove(&address);
        let result = result.ok()?;
        self.met_bug
            .fetch_or(matches!(result.conclusion, Conclusion::Unknown(Reason::Bug)), Relaxed);
        Some(result)
    }

    fn running(&self) -> MutexGuard<'_, HashMap<usize, SearchProgress>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `entry` is the first level that has no result yet.
    fn progress_line(&self, entry: Option<&Entry>) -> Message {
        let (level, nodes) = (entry.map_or(0, |entry| entry.number), self.budget.nodes_spent());
        let address = entry.map(|entry| ptr::from_ref(entry).addr());
        match address.and_then(|address| self.running().get(&address)?.boxes_off_goals()) {
            Some(count) => msg!("working.best", level = level, count = count, nodes = nodes),
            None => msg!("working", level = level, nodes = nodes),
        }
    }

    pub fn stop_if(&self, condition: bool) {
        if condition {
            self.budget.cancel.cancel();
        }
    }

    /// A bug costs only its level, and makes the command fail at the end.
    pub fn note_bug<T, Bug>(&self, result: Result<T, Bug>) -> Option<T> {
        self.met_bug.fetch_or(result.is_err(), Relaxed);
        result.ok()
    }

    /// As [`run`](Self::run), with a file for the results. `moves_of` gives what to save of
    /// a result. `show` gets the results in order, each only once it is saved.
    pub fn run_into<T: Send>(
        &self,
        console: &mut Console,
        entries: &[&Entry],
        mut file: Option<ResultsFile>,
        work: impl Fn(&Entry) -> T + Sync,
        moves_of: impl Fn(&T) -> Option<NewMoves>,
        mut show: impl FnMut(&mut Console, usize, T),
    ) {
        let mut unshown = Vec::new();
        self.run(console, entries, work, |console, event| {
            match (event, &mut file) {
                (BatchEvent::Finished(index, result), Some(file)) => {
                    file.add(index, moves_of(result))
                }
                (BatchEvent::InOrder(index, result), _) => unshown.push((index, result)),
                _ => {}
            }
            if file.as_mut().is_none_or(|file| file.save_if_due(console)) {
                unshown.drain(..).for_each(|(index, result)| show(console, index, result));
            }
            self.stop_if(file.as_ref().is_some_and(ResultsFile::has_failed));
        });
        file.iter_mut().for_each(|file| file.save(console));
        unshown.into_iter().for_each(|(index, result)| show(console, index, result));
    }

    /// Runs `work` on each entry, and hands the results to `deliver`. Once interrupted it
    /// starts no more, but delivers all that were started.
    pub fn run<T: Send>(
        &self,
        console: &mut Console,
        entries: &[&Entry],
        work: impl Fn(&Entry) -> T + Sync,
        mut deliver: impl FnMut(&mut Console, BatchEvent<T>),
    ) {
        let (next, mut delivered, mut out_of_order) = (AtomicUsize::new(0), 0, BTreeMap::new());
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(64);
            for sender in vec![sender; self.jobs.min(entries.len())] {
                let (next, work) = (&next, &work);
                scope.spawn(move || {
                    while !self.budget.cancel.is_cancelled() {
                        let index = next.fetch_add(1, Relaxed);
                        let Some(entry) = entries.get(index) else { break };
                        if sender.send((index, work(entry))).is_err() {
                            break;
                        }
                    }
                    if self.jobs <= cores() {
                        self.spare_threads.add(1);
                    }
                });
            }
            loop {
                match results.recv_timeout(REFRESH_INTERVAL) {
                    Ok((index, result)) => {
                        deliver(console, BatchEvent::Finished(index, &result));
                        out_of_order.insert(index, result);
                    }
                    Err(RecvTimeoutError::Timeout) => deliver(console, BatchEvent::Idle),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                while let Some(result) = out_of_order.remove(&delivered) {
                    deliver(console, BatchEvent::InOrder(delivered, result));
                    delivered += 1;
                }
                self.stop_if(console.is_stdout_closed());
                console.progress(delivered + out_of_order.len(), entries.len(), || {
                    self.progress_line(entries.get(delivered).copied())
                });
            }
        });
        console.end_progress();
        if self.met_bug.load(Relaxed) {
            console.fail(msg!("stopped.bug"));
        }
        if self.budget.cancel.is_cancelled() && !console.is_stdout_closed() {
            console.warn(msg!("interrupted", count = entries.len() - delivered));
            console.answer(delivered == entries.len());
        }
    }
}
