//! An open level file.

use std::rc::Rc;

use estiba_formats::{Entry, Problem};
use estiba_game::boxes::{BoxGame, Records};
use estiba_rules::msg;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::contents::Contents;
use crate::json::{Finding, refusal, refuse, to_json};
use crate::table::{Play, Table};

#[wasm_bindgen]
pub struct LevelSet {
    pub(crate) contents: Rc<Contents>,
}

#[derive(Serialize)]
struct SetSummary<'a> {
    title: &'a Option<String>,
    author: &'a Option<String>,
    levels: Vec<LevelSummary<'a>>,
}

#[derive(Serialize)]
struct LevelSummary<'a> {
    number: usize,
    title: Option<&'a str>,
    author: Option<&'a str>,
    /// The first reason why it cannot be played.
    error: Option<Finding>,
}

#[wasm_bindgen]
impl LevelSet {
    /// Reads the text of a level file.
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(bytes: &[u8]) -> Result<LevelSet, String> {
        if !cfg!(feature = "full") && estiba_formats::is_pack_or_world(bytes) {
            return Err(refuse(msg!("light.needs-iframe")));
        }
        let text = estiba_formats::decode(bytes, None).map_err(|problem| refusal(&problem))?;
        let collection = estiba_formats::parse(&text).map_err(|problem| refusal(&problem))?;
        let contents = Contents {
            collection,
            #[cfg(feature = "full")]
            origin: crate::contents::Origin {
                text,
                sealed_by: None,
                protection: Default::default(),
            },
        };
        Ok(Self { contents: contents.into() })
    }

    pub fn summary(&self) -> String {
        let set = &self.contents.collection;
        let levels = set.entries.iter().map(|entry| LevelSummary {
            number: entry.number,
            title: entry.name(),
            author: set.author_of(entry),
            error: first_error(entry).map(|problem| Finding::new(problem, Some(entry.number))),
        });
        to_json(&SetSummary { title: &set.title, author: &set.author, levels: levels.collect() })
    }

    /// A fresh game of a Sokoban level.
    pub fn play(&self, index: usize) -> Result<Table, String> {
        let level = self.playable(index)?.level().ok_or_else(|| refuse(msg!("no-level")))?;
        let game = BoxGame::new(level, Records::default());
        Ok(Table::new(Play::Boxes(game.into()), &self.contents, index))
    }
}

impl LevelSet {
    pub(crate) fn playable(&self, index: usize) -> Result<&Entry, String> {
        let entries = &self.contents.collection.entries;
        let entry = entries.get(index).ok_or_else(|| refuse(msg!("no-level")))?;
        first_error(entry).map_or(Ok(entry), |problem| Err(refusal(problem)))
    }
}

fn first_error(entry: &Entry) -> Option<&Problem> {
    entry.problems.iter().find(|problem| problem.is_error())
}
