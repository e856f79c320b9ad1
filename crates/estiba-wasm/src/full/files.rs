//! Any supported file: opening it, its credits and its problems.

use estiba_formats::pack::passphrase;
use estiba_formats::progress::{LevelInfo, LevelProgress, Protection};
use estiba_formats::public::{PublicCopy, Shown};
use estiba_formats::{Collection, Format, Problem, Reading, RunReading, Symbols, link_fragment};
use estiba_game::boxes::BoxGame;
use estiba_game::worlds::WorldGame;
use estiba_rules::boxes::Verdict;
use estiba_rules::worlds::Ending;
use estiba_rules::{LevelId, limits, msg};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::from_json;
use crate::contents::{Contents, Origin};
use crate::json::{Finding, refusal, refuse, to_json};
use crate::set::LevelSet;
use crate::table::{Play, Table};

#[wasm_bindgen]
impl LevelSet {
    /// Reads any file. Without the passphrase that it needs, throws `passphrase.needed`.
    pub fn open(
        bytes: &[u8],
        secret: Option<String>,
        symbols: Option<String>,
    ) -> Result<LevelSet, String> {
        let mut origin = unwrap(bytes, secret).map_err(|problem| refusal(&problem))?;
        origin.text = symbols_in(&symbols.unwrap_or_default())?.translate(origin.text);
        let collection =
            estiba_formats::parse(&origin.text).map_err(|problem| refusal(&problem))?;
        Ok(Self { contents: Contents { collection, origin }.into() })
    }

    /// What the summary leaves out.
    pub fn details(&self) -> String {
        let Contents { collection, origin } = &*self.contents;
        let ids: Vec<_> = (collection.entries.iter())
            .map(|entry| (!entry.has_errors()).then(|| entry.id().to_string()))
            .collect();
        let notes: Vec<_> = collection.entries.iter().map(|entry| &entry.notes).collect();
        to_json(&json!({
            "url": collection.url,
            "email": collection.email,
            "notes": collection.notes,
            "isWorld": collection.is_world(),
            "sealedBy": origin.sealed_by.map(|author| author.fingerprint()),
            "isSecret": origin.protection == Protection::Passphrase,
            "gameId": LevelId::of_game(ids.iter().flatten().map(String::as_str)).as_str(),
            "hasMoves": collection.entries.iter().any(|entry| !entry.snapshots.is_empty()),
            "ids": ids,
            "levelNotes": notes,
        }))
    }

    /// Those of the file, its levels and their solutions, each with the line that it is about.
    pub fn problems(&self) -> String {
        let Contents { collection, origin } = &*self.contents;
        let lines: Vec<&str> = origin.text.lines().filter(|_| origin.sealed_by.is_none()).collect();
        let show = |problem: &Problem, level| {
            let line = problem.place.and_then(|place| lines.get(place.line as usize - 1));
            (Finding::new(problem, level), line)
        };
        let mut all: Vec<_> =
            collection.problems.iter().map(|problem| show(problem, None)).collect();
        for entry in &collection.entries {
            all.extend(entry.check(None).problems.iter().map(|it| show(it, Some(entry.number))));
        }
        to_json(&all)
    }

    #[wasm_bindgen(js_name = levelInfo)]
    pub fn level_info(&self, index: usize, file: &str) -> Result<String, String> {
        let Contents { collection, origin } = &*self.contents;
        Ok(to_json(&LevelInfo::new(file, collection, self.playable(index)?, origin.protection)))
    }

    /// A game of any level, with the player's records, as it was left.
    pub fn resume(
        &self,
        index: usize,
        seed: &str,
        progress: Option<String>,
    ) -> Result<Table, String> {
        let progress: LevelProgress =
            progress.map_or(Ok(Default::default()), |it| from_json(&it))?;
        let play = match self.playable(index)?.level() {
            Some(level) => Play::Boxes(BoxGame::resumed(level, &progress).into()),
            None => {
                let levels = self.contents.collection.entries.iter().map(|it| it.world()).collect();
                let seed = seed.parse().map_err(|_| refuse(msg!("unreadable-moves.terms")))?;
                let mut game =
                    WorldGame::new(levels, index, seed).ok_or_else(|| refuse(msg!("no-level")))?;
                game.resume(&progress);
                Play::World(game.into())
            }
        };
        Ok(Table::new(play, &self.contents, index))
    }

