//! The screen of a world: what keys do there, and what becomes of its events.

use std::path::Path;

use estiba_formats::progress::{self, KeptRun};
use estiba_formats::{Problem, spell_run};
use estiba_game::worlds::{Event, WorldGame};
use estiba_game::{Action, Camera};
use estiba_rules::worlds::World;
use estiba_rules::{LevelId, msg};

use crate::level_file::LevelFile;
use crate::store::{Bests, GameInfo};
use crate::tui::app::App;
use crate::tui::keeper::Change;
use crate::tui::library::{Address, LevelSet};
use crate::tui::state::{Dialog, Roaming};
use crate::tui::watcher::Watcher;

fn worlds(set: &LevelSet) -> Vec<Option<World>> {
    set.collection.entries.iter().map(|entry| entry.world()).collect()
}

fn game_info(set: &LevelSet) -> GameInfo {
    GameInfo {
        id: LevelId::of_game(set.ids.iter().flatten().map(String::as_str)).to_string(),
        title: set.name.clone(),
    }
}

fn first_mistake(collection: &estiba_formats::Collection) -> Option<Problem> {
    let of_levels = collection.entries.iter().flat_map(|entry| &entry.problems);
    collection.problems.iter().chain(of_levels).find(|problem| problem.is_error()).cloned()
}

impl App {
    /// Begins a game at a level, or goes on with the one that was left there.
    pub fn roam(&mut self, at: Address) -> Option<Roaming> {
        let set = &self.library.sets[at.set];
        let (mut game, info) =
            (WorldGame::new(worlds(set), at.level, self.seed)?, set.info(at.level));
        if let Some(stored) = self.keeper.read(|store| store.progress(&info.id)).resume {
            game.resume_text(&stored);
        }
        let is_editable = set.source.is_some() && set.sealed_by.is_none();
        Some(Roaming {
            set: at.set,
            game,
            camera: Camera::default(),
            viewport: None,
            high_scores: self.keeper.read(|store| store.high_scores(&game_info(set).id)),
            mistake: None,
            info,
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
        let best = self.keeper.read(|store| store.progress(&roaming.info.id)).run;
        let stored = entry.snapshots.iter().map(|snapshot| snapshot.moves.as_str());
        let wins = best.iter().map(|kept| kept.run.as_str()).chain(stored);
        if let Err(refusal) = roaming.game.replay(only_wins, wins) {
            self.warn(refusal);
        }
    }

    pub fn carry_out_world_events(&mut self) {
        let Some(roaming) = &mut self.roaming else { return };
        let (set, mut has_changed) = (&self.library.sets[roaming.set], false);
        for event in roaming.game.take_events() {
            match event {
                Event::Changed => has_changed = true,
                Event::Abandoned(level) => self.keeper.queue(Change::Resume(set.info(level), None)),
                Event::Won(win) => {
                    let moves = win.run().inputs.len() as u32;
                    self.library
                        .bests
                        .entry(roaming.info.id.clone())
                        .or_insert(Bests { moves, pushes: 0 });
                    let run = progress::Change::Run(KeptRun::of(&win));
                    self.keeper.queue(Change::Level(roaming.info.clone(), run));
                }
                Event::Ended(score) => {
                    let game = game_info(set);
                    self.keeper.queue(Change::HighScore(game.clone(), score));
                    roaming.high_scores = self.keeper.read(|store| store.high_scores(&game.id));
                }
            }
        }
        if set.ids[roaming.game.level()].as_ref() != Some(&roaming.info.id)
            || set.collection.entries[roaming.game.level()].number != roaming.info.number
        {
            (roaming.info, roaming.camera) = (set.info(roaming.game.level()), Camera::default());
            self.keeper.bookmark(set, roaming.info.number);
        }
        if has_changed {
            let run = roaming.game.resumable().map(|run| spell_run(&run, None));
            self.keeper.queue(Change::Resume(roaming.info.clone(), run));
        }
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
        roaming.high_scores = self.keeper.read(|store| store.high_scores(&game_info(set).id));
        if let Some(browser) = self.browser.as_mut().filter(|browser| browser.at.set == roaming.set)
        {
            browser.at.level = browser.at.level.min(set.ids.len() - 1);
        }
        self.tell(msg!("notice.reloaded"));
    }
}
