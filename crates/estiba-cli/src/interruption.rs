//! Ctrl-C, for commands that keep what they have found so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// A flag that the first signal sets. A later one ends the program at once, but not one that
/// follows closely: `timeout` sends two.
pub fn stop_on_signal() -> Arc<AtomicBool> {
    let (stop, exits_at_once) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    for signal in [SIGINT, SIGTERM] {
        // Where there can be no handler, the first signal ends the program.
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&exits_at_once));
        let _ = signal_hook::flag::register(signal, Arc::clone(&stop));
    }
    let watched = Arc::clone(&stop);
    thread::spawn(move || {
        while !watched.load(Relaxed) {
            thread::sleep(Duration::from_millis(100));
        }
        thread::sleep(Duration::from_secs(1));
        exits_at_once.store(true, Relaxed);
    });
    stop
}
