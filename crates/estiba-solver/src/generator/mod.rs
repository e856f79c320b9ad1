//! Makes levels by hill climbing. A room is changed a square at a time, and a change is kept if the
//! best start position in it is more complex for its floor. Equal options give equal levels.

mod fast;
mod finish;
mod pull_search;
mod room;
mod room_filler;
mod room_graph;

use std::ops::RangeInclusive;

use estiba_rules::boxes::{Level, Solution};
use estiba_rules::{Grid, Random};

use crate::analysis::{Difficulty, DuplicateIndex, NEAR_COPY, Shape};
use crate::{Bug, GoesOn};
pub use fast::fast_level;
use pull_search::StartPosition;
use room::Room;
pub use room_filler::RoomFiller;

/// The positions that one climb searches for each box, at an effort of 1.
const WORK_A_BOX: u64 = 120_000;
const FIRST_BOXES: usize = 3;
/// Rooms to try for one level, before settling for another difficulty or giving up.
const ATTEMPTS: usize = 24;
/// With no difficulty asked for, a level with less is worth two more attempts.
const LEAST_POINTS_A_BOX: usize = 8;
/// More than any level has, so that aiming for it maximizes the complexity.
const MOST_COMPLEXITY: usize = 10_000;
/// This many squares of floor cost as much as one box line or box change gains.
const SQUARES_A_POINT: i64 = 3;

#[derive(Clone, Copy, Debug)]
pub struct GeneratorOptions {
    pub seed: u64,
    pub boxes: usize,
    /// The most columns and rows, walls included.
    pub size: [usize; 2],
    /// Multiplies the work on each level.
    pub effort: u32,
}

impl GeneratorOptions {
    pub const BOXES: RangeInclusive<usize> = 1..=20;
    pub const SIDES: RangeInclusive<usize> = 5..=50;

    /// Whether the boxes leave room to move them.
    pub fn fits(&self) -> bool {
        Self::BOXES.contains(&self.boxes)
            && self.size.iter().all(|side| Self::SIDES.contains(side))
            && (self.size[0] - 2) * (self.size[1] - 2) >= 2 * self.boxes + 4
    }
}

#[derive(Clone, Debug)]
pub struct GeneratedLevel {
    pub level: Level,
    pub solution: Solution,
    pub difficulty: Difficulty,
}

/// Makes levels of which none is a copy or a near copy of another, until it can find no more.
pub struct Generator {
    options: GeneratorOptions,
    random: Random,
    made: DuplicateIndex,
}

impl Generator {
    pub fn new(options: GeneratorOptions) -> Option<Self> {
        let (random, made) = (Random::new(options.seed), DuplicateIndex::new(NEAR_COPY));
        options.fits().then_some(Self { options, random, made })
    }

    /// Counts a level from another generator among those made. False if it is like one of them.
    pub fn adopt(&mut self, level: &Level) -> bool {
        let shape = Shape::of(level);
        let is_new = self.made.find(&shape, 1).is_empty();
        if is_new {
            self.made.add(shape);
        }
        is_new
    }

    /// Adds boxes one at a time, since a small room with few boxes is quick to search.
    fn grow(&mut self, wanted: usize, goes_on: GoesOn) -> Option<(Room, StartPosition)> {
        let (boxes, mut best) = (self.options.boxes, None::<(Room, StartPosition)>);
        for count in FIRST_BOXES.min(boxes)..=boxes {
            let (smaller, wanted) = (best.as_ref().map(|(room, _)| room), wanted * count / boxes);
            best = self
                .hill_climb(count, smaller, wanted, false, goes_on)
                .or_else(|| self.hill_climb(count, smaller, wanted, true, goes_on));
        }
        best
    }

    /// `smaller` is a room for one box fewer.
    fn hill_climb(
        &mut self,
        boxes: usize,
        smaller: Option<&Room>,
        wanted: usize,
        samples: bool,
        goes_on: GoesOn,
    ) -> Option<(Room, StartPosition)> {
        let GeneratorOptions { size: [width, height], effort, .. } = self.options;
        let budget = WORK_A_BOX * boxes as u64 * u64::from(effort);
        let (mut spent, mut best) = (0, None::<(i64, Room, StartPosition)>);
        while spent < budget {
            if !goes_on() {
                return None;
            }
            // The first tenth of the work looks for a good room to begin with.
            let room = match (&best, &smaller) {
                (Some((_, room, _)), _) if spent > budget / 10 => room.changed(&mut self.random),
                (_, Some(room)) => room.with_another_box(&mut self.random),
                _ => Some(Room::random(Grid::new(width, height), boxes, &mut self.random)),
            };
            let (start, work) = room
                .as_ref()
                .map_or((None, 20), |room| pull_search::best_start(room, wanted, samples));
            spent += work;
            let Some((room, start)) = room.zip(start) else { continue };
            let miss = start.complexity.abs_diff(wanted) as i64;
            let cost = SQUARES_A_POINT * miss + room.floor.cells().count() as i64;
            if miss == 0 {
                return Some((room, start));
            }
            if best.as_ref().is_none_or(|(least, ..)| cost <= *least) {
                best = Some((cost, room, start));
            }
        }
        best.map(|(_, room, start)| (room, start))
    }

    /// A level as near to a `rating` of [`Difficulty`] as was reached, or without one as complex as
    /// the effort can make it. `None` if no new one is found.
    pub fn next_level(&mut self, rating: Option<u8>) -> Result<Option<GeneratedLevel>, Bug> {
        self.next_level_while(rating, &|| true)
    }

    /// As [`next_level`](Self::next_level), but `None` too if it is stopped.
    pub fn next_level_while(
        &mut self,
        rating: Option<u8>,
        goes_on: GoesOn,
    ) -> Result<Option<GeneratedLevel>, Bug> {
        let points = rating.map(Difficulty::typical_points);
        // A climb that began in a poor room may end in one.
        let least = LEAST_POINTS_A_BOX * self.options.boxes;
        let miss = |made: &GeneratedLevel| match rating {
            Some(rating) => rating.abs_diff(made.difficulty.rating()).into(),
            None => least.saturating_sub(made.difficulty.points),
        };
        let (mut wanted, mut best) =
            (points.map_or(MOST_COMPLEXITY, |points| points / 2), None::<GeneratedLevel>);
        for attempt in 1..=ATTEMPTS {
            let grown = self.grow(wanted, goes_on);
            if !goes_on() {
                return Ok(None);
            }
            let Some((room, start)) = grown else { continue };
            let Some((level, solution)) = finish::finish(&room, &start, &mut self.random)? else {
                continue;
            };
            let made =
                GeneratedLevel { difficulty: Difficulty::of(&level, &solution), level, solution };
            if !self.made.find(&Shape::of(&made.level), 1).is_empty() {
                // A small room has few levels of the highest complexity, so aim lower.
                wanted = points.map_or(self.random.below(start.complexity + 1), |_| wanted);
                continue;
            }
            if let Some(points) = points {
                wanted = wanted
                    .midpoint((start.complexity + 1) * (points + 1) / (made.difficulty.points + 1));
            }
            best = best.into_iter().chain([made]).min_by_key(miss);
            let takes_any = rating.is_none() && attempt > 2;
            if best.as_ref().is_some_and(|best| miss(best) == 0 || takes_any) {
                break;
            }
        }
        Ok(best.inspect(|made| self.made.add(Shape::of(&made.level))))
    }
}
