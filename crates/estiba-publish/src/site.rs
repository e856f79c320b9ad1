//! A static site. Every address in it is relative, so that it works under any path.

use estiba_formats::Entry;
use estiba_game::boxes::{BoxGame, Records};
use estiba_game::picture::Subject;
use estiba_game::worlds::WorldGame;
use estiba_rules::worlds::DEFAULT_SEED;

use crate::pictures::{BUILT_IN_SKINS, Picture, Skin};
use crate::{Content, FULL_PLAYER, LIGHT_PLAYER, PublishedSet};

/// Pixels along the longer side of a level's picture, unless its squares would be too large or small.
pub const PICTURE_SIDE: usize = 560;

/// The page of the light player, or else of the full one.
pub fn page(content: &Content, is_light: bool) -> String {
    if is_light { content.light_page(LIGHT_PLAYER) } else { content.full_page(FULL_PLAYER) }
}

/// Where a site has the text of a set: for Sokoban levels, and for a world.
pub fn plain_copies(set: &PublishedSet) -> [String; 2] {
    ["sok", "world"].map(|ending| format!("sets/{}.{ending}", set.key))
}

/// Hands each file to `write` with its path, until that returns false. The index comes last, so
/// that a site that is being served never names a file that is not there yet.
pub fn write(
    content: &Content,
    is_light: bool,
    mut write: impl FnMut(&str, &[u8]) -> bool,
) -> bool {
    let skin = content.skin.as_deref().and_then(Skin::built_in).unwrap_or_default();
    let seed = content.seed.as_deref().and_then(|seed| seed.parse().ok()).unwrap_or(DEFAULT_SEED);
    for set in &content.sets {
        // A sealed pack gets neither a plain copy nor pictures.
        let Some((text, Ok(collection))) =
            set.text.as_ref().map(|it| (it, estiba_formats::parse(it)))
        else {
            continue;
        };
        if !write(&plain_copies(set)[usize::from(collection.is_world())], text.as_bytes()) {
            return false;
        }
        for entry in collection.entries.iter().filter(|_| !is_light) {
            let path = format!("pictures/{}-{}.png", set.key, entry.number);
            if let Some(picture) = picture(entry, &skin, seed, PICTURE_SIDE)
                && !write(&path, &picture)
            {
                return false;
            }
        }
    }
    let index = Content { is_site: true, ..content.clone() };
    BUILT_IN_SKINS.iter().all(|(name, json)| write(&format!("skins/{name}.json"), json.as_bytes()))
        && write("estiba.js", LIGHT_PLAYER.as_bytes())
        && write("estiba.html", page(content, is_light).as_bytes())
        && write("index.html", page(&index, is_light).as_bytes())
}

/// The start of a valid level as PNG, about `side` pixels along its longer side.
pub fn picture(entry: &Entry, skin: &Skin, seed: u64, side: usize) -> Option<Vec<u8>> {
    let subject: Box<dyn Subject> = match entry.level() {
        Some(level) => Box::new(BoxGame::new(level, Records::default())),
        None => Box::new(WorldGame::new(vec![entry.world()], 0, seed)?),
    };
    let longest = entry.grid().width().max(entry.grid().height());
    let size = (side / longest).clamp(2, 48) as u32 & !1;
    Some(Picture::new(&*subject, skin, size).ok()?.png(&*subject))
}
