//! What the full player does with a game: hints, recordings, the clipboard, and what to store.

use estiba_formats::progress::{Change, KeptGame, KeptRun, KeptSolution, LevelProgress};
use estiba_formats::{Counts, Entry, spell_run};
use estiba_game::boxes::{self, Answer, BoxGame, Purpose, RecordingKind, SavedGame, Win};
use estiba_game::worlds;
use estiba_rules::boxes::{Scores, lurd};
use estiba_rules::{Direction, msg};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::from_json;
use crate::json::{Said, refuse, to_json};
use crate::table::{Play, Table};

#[wasm_bindgen]
impl Table {
    /// What the page is to store or search for. `date` is for any win.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self, date: &str) -> String {
        let (mut events, mut has_changed) = (Vec::<Value>::new(), false);
        let change = |index: usize, change: Change| json!({ "change": change, "index": index });
        let games = match &mut self.play {
            Play::Boxes(game) => {
                let board = |game: &BoxGame| game.level().draft().rows().join("|");
                for event in game.take_events() {
                    match event {
                        boxes::Event::Search(position) => {
                            self.searched = Some(position);
                            let moves = lurd(game.attempt().taken());
                            events
                                .push(json!({ "search": { "board": board(game), "moves": moves } }))
                        }
                        boxes::Event::Shorten(win) => events.push(
                            json!({ "shorten": { "board": board(game), "moves": win.lurd() } }),
                        ),
                        boxes::Event::CancelSearch => events.push(json!({ "search": null })),
                        boxes::Event::Won(Win { solution, origin, beaten }) => {
                            let kept = KeptSolution::new(&solution, origin, date);
                            events.push(change(self.index, Change::Win(kept)));
                            events.extend(
                                (!beaten.is_empty()).then(|| json!({ "record": solution.lurd() })),
                            );
                        }
                        boxes::Event::Changed => has_changed = true,
                    }
                }
                Vec::from_iter(
                    has_changed.then(|| Some((self.index, game.take_change()?))).flatten(),
                )
            }
            Play::World(game) => {
                for event in game.take_events() {
                    match event {
                        worlds::Event::Won(win, origin) => {
                            let kept = KeptRun::new(&win, origin, date);
                            let record = json!({ "record": kept.run });
                            events.extend([change(self.index, Change::Run(kept)), record]);
                        }
                        worlds::Event::Ended(score) => events.push(json!({ "highScore": score })),
                        worlds::Event::Changed => has_changed = true,
                    }
                }
                if has_changed { game.take_changes() } else { Vec::new() }
            }
        };
        events.extend(games.into_iter().map(|(index, games)| change(index, Change::Games(games))));
        to_json(&events)
    }

    /// Whether this is a game of a world that has a past, and began on the level with this index.
    #[wasm_bindgen(js_name = goesOnFrom)]
    pub fn goes_on_from(&self, index: usize) -> bool {
        matches!(&self.play, Play::World(game) if game.goes_on_from(index))
    }

    /// Gives away one grade more than the last time.
    pub fn hint(&mut self) {
        if let Play::Boxes(game) = &mut self.play
            && !game.ask(Purpose::GradedHint)
            && game.win().is_none()
        {
            self.refusal = Some(msg!("notice.no-advice"));
        }
    }

    /// Ends the search. Moves count only if they replay to a win.
    pub fn answer(&mut self, moves: Option<String>) {
        let (Play::Boxes(game), Some(from)) = (&mut self.play, self.searched.take()) else {
            return;
        };
        let replay = |moves: String| {
            let directions = moves.chars().filter_map(Direction::from_letter);
            game.level().replay_from(&from, directions).into_solution()
        };
        let answer = moves.and_then(replay).map_or(Answer::Unknown, Answer::Solved);
        game.answer(&answer);
    }

    /// Ends a shortening with the best moves by each score. Returns a message about them.
    #[wasm_bindgen(js_name = takeShortened)]
    pub fn take_shortened(&mut self, by_moves: &str, by_pushes: &str) -> Option<String> {
        let Play::Boxes(game) = &mut self.play else { return None };
        let replay = |moves: &str| {
            game.level().replay(moves.chars().filter_map(Direction::from_letter)).into_solution()
        };
        let Some(solutions) = replay(by_moves).zip(replay(by_pushes)) else {
            game.cancel_search();
            return None;
        };
        Some(to_json(&Said::from(game.take_shortened(&solutions.into()))))
    }

    /// The moves that have won the game, forward even if it was played in reverse.
    pub fn win(&self) -> Option<String> {
        match &self.play {
            Play::Boxes(game) => game.win().map(|win| win.solution.lurd()),
            Play::World(game) => {
                game.world().replay(&game.record()).into_win().map(|win| spell_run(win.run(), None))
            }
        }
    }

    pub fn seek(&mut self, step: usize) {
        match &mut self.play {
            Play::Boxes(game) => game.control(|attempt| attempt.seek(step)),
            Play::World(game) if game.is_watching() => game.control(|attempt| attempt.seek(step)),
            Play::World(_) => {}
        }
    }

    #[wasm_bindgen(js_name = warnOfDeadlocks)]
    pub fn warn_of_deadlocks(&mut self, warns: bool) {
        if let Play::Boxes(game) = &mut self.play {
            game.warn_of_deadlocks(warns);
        }
    }

    /// The steps taken, with counts `before` or `after` their letters, or else none.
    pub fn spell(&self, counts: &str) -> Option<String> {
        let spelling = Counts::ALL.into_iter().find(|it| it.name() == counts);
        match &self.play {
            Play::Boxes(game) => game.spell(spelling),
            Play::World(game) => Some(game.record())
                .filter(|run| !run.inputs.is_empty())
                .map(|run| spell_run(&run, spelling)),
        }
    }

    /// The game with its redo history, as a snapshot keeps it.
    pub fn snapshot(&self) -> Option<String> {
        let Play::Boxes(game) = &self.play else { return None };
        Some(game.saved()).filter(|it| !it.steps.is_empty()).map(|it| it.kept().to_string())
    }

    #[wasm_bindgen(js_name = boardText)]
    pub fn board_text(&self) -> Result<String, String> {
        match &self.play {
            _ if self.contents.origin.sealed_by.is_some() => Err(refuse(msg!("notice.sealed"))),
            Play::Boxes(game) => Ok(game.board_text(&self.contents.collection, self.entry())),
            Play::World(_) => Err(refuse(msg!("notice.not-in-worlds"))),
        }
    }

    /// Plays pasted moves, and returns how many there were.
    pub fn paste(&mut self, text: &str) -> Result<usize, String> {
        let count = match &mut self.play {
            Play::Boxes(game) => game.paste(text),
            Play::World(game) => game.paste(text),
        };
        count.map_err(refuse)
    }

    /// The games of a Sokoban level that can be replayed or taken up.
    pub fn recordings(&self, progress: &str) -> Result<String, String> {
        let Play::Boxes(game) = &self.play else { return Ok(to_json(&[(); 0])) };
        let describe = |it: &boxes::Recording| {
            let Scores { moves, pushes, .. } = it.scores;
            json!({
                "name": Said::from(it.name.clone()),
                "origin": Said::from(it.source()),
                "date": it.date,
                "isCurrent": it.kind == RecordingKind::Current,
                "snapshot": it.snapshot_name(),
                "moves": moves,
                "pushes": pushes,
                "secondary": Said::from(boxes::secondary_scores(it.scores)),
                "game": it.game.kept(),
            })
        };
        let all = game.recordings(self.entry(), &from_json(progress)?);
        Ok(to_json(&all.iter().map(describe).collect::<Vec<_>>()))
    }

    /// Replays the game of a recording, or else goes on from it.
    #[wasm_bindgen(js_name = takeUp)]
    pub fn take_up(&mut self, kept: String, replays: bool) {
        let Play::Boxes(game) = &mut self.play else { return };
        match SavedGame::of_kept(game.level(), &KeptGame::from(kept)) {
            Some(saved) if replays => game.watch(&saved),
            Some(saved) => _ = game.load(&saved),
            None => {}
        }
    }

    /// Replays moves that are not the player's.
    pub fn watch(&mut self, moves: &str) {
        match &mut self.play {
            Play::Boxes(game) => {
                SavedGame::of_another(game.level(), moves).iter().for_each(|it| game.watch(it))
            }
            Play::World(game) => self.refusal = game.replay(true, [moves].into_iter()).err(),
        }
    }

    /// Replays the player's own game of a world, or else a win: theirs, or the file's.
    #[wasm_bindgen(js_name = replayRun)]
    pub fn replay_run(&mut self, only_wins: bool, progress: &str) -> Result<(), String> {
        let LevelProgress { run, .. } = from_json(progress)?;
        let stored = self.contents.collection.entries[self.index].snapshots.iter();
        let wins = run.iter().map(|kept| &kept.run[..]).chain(stored.map(|it| &it.moves[..]));
        if let Play::World(game) = &mut self.play {
            self.refusal = game.replay(only_wins, wins).err();
        }
        Ok(())
    }
}

impl Table {
    pub(crate) fn entry(&self) -> &Entry {
        &self.contents.collection.entries[self.index]
    }
}
