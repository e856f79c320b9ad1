//! The screen of a world: what keys do there, and what becomes of its events.

use std::path::Path;

use estiba_formats::progress::{Change, GameScores, KeptRun, Protection};
use estiba_formats::{Problem, spell_run};
use estiba_game::worlds::{Event, WorldGame};
use estiba_game::{Action, Camera};
use estiba_rules::msg;
use estiba_rules::worlds::World;
use estiba_store::dates;
use estiba_store::progress::{Standing, Update};
use estiba_system::level_file::LevelFile;

use crate::app::App;
use crate::library::{Address, LevelSet};
use crate::state::{Dialog, Roaming};
use crate::watcher::Watcher;

fn worlds(set: &LevelSet) -> Vec<Option<World>> {
    set.collection.entries.iter().map(|entry| entry.world()).collect()
}

fn first_mistake(collection: &estiba_formats::Collection) -> Option<Problem> {
    let of_levels = collection.entries.iter().flat_map(|entry| &entry.problems);
    collection.problems.iter().chain(of_levels).find(|problem| problem.is_error()).cloned()
}

impl App {
    /// Begins a game at a level, or goes on with the one that was left there.
    pub fn roam(&mut self, at: Address) -> Option<Roaming> {
        let set = &self.library.sets[at.set];
        let mut game = WorldGame::new(worlds(set), at.level, self.seed)?;
        game.resume(&self.keeper.read(|store| store.progress(&set.info(at.level).id)));
        let is_editable = set.source.is_some() && set.sealed_by.is_none();
        Some(Roaming {
            set: at.set,
            game,
            camera: Camera::default(),
            viewport: None,
            high_scores: self.keeper.read(|store| store.high_scores(&set.game_id())),
            mistake: None,
            shown: at.level,
            bookmark: at.level,
            _watcher: is_editable
                .then(|| Watcher::new(set.file.clone(), set.options.clone(), self.sender.clone())),
        })
    }

    pub fn act_in_world(&mut self, action: Action) {
        let Some(roaming) = &mut self.roaming else { return };
        let (at, game) = (roaming.at(), &mut roaming.game);
        let is_done = game.act(action);
        match action {
            _ if is_done == Ok(true) => {}
            _ if let Err(refusal) = is_done => self.warn(refusal),
            Action::Replay | Action::LoadSnapshot => self.watch_run(action == Action::LoadSnapshot),
            Action::CopyMoves => {
                let run = game.record();
                self.clipboard.copy(spell_run(&run, None));
                self.tell(msg!("notice.copied-moves", count = run.inputs.len()));
            }
            Action::More | Action::Less => {
                let viewport = roaming.viewport;
                self.zoom(viewport, action == Action::More);
            }
            Action::Hint => self.dialog = Some(Dialog::About { scroll: 0 }),
            _ => {
                if !self.leave_level(at, action) && action != Action::Wait {
                    self.warn(msg!("notice.not-in-worlds"));
                }
            }
        }
    }

    /// Replays the player's own game if there is one, or else a win: theirs, or the file's.
    fn watch_run(&mut self, only_wins: bool) {
        let Some(roaming) = &mut self.roaming else { return };
        let entry = &self.library.sets[roaming.set].collection.entries[roaming.game.level()];
        let best = self.keeper.read(|store| store.progress(entry.id().as_str())).run;
        let stored = entry.snapshots.iter().map(|snapshot| snapshot.moves.as_str());
        let wins = best.iter().map(|kept| kept.run.as_str()).chain(stored);
        if let Err(refusal) = roaming.game.replay(only_wins, wins) {
            self.warn(refusal);
        }
    }

    pub fn carry_out_world_events(&mut self) {
        let Some(roaming) = &mut self.roaming else { return };
        let (set, mut has_changed) = (&self.library.sets[roaming.set], false);
        let mut wins = Vec::new();
        for event in roaming.game.take_events() {
            match event {
                Event::Changed => has_changed = true,
                Event::Won(win, origin) => {
                    let (info, kept) =
                        (set.info(roaming.game.level()), KeptRun::new(&win, origin, &dates::now()));
                    wins.push((
                        info.id.clone(),
                        Standing { origin, moves: kept.moves as u32, pushes: 0 },
                    ));
                    self.keeper.change(&info, Change::Run(kept));
                }
                Event::Ended(score) => {
                    let is_secret = set.protection == Protection::Passphrase;
                    let title = if is_secret { String::new() } else { set.name.clone() };
                    let scores = GameScores { game: set.game_id(), title, scores: vec![score] };
                    self.keeper.queue(Update::HighScores(scores));
                    roaming.high_scores =
                        self.keeper.read(|store| store.high_scores(&set.game_id()));
                }
            }
        }
        if std::mem::replace(&mut roaming.shown, roaming.game.level()) != roaming.shown {
            roaming.camera = Camera::default();
        }
        for (level, change) in if has_changed { roaming.game.take_changes() } else { Vec::new() } {
            self.keeper.change(&set.info(level), Change::Games(change));
        }
        if let Some(level) = roaming.game.bookmark().filter(|&level| level != roaming.bookmark) {
            roaming.bookmark = level;
            self.keeper.bookmark(set, set.collection.entries[level].number);
        }
        wins.into_iter().for_each(|(id, win)| self.library.note_win(&id, win));
    }

    /// Takes up the file as it was saved, unless that has a mistake.
    pub fn reload(&mut self, file: &str, version: Result<Box<LevelFile>, Problem>) {
        let Some(roaming) =
            self.roaming.as_mut().filter(|roaming| self.library.sets[roaming.set].file == file)
        else {
            return;
        };
        let set = &mut self.library.sets[roaming.set];
        let version = version.and_then(|version| {
            if version.collection.is_world() {
                Ok(version)
            } else {
                Err(Problem::error(msg!("bad-header", version = 1)))
            }
        });
        let had_mistake = roaming.mistake.take().is_some();
        roaming.mistake = version.as_ref().map_or_else(
            |problem| Some(problem.clone()),
            |version| first_mistake(&version.collection),
        );
        let Some(version) = version.ok().filter(|_| roaming.mistake.is_none()) else { return };
        let source = set.source.clone().unwrap_or_default();
        let saved = LevelSet::of_file(Path::new(file), Path::new(&source), &set.options, *version);
        if saved.digest == set.digest && !had_mistake || !roaming.game.reload(worlds(&saved)) {
            return;
        }
        *set = saved;
        roaming.high_scores = self.keeper.read(|store| store.high_scores(&set.game_id()));
        if let Some(browser) = self.browser.as_mut().filter(|browser| browser.at.set == roaming.set)
        {
            browser.at.level = browser.at.level.min(set.ids.len() - 1);
        }
        self.tell(msg!("notice.reloaded"));
    }
}
