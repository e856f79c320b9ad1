//! The identity of a world's level: its map, behaviour and settings, and not its looks or symbols.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Map, Movement, Pace, Start, Terrain, Thing};
use crate::LevelId;

/// Changing what is hashed needs a new tag and a migration of stored progress.
const ID_TAG: &str = "w1";

impl Map {
    /// Hashes the settings, then each square as the number of its behaviour, in order of first
    /// appearance, with that behaviour spelled out the first time.
    pub fn id(&self) -> LevelId {
        let settings = &self.settings;
        let tick = match settings.pace {
            Pace::RealTime { tick_milliseconds } => tick_milliseconds,
            Pace::Turns => 0,
        };
        let goal = settings.goal.map_or(4, |goal| u8::from(goal.prizes) + 2 * u8::from(goal.exit));
        let start = match settings.start {
            Start::Drawn => "drawn".to_owned(),
            Start::At(square) => format!("{},{}", square.column, square.row),
            Start::Random => "random".to_owned(),
        };
        let (width, height, time) =
            (self.grid().width(), self.grid().height(), settings.time_limit.unwrap_or(0));
        let mut text = format!(
            "{width}x{height} lives {} tick {tick} time {time} goal {goal} start {start}",
            settings.lives
        );
        for &(count, symbol) in &settings.scattered {
            let _ = write!(text, " {count} of {}", self.behaviour(symbol));
        }
        let symbols = || self.grid().squares().map(|square| self.symbol(square));
        let is_player = |symbol| self.thing(symbol) == Some(&Thing::Player);
        // Blank margins come last in the search for a random start.
        let has_margins = settings.start == Start::Random && !symbols().any(is_player);
        let (mut by_symbol, mut by_behaviour) = (BTreeMap::new(), BTreeMap::new());
        for symbol in symbols() {
            let number = *by_symbol.entry(symbol).or_insert_with(|| {
                let next = by_behaviour.len();
                let margin = if has_margins && symbol == ' ' { "margin" } else { "" };
                let behaviour = self.behaviour(symbol) + margin;
                *by_behaviour.entry(behaviour).or_insert_with_key(|behaviour| {
                    text += &format!("|{behaviour}");
                    next
                })
            });
            let _ = write!(text, "|{number}");
        }
        LevelId::new(ID_TAG, &text)
    }

    fn behaviour(&self, symbol: char) -> String {
        let Some(kind) = self.kind(symbol) else { return "unknown".to_owned() };
        let Some(thing) = &kind.thing else { return of_terrain(&kind.terrain) };
        let ground = self.kind(kind.on).map(|ground| of_terrain(&ground.terrain));
        of_thing(thing) + &ground.unwrap_or_default()
    }
}

impl LevelId {
    /// The identity of a whole game, under which its high scores are kept.
    #[doc(hidden)]
    pub fn of_game<'a>(levels: impl Iterator<Item = &'a str>) -> Self {
        Self::new("g1", &levels.collect::<Vec<_>>().join("|"))
    }
}

/// A sign's words are looks, but where signs stand decides where the seed may place things.
fn of_terrain(terrain: &Terrain) -> String {
    let Terrain { solid, harmful, slippery, exit, one_way, needs, teleporter, plate, gate, sign } =
        terrain;
    let flags = [*solid, *harmful, *slippery, *exit, sign.is_some()]
        .map(|flag| if flag { "1" } else { "0" })
        .concat();
    let names = [needs, teleporter, plate, gate]
        .map(|name| name.as_ref().map_or("-".to_owned(), |name| format!("{}:{name}", name.len())));
    format!("({flags}{}{})", one_way.map_or('-', |direction| direction.letter()), names.concat())
}

fn of_thing(thing: &Thing) -> String {
    match thing {
        Thing::Player => "player".to_owned(),
        Thing::Prize { points } => format!("prize {points}"),
        Thing::Life => "life".to_owned(),
        Thing::Item(name) => format!("item {}:{name}", name.len()),
        Thing::Key(name) => format!("key {}:{name}", name.len()),
        Thing::Door(name) => format!("door {}:{name}", name.len()),
        Thing::Box => "box".to_owned(),
        Thing::Enemy { movement, speed } => {
            let (squares, ticks) = speed.fraction();
            let movement = match movement {
                Movement::Patrol(direction) => format!("patrol {}", direction.letter()),
                Movement::Wander => "wander".to_owned(),
                Movement::Chase { sight } => format!("chase {}", sight.unwrap_or(0)),
                Movement::FollowWall => "follow".to_owned(),
            };
            format!("{movement} {squares}/{ticks}")
        }
    }
}
