//! Reads the world being played again whenever its file is saved.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use estiba_formats::{Problem, ReadOptions};
use estiba_system::level_file::{Access, LevelFile};

use super::stimulus::Stimulus;

/// Looking at one file is cheap, and works alike for editors that rewrite it, editors that replace
/// it, and shared drives, where change notifications do not.
const INTERVAL: Duration = Duration::from_millis(150);

/// Watches for as long as it is kept.
pub struct Watcher {
    _alive: Arc<()>,
}

impl Watcher {
    /// The file is read once at the start, in case it has changed since it was opened.
    pub fn new(file: String, options: ReadOptions, sender: Sender<Stimulus>) -> Self {
        let alive = Arc::new(());
        let watcher = Arc::downgrade(&alive);
        thread::spawn(move || {
            let stamp = || fs::metadata(&file).ok().map(|file| (file.modified().ok(), file.len()));
            let (mut read_at, mut seen) = (None, stamp());
            while watcher.strong_count() > 0 {
                thread::sleep(INTERVAL);
                // A file that is still changing, or is missing, is in the middle of being saved.
                let earlier = std::mem::replace(&mut seen, stamp());
                if seen.is_some() && seen == earlier && seen != read_at {
                    read_at = seen;
                    let version = read(Path::new(&file), &options);
                    let _ = sender.send(Stimulus::Saved { file: file.clone(), version });
                }
            }
        });
        Self { _alive: alive }
    }
}

fn read(path: &Path, options: &ReadOptions) -> Result<Box<LevelFile>, Problem> {
    LevelFile::read(path, Access { options: Some(options), asks_in: None })
        .map(Box::new)
        .map_err(|refusal| refusal.problem)
}
