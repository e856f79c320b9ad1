//! One line of a legend, such as `C = enemy chase, speed 1/2, colour red`, read and written.

use estiba_rules::worlds::{Colour, Movement, Speed, Sprite, Terrain, Thing, TileKind};
use estiba_rules::{Direction, limits, msg};

use super::defaults;
use super::text_slice::{DIRECTIONS, QUOTES, TextSlice};
use crate::Problem;

/// They begin a comment, a section or a setting, or make a legend line.
pub(crate) const RESERVED: [char; 4] = [';', '[', ':', '='];

/// What a key, door, gate or the like is called if it is given no name.
const UNNAMED: &str = "main";

const KEYWORDS: [&str; 26] = [
    "floor",
    "solid",
    "harmful",
    "slippery",
    "exit",
    "one-way",
    "needs",
    "teleporter",
    "plate",
    "gate",
    "sign",
    "player",
    "prize",
    "life",
    "item",
    "key",
    "door",
    "box",
    "enemy",
    "speed",
    "sight",
    "glyph",
    "colour",
    "background",
    "sprite",
    "on",
];

/// The phrases of a line, sorted by when they take effect.
#[derive(Default)]
struct Phrases<'a> {
    terrain: Terrain,
    thing: Option<(Thing, TextSlice<'a>)>,
    /// These refine the thing or the usual looks, which are known only at the end of the line.
    details: Vec<(&'static str, TextSlice<'a>, TextSlice<'a>)>,
}

pub(crate) fn read(symbol: char, definition: TextSlice) -> Result<TileKind, Problem> {
    if definition.text.chars().count() > limits::LEGEND_LINE {
        return Err(definition.error(msg!("limit.legend-line", limit = limits::LEGEND_LINE)));
    }
    let mut phrases = Phrases::default();
    for phrase in definition.phrases() {
        phrases.add(phrase)?;
    }
    let Phrases { terrain, thing, details } = phrases;
    if let Some((_, word)) = thing.as_ref().filter(|_| terrain != Terrain::default()) {
        return Err(word.error(msg!("bad-legend.thing-and-ground")));
    }
    let mut kind = defaults::kind(symbol, terrain, thing.map(|(thing, _)| thing));
    if details.iter().any(|&(name, ..)| name == "glyph") {
        // The usual sprite would hide the glyph that was asked for.
        kind.looks.sprite = None;
    }
    for (name, word, value) in details {
        match (name, &mut kind.thing) {
            ("glyph", _) => kind.looks.glyph = value.character()?,
            ("colour", _) => kind.looks.colour = value.colour()?,
            ("background", _) => kind.looks.background = value.colour()?,
            ("sprite", _) => kind.looks.sprite = sprite(value)?,
            ("on", Some(_)) => kind.on = value.character()?,
            ("speed", Some(Thing::Enemy { speed, .. })) => *speed = read_speed(value)?,
            ("sight", Some(Thing::Enemy { movement: Movement::Chase { sight }, .. })) => {
                *sight = Some(value.number(1, 1_000_000)?)
            }
            _ => return Err(word.error(msg!("bad-legend.misplaced", word = name))),
        }
    }
    Ok(kind)
}

impl<'a> Phrases<'a> {
    fn add(&mut self, phrase: TextSlice<'a>) -> Result<(), Problem> {
        let (word, value) = phrase.first_word();
        let (name, value) = match (word.normalized().as_str(), value.first_word()) {
            (digits, _) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Err(word.error(msg!("bad-value.comma")));
            }
            ("wall", _) => ("solid", value),
            ("start", _) => ("player", value),
            ("one", (second, rest)) if second.normalized() == "way" => ("one-way", rest),
            ("extra", (second, rest)) if second.normalized() == "life" => ("life", rest),
            ("patrol" | "wander" | "chase" | "follow", _) => ("enemy", phrase),
            _ => (KEYWORDS[word.one_of(&KEYWORDS)?], value),
        };
        let read_name = || read_name(value);
        let terrain = &mut self.terrain;
        let mut thing = None;
        match name {
            "floor" | "solid" | "harmful" | "slippery" | "exit" | "player" | "life" | "box"
                if !value.text.is_empty() =>
            {
                return Err(value.error(msg!("bad-legend.comma", word = value.first_word().0.text)));
            }
            "floor" => {}
            "solid" => terrain.solid = true,
            "harmful" => terrain.harmful = true,
            "slippery" => terrain.slippery = true,
            "exit" => terrain.exit = true,
            "one-way" => terrain.one_way = Some(value.direction()?),
            "needs" => terrain.needs = Some(read_name()?),
            "teleporter" => terrain.teleporter = Some(read_name()?),
            "plate" => terrain.plate = Some(read_name()?),
            "gate" => terrain.gate = Some(read_name()?),
            "sign" if value.unquoted() == value.text => {
                return Err(value.error(msg!("bad-value.text")));
            }
            "sign" => terrain.sign = Some(value.unquoted().to_owned()),
            "player" => thing = Some(Thing::Player),
            "prize" if value.text.is_empty() => {
                thing = Some(Thing::Prize { points: defaults::PRIZE_POINTS })
            }
            "prize" => thing = Some(Thing::Prize { points: value.number(0, 1_000_000)? }),
            "life" => thing = Some(Thing::Life),
            "item" => thing = Some(Thing::Item(read_name()?)),
            "key" => thing = Some(Thing::Key(read_name()?)),
            "door" => thing = Some(Thing::Door(read_name()?)),
            "box" => thing = Some(Thing::Box),
            "enemy" => {
                thing = Some(Thing::Enemy { movement: movement(value)?, speed: Speed::HALF })
            }
            _ => self.details.push((name, word, value)),
        }
        match thing.and_then(|thing| self.thing.replace((thing, word))) {
            Some(_) => Err(word.error(msg!("bad-legend.two-things"))),
            None => Ok(()),
        }
    }
}