    /// The start of a level, to draw a picture of.
    pub fn thumbnail(&self, index: usize, seed: &str) -> Option<Table> {
        let Some(world) = self.playable(index).ok()?.world() else { return self.play(index).ok() };
        let game = WorldGame::new(vec![Some(world)], 0, seed.parse().ok()?)?;
        Some(Table::new(Play::World(game.into()), &self.contents, index))
    }

    /// The fragment of a link that holds a whole Sokoban level, unless that is sealed.
    pub fn fragment(&self, index: usize, moves: Option<String>) -> Option<String> {
        let Contents { collection, origin } = &*self.contents;
        let entry = self.playable(index).ok()?;
        let mut set = Collection::default();
        (set.author, set.entries) = (collection.author.clone(), vec![entry.clone()]);
        let public = PublicCopy::of(&set, Shown::default()).set;
        let entry =
            public.entries.first().filter(|it| origin.sealed_by.is_none() && it.map.is_none());
        entry.map(|entry| link_fragment(&public, entry, moves.as_deref()))
    }

    /// The result of replaying moves, under the names that `estiba verify` gives it.
    pub fn verify(&self, index: usize, moves: &str) -> Result<String, String> {
        let entry = self.playable(index)?;
        if let Some(world) = entry.world() {
            let reading = RunReading::new(&world, moves, None, None);
            let replay = reading.map_err(|error| refuse(error.message))?.replay;
            let player = world.map().grid().square(replay.state().player());
            return Ok(to_json(&json!({
                "verdict": match replay.state().ending() {
                    Some(Ending::Won) => "solved",
                    Some(Ending::Lost) => "lost",
                    None => "unfinished",
                },
                "moves": replay.run().inputs.len(),
                "player": [player.column, player.row],
                "score": replay.state().score(),
                "lives": replay.state().lives(),
            })));
        }
        let level = entry.level().ok_or_else(|| refuse(msg!("no-level")))?;
        let replay = Reading::new(&level, moves, None)
            .map_err(|error| refuse(error.message))?
            .as_played(&level);
        Ok(to_json(&json!({
            "verdict": match replay.verdict() {
                Verdict::Solved => "solved",
                Verdict::Unfinished => "unfinished",
                _ => "illegal",
            },
            "moves": replay.scores().moves,
            "pushes": replay.scores().pushes,
            "player": [replay.player().column, replay.player().row],
        })))
    }
}

impl LevelSet {
    /// Its text, unless it is sealed.
    pub(super) fn editable(&self) -> Result<&str, Problem> {
        let origin = &self.contents.origin;
        origin.sealed_by.map_or(Ok(&origin.text), |_| Err(Problem::error(msg!("editor.sealed"))))
    }
}

pub(super) fn symbols_in(text: &str) -> Result<Symbols, String> {
    text.parse().map_err(refuse)
}

/// Throws unless the text is as `--symbols` takes it.
#[wasm_bindgen(js_name = checkSymbols)]
pub fn check_symbols(text: &str) -> Result<(), String> {
    symbols_in(text).map(drop)
}

#[wasm_bindgen(js_name = firstLines)]
pub fn first_lines(bytes: &[u8], count: usize) -> String {
    const LONGEST_LINE: usize = 200;
    let text = estiba_formats::decode(bytes, None).unwrap_or_default();
    text.lines()
        .take(count)
        .flat_map(|line| line.chars().take(LONGEST_LINE).chain(['\n']))
        .collect()
}

#[wasm_bindgen(js_name = fileName)]
pub fn file_name(format: &str, stem: &str) -> String {
    Format::named(format).unwrap_or(Format::Sok).file_name(stem)
}

#[wasm_bindgen(js_name = stemOf)]
pub fn stem_of(file_name: &str) -> String {
    Format::stem_of(file_name).to_owned()
}

#[wasm_bindgen(js_name = holdsLevels)]
pub fn holds_levels(bytes: &[u8]) -> bool {
    estiba_formats::read(bytes).is_ok()
}

#[wasm_bindgen(js_name = mostFileBytes)]
pub fn most_file_bytes() -> usize {
    limits::FILE_BYTES
}

fn unwrap(bytes: &[u8], secret: Option<String>) -> Result<Origin, Problem> {
    let ask = || secret.ok_or_else(|| Problem::error(msg!("passphrase.needed")));
    let (text, sealed_by) = passphrase::text_of(bytes, None, ask)?;
    let protection = Protection::of(sealed_by.is_some(), passphrase::is_locked(bytes));
    Ok(Origin { text, sealed_by, protection })
}
