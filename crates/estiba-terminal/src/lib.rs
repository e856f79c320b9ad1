//! The terminal player.

mod adviser;
mod app;
mod clipboard;
mod controls;
mod draw;
mod input;
mod keeper;
mod library;
mod state;
mod stimulus;
mod terminal;
mod watcher;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use estiba_rules::{Message, msg};

use app::App;
pub use app::Launch;
pub use library::LevelSet;
use stimulus::Stimulus;
use terminal::Screen;

/// How often to look for a signal when nothing else happens.
const IDLE: Duration = Duration::from_millis(100);

/// A fast replay takes several steps a frame instead of drawing each.
const SHORTEST_FRAME: Duration = Duration::from_millis(12);

/// Plays until the player quits. Returns the warnings that are worth reading afterwards.
pub fn play(launch: Launch) -> Result<Vec<Message>, Message> {
    let (sender, stimuli) = mpsc::channel();
    let mut app = App::new(launch, sender.clone())?;
    let played = Screen::open(sender).and_then(|screen| run(&mut app, screen, &stimuli));
    let warnings = app.finish();
    played.map(|()| warnings).map_err(|error| msg!("play.terminal", cause = error))
}

fn run(app: &mut App, mut screen: Screen, stimuli: &Receiver<Stimulus>) -> std::io::Result<()> {
    let (mut is_stale, mut clock) = (true, Instant::now());
    while !app.quits && !screen.is_signalled() {
        // Progress is stored before it is shown, so that what was seen survives a kill.
        is_stale |= app.settle();
        if is_stale {
            screen.draw(|frame| draw::frame(frame, app))?;
        }
        let due_in =
            app.due_in().map(|due| due.max(SHORTEST_FRAME).saturating_sub(clock.elapsed()));
        let first = stimuli.recv_timeout(due_in.map_or(IDLE, |due| due.min(IDLE)));
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            break;
        }
        app.advance(std::mem::replace(&mut clock, Instant::now()).elapsed());
        is_stale = due_in.is_some() || first.is_ok();
        for stimulus in first.into_iter().chain(stimuli.try_iter()) {
            if !app.quits {
                app.react(stimulus);
            }
        }
    }
    Ok(())
}