/// A name. A word of the legend inside it means that a comma was forgotten.
fn read_name(value: TextSlice) -> Result<String, Problem> {
    let mut rest = value.first_word().1;
    while !rest.text.is_empty() {
        let (word, after) = rest.first_word();
        if word.one_of(&KEYWORDS).is_ok() {
            return Err(word.error(msg!("bad-legend.comma", word = word.text)));
        }
        rest = after;
    }
    Ok(if value.text.is_empty() { UNNAMED.to_owned() } else { value.normalized() })
}

pub(crate) fn movement(value: TextSlice) -> Result<Movement, Problem> {
    let (word, rest) = value.first_word();
    let movement = defaults::ENEMIES[word.one_of(&["patrol", "wander", "chase", "follow"])?].2;
    match (movement, rest.normalized().as_str()) {
        (_, "") | (Movement::FollowWall, "wall" | "a wall" | "the wall") => Ok(movement),
        (Movement::Patrol(_), _) if rest.first_word().1.text.is_empty() => {
            rest.direction().map(Movement::Patrol)
        }
        _ => Err(rest.error(msg!("bad-legend.comma", word = rest.first_word().0.text))),
    }
}

/// `2`, `1/3` or `0.75`.
fn read_speed(value: TextSlice) -> Result<Speed, Problem> {
    let fraction = || match (value.text.split_once('/'), value.text.split_once('.')) {
        (Some((squares, ticks)), _) => {
            Speed::new(squares.trim().parse().ok()?, ticks.trim().parse().ok()?)
        }
        (_, Some((whole, part))) => Speed::new(
            format!("{whole}{part}").parse().ok()?,
            10_u32.checked_pow(part.len() as u32)?,
        ),
        _ => Speed::new(value.text.parse().ok()?, 1),
    };
    fraction().ok_or_else(|| value.error(msg!("bad-value.speed", most = Speed::FASTEST)))
}

fn sprite(value: TextSlice) -> Result<Option<Sprite>, Problem> {
    if value.text.contains('/') {
        let sprite = Sprite::new(value.text).ok_or_else(|| value.error(msg!("bad-value.sprite")));
        return sprite.map(Some);
    }
    let names = [&Sprite::BUILT_IN.map(|(name, _)| name)[..], &["none"]].concat();
    Ok(Sprite::new(names[value.one_of(&names)?]))
}

