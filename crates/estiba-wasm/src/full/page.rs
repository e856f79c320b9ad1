//! What the page needs around the game: help, skins, and copies of itself.

use estiba_formats::public::Shown;
use estiba_game::picture::Sheet;
use estiba_game::{BINDINGS, Key, Keymap};
use estiba_publish::{Content, PublishedSet};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::from_json;
use crate::json::{Finding, Said, refuse, to_json};
use crate::keys::{NAMED_KEYS, name_of};
use crate::set::LevelSet;

/// The keys that move, and then each action that applies, with its keys and what it does.
#[wasm_bindgen]
pub fn bindings(keymap: &str, in_world: bool) -> String {
    let chosen = Keymap::ALL.into_iter().filter(|it| *it == Keymap::Arrows || it.name() == keymap);
    let name = |key: &Key| match key {
        Key::Char(character) => Some(character.to_string()),
        Key::Control(letter) => Some(format!("Ctrl+{}", letter.to_ascii_uppercase())),
        _ => NAMED_KEYS.iter().find(|named| named.1 == *key).map(|named| named.0.to_owned()),
    };
    let rows = BINDINGS.iter().filter(|it| it.action.applies(in_world)).map(|binding| {
        json!({
            "action": name_of(binding.action),
            "keys": binding.keys.iter().filter_map(name).collect::<Vec<_>>(),
            "description": Said::from(binding.action.description(in_world)),
        })
    });
    to_json(&(chosen.map(Keymap::label).collect::<Vec<_>>(), rows.collect::<Vec<_>>()))
}

#[wasm_bindgen(js_name = linkVersion)]
pub fn link_version() -> String {
    estiba_formats::LINK_VERSION.to_string()
}

#[wasm_bindgen(js_name = defaultSeed)]
pub fn default_seed() -> String {
    estiba_rules::worlds::DEFAULT_SEED.to_string()
}

#[wasm_bindgen(js_name = sheetOfImage)]
pub fn sheet_of_image(width: u32, height: u32) -> Result<String, String> {
    Sheet::of_image(width, height).map(|sheet| to_json(&sheet)).map_err(refuse)
}

/// Only the page itself has the player's `script` and its packed `engine` at hand.
#[wasm_bindgen(js_name = fullPage)]
pub fn full_page(content: &str, script: &str, engine: &str) -> Result<String, String> {
    Ok(from_json::<Content>(content)?.full_page_with(script, engine))
}

#[wasm_bindgen(js_name = lightPage)]
pub fn light_page(content: &str, script: &str) -> Result<String, String> {
    Ok(from_json::<Content>(content)?.light_page(script))
}

#[wasm_bindgen]
impl LevelSet {
    /// The set, or one level of it, as a page holds it, and what was masked in it. `bytes` are those
    /// that it was opened from.
    pub fn published(
        &self,
        name: &str,
        bytes: &[u8],
        only: Option<usize>,
        keeps_solutions: bool,
        shows_email: bool,
    ) -> Result<String, String> {
        let mut set = self.contents.collection.clone();
        if self.contents.origin.sealed_by.is_some() {
            return Ok(to_json(&(PublishedSet::of_pack(name, bytes), [(); 0])));
        }
        if let Some(index) = only {
            set.entries = vec![self.playable(index)?.clone()];
        }
        PublishedSet::of_collection(
            name,
            &set,
            Shown { solutions: keeps_solutions, email: shows_email },
        )
        .map(|(set, masked)| {
            to_json(&(
                set,
                Vec::from_iter(masked.iter().map(|(level, it)| Finding::new(it, *level))),
            ))
        })
        .map_err(|errors| to_json(&Finding::new(&errors[0].1, errors[0].0)))
    }

    /// One level, or else all of them, as short text for the light player, with no solution.
    #[wasm_bindgen(js_name = embedText)]
    pub fn embed_text(&self, only: Option<usize>) -> Option<String> {
        let set = &self.contents.collection;
        (self.contents.origin.sealed_by.is_none() && !set.is_world())
            .then(|| estiba_publish::embed_text(set, only))
    }
}
