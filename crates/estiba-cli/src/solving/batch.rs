//! Works through many levels in parallel, and gives the results in order. It shows progress, and
//! stops at Ctrl-C.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use estiba_formats::Entry;
use estiba_rules::boxes::Metric;
use estiba_rules::{Message, msg};
use estiba_solver::{Bug, Limit, Limits, Optimizer};
use estiba_system::timed_search::{self, Conclusion, Reason, Request, SearchResult, Win};

use super::results_file::ResultsFile;
use crate::files::input::Input;
use crate::interruption::stop_on_signal;
use crate::options::values;
use crate::printing::console::Console;

const DEFAULT_TIME: Duration = Duration::from_secs(30);
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);

/// What the program takes of `--memory` before any search, and the least that a search gets.
const PROGRAM_BYTES: usize = 13 << 20;
const MIN_SEARCH_BYTES: usize = 1 << 20;

/// The limits of the searches, as options.
#[derive(clap::Args)]
pub struct SearchOptions {
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = values::in_range(1..=u32::MAX))]
    memory: u32,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::in_range(1u16..=1024))]
    threads: u16,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::in_range(1u16..=1024))]
    jobs: u16,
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
    request: Request,
    jobs: usize,
    stop: Arc<AtomicBool>,
    nodes: AtomicU64,
    /// A solution of our own has failed its replay.
    met_bug: AtomicBool,
}

impl Batch {
    /// The `inputs` stay in memory meanwhile, and so count against its limit.
    pub fn new(search: &SearchOptions, optimal: Option<Metric>, inputs: &[Input]) -> Self {
        let input_bytes: usize = inputs.iter().map(|input| input.source.text.len()).sum();
        let jobs = usize::from(search.jobs);
        let memory = (search.memory as usize)
            .saturating_mul(1 << 20)
            .saturating_sub(PROGRAM_BYTES + 8 * input_bytes);
        let limits = Limits::default()
            .with_nodes(search.nodes.unwrap_or(u64::MAX))
            .with_memory(memory.max(MIN_SEARCH_BYTES) / jobs);
        let time = search.time.or(search.nodes.is_none().then_some(DEFAULT_TIME));
        Self::of(Request { optimal, limits, time, threads: search.threads.into() }, jobs)
    }

    /// For work that has no limit but its time.
    pub fn timed(time: Duration, jobs: u16) -> Self {
        Self::of(Request { time: Some(time), ..Request::default() }, jobs.into())
    }

    fn of(request: Request, jobs: usize) -> Self {
        Self { request, jobs, stop: stop_on_signal(), nodes: 0.into(), met_bug: false.into() }
    }

    /// Runs the optimizer until `work` is spent, or the time that counts from `started` is up.
    pub fn optimize(&self, optimizer: &mut Optimizer, started: Instant, mut work: u64) {
        let has_time = || self.request.time.is_none_or(|time| started.elapsed() < time);
        while work > 0 && has_time() && !self.stop.load(Relaxed) {
            let (before, slice) = (optimizer.nodes(), work.min(timed_search::SLICE));
            work = if self.note_bug(optimizer.run(slice)) == Some(true) { work - slice } else { 0 };
            self.nodes.fetch_add(optimizer.nodes() - before, Relaxed);
        }
    }

    /// Shortens a solution for a tenth of the work that its search took.
    pub fn tidy(&self, entry: &Entry, mut result: SearchResult) -> SearchResult {
        if let Conclusion::Solved { solution: Win::Boxes(solution), optimal: None } =
            &mut result.conclusion
            && let Some(level) = entry.level().filter(|_| result.work / 10 >= timed_search::SLICE)
        {
            let started = Instant::now() - result.elapsed;
            let optimizer = Optimizer::new(&level, solution.clone(), Metric::Pushes);
            let mut optimizer = optimizer.with_memory(self.request.limits.memory / 2);
            self.optimize(&mut optimizer, started, result.work / 10);
            (*solution, result.elapsed) = (optimizer.best().clone(), started.elapsed());
        }
        result
    }

    /// `None` for an invalid level.
    pub fn search(&self, entry: &Entry, seed: u64) -> Option<SearchResult> {
        let result =
            timed_search::search_entry(entry, seed, &self.request, &self.stop, &self.nodes)?;
        self.met_bug
            .fetch_or(matches!(result.conclusion, Conclusion::Unknown(Reason::Bug)), Relaxed);
        Some(result)
    }

    /// A bug costs only its level, and makes the command fail at the end.
    pub fn note_bug<T>(&self, result: Result<T, Bug>) -> Option<T> {
        self.met_bug.fetch_or(result.is_err(), Relaxed);
        result.ok()
    }

    /// As [`run`](Self::run), with a file for the results. `win_of` gives the solution in a result,
    /// with its notes. `show` gets the results in order, each only once it is saved.
    pub fn run_into<T: Send>(
        &self,
        console: &mut Console,
        entries: &[&Entry],
        mut file: Option<ResultsFile>,
        work: impl Fn(&Entry) -> T + Sync,
        win_of: impl Fn(&T) -> Option<(Win, String)>,
        mut show: impl FnMut(&mut Console, usize, T),
    ) {
        let mut unshown = Vec::new();
        self.run(console, entries, work, |console, event| {
            match (event, &mut file) {
                (BatchEvent::Finished(index, result), Some(file)) => {
                    file.add(index, win_of(result))
                }
                (BatchEvent::InOrder(index, result), _) => unshown.push((index, result)),
                _ => {}
            }
            if file.as_mut().is_none_or(|file| file.save_if_due(console)) {
                unshown.drain(..).for_each(|(index, result)| show(console, index, result));
            }
            self.stop.fetch_or(file.as_ref().is_some_and(ResultsFile::has_failed), Relaxed);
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
                    while !self.stop.load(Relaxed) {
                        let index = next.fetch_add(1, Relaxed);
                        let Some(entry) = entries.get(index) else { break };
                        if sender.send((index, work(entry))).is_err() {
                            break;
                        }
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
                self.stop.fetch_or(console.is_stdout_closed(), Relaxed);
                let level = entries.get(delivered).map_or(0, |entry| entry.number);
                console.progress(delivered + out_of_order.len(), entries.len(), || {
                    msg!("working", level = level, nodes = self.nodes.load(Relaxed))
                });
            }
        });
        console.end_progress();
        if self.met_bug.load(Relaxed) {
            console.fail(msg!("stopped.bug"));
        }
        if self.stop.load(Relaxed) && !console.is_stdout_closed() {
            console.warn(msg!("interrupted", count = entries.len() - delivered));
            console.answer(delivered == entries.len());
        }
    }
}

/// The name of a reason in JSON, and its words.
pub fn explain_reason(reason: Reason) -> (&'static str, Message) {
    match reason {
        Reason::Time => ("time", msg!("stopped.time")),
        Reason::Interrupted => ("interrupted", msg!("stopped.interrupted")),
        Reason::Bug => ("bug", msg!("stopped.bug")),
        Reason::Limit(Limit::Nodes) => ("nodes", msg!("stopped.nodes")),
        Reason::Limit(Limit::Memory) => ("memory", msg!("stopped.memory")),
        Reason::Limit(_) => ("size", msg!("stopped.size")),
    }
}