/// The shortest definition that reads back as `kind`.
pub(crate) fn write(symbol: char, kind: &TileKind) -> String {
    let mut phrases = match &kind.thing {
        Some(thing) => vec![of_thing(thing)],
        None => of_terrain(&kind.terrain),
    };
    let (looks, mut usual) =
        (&kind.looks, defaults::kind(symbol, kind.terrain.clone(), kind.thing.clone()).looks);
    let quoted = |character: char| {
        if character.is_alphanumeric() || "^~*#'.$@+".contains(character) {
            character.to_string()
        } else {
            format!("\"{character}\"")
        }
    };
    if looks.glyph != usual.glyph {
        usual.sprite = None;
        // A lone quotation mark would open a quote.
        let glyph = if QUOTES.contains(&looks.glyph) { '\'' } else { looks.glyph };
        phrases.push(format!("glyph {}", quoted(glyph)));
    }
    if looks.colour != usual.colour {
        phrases.push(format!("colour {}", of_colour(looks.colour)));
    }
    if looks.background != usual.background {
        phrases.push(format!("background {}", of_colour(looks.background)));
    }
    if looks.sprite != usual.sprite {
        phrases.push(format!("sprite {}", looks.sprite.as_ref().map_or("none", Sprite::as_str)));
    }
    phrases.extend((kind.on != TileKind::FLOOR).then(|| format!("on {}", quoted(kind.on))));
    format!("{symbol} = {}\n", phrases.join(", "))
}

fn of_terrain(terrain: &Terrain) -> Vec<String> {
    let Terrain { solid, harmful, slippery, exit, one_way, needs, teleporter, plate, gate, sign } =
        terrain;
    if *terrain == Terrain::default() {
        return vec!["floor".to_owned()];
    }
    let flags = [(solid, "solid"), (harmful, "harmful"), (slippery, "slippery"), (exit, "exit")];
    let named = [(needs, "needs"), (teleporter, "teleporter"), (plate, "plate"), (gate, "gate")];
    let mut phrases: Vec<String> =
        flags.into_iter().filter(|(is_set, _)| **is_set).map(|(_, word)| word.to_owned()).collect();
    phrases.extend(one_way.map(|direction| format!("one-way {}", DIRECTIONS[direction as usize])));
    phrases.extend(
        named.into_iter().filter_map(|(name, word)| Some(format!("{word} {}", name.as_ref()?))),
    );
    phrases.extend(sign.as_ref().map(|text| format!("sign \"{text}\"")));
    phrases
}

fn of_thing(thing: &Thing) -> String {
    match thing {
        Thing::Player => "player".to_owned(),
        Thing::Prize { points } => format!("prize {points}"),
        Thing::Life => "life".to_owned(),
        Thing::Item(name) => format!("item {name}"),
        Thing::Key(name) => format!("key {name}"),
        Thing::Door(name) => format!("door {name}"),
        Thing::Box => "box".to_owned(),
        Thing::Enemy { movement, speed } => {
            let movement = match movement {
                Movement::Patrol(Direction::Right) => "patrol".to_owned(),
                Movement::Patrol(direction) => {
                    format!("patrol {}", DIRECTIONS[*direction as usize])
                }
                Movement::Wander => "wander".to_owned(),
                Movement::Chase { sight: None } => "chase".to_owned(),
                Movement::Chase { sight: Some(sight) } => format!("chase, sight {sight}"),
                Movement::FollowWall => "follow wall".to_owned(),
            };
            let (squares, ticks) = speed.fraction();
            format!("enemy {movement}, speed {squares}/{ticks}")
        }
    }
}

fn of_colour(colour: Option<Colour>) -> String {
    match colour {
        Some(Colour::Console(index)) => Colour::NAMES[usize::from(index)].to_owned(),
        Some(Colour::Rgb(red, green, blue)) => format!("#{red:02x}{green:02x}{blue:02x}"),
        None => "none".to_owned(),
    }
}
