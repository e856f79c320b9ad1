//! Carries a level onto bitboards, and a path of states back to a replayed solution.

use estiba_rules::boxes::{Handling, Level, Position, Solution};

use crate::board::{Bits, Board, Course, Hauler, Layout, State};
use crate::terrain::Terrain;

/// How far along a path a single haul is looked for.
const LOOK_AHEAD: usize = 64;

pub(crate) struct Stage<const N: usize> {
    level: Level,
    from: Position,
    pub layout: Layout,
    pub board: Board<N>,
    start: State<N>,
    goals: Bits<N>,
    /// The number of squares that a box can use.
    pub live_count: usize,
}

impl<const N: usize> Stage<N> {
    pub fn new(level: &Level, from: &Position, terrain: &Terrain, layout: Layout) -> Self {
        let floor = &terrain.floor;
        let board = Board {
            floor: floor.cells().map(|cell| layout.spot(cell)).collect(),
            stride: layout.stride as u32,
        };
        let boxes = terrain.boxes.iter().map(|&cell| layout.spot(cell)).collect();
        let start = State { boxes, player: layout.spot(from.player()) };
        let goals = floor.goals().map(|cell| layout.spot(cell)).collect();
        Self {
            level: level.clone(),
            from: from.clone(),
            layout,
            board,
            start,
            goals,
            live_count: terrain.live.len(),
        }
    }

    pub fn box_count(&self) -> usize {
        self.goals.count() as usize
    }

    pub fn course(&self, hauler: &mut Hauler<N>, handling: Handling) -> Course<N> {
        let start = (self.start.boxes, self.board.reach(&self.start));
        let end = (self.goals, self.board.floor - self.goals);
        let (first, last) = if handling == Handling::Push { (start, end) } else { (end, start) };
        Course::new(self.board, hauler, handling, first, last)
    }

    /// Replays a path from the start to the goals, on which each state is one haul from the last.
    pub fn solution(&self, hauler: &mut Hauler<N>, path: &[State<N>]) -> Option<Solution> {
        let (mut pushes, mut index) = (Vec::new(), 0);
        while index + 1 < path.len() {
            // Where one haul does the work of several, it is taken instead.
            let mut ahead = (index + 1..path.len().min(index + LOOK_AHEAD)).rev();
            let (next, haul) = ahead
                .find_map(|next| Some((next, self.haul(hauler, &path[index], &path[next])?)))?;
            let first = pushes.len();
            pushes.extend(
                hauler
                    .pushes(haul)
                    .map(|(spot, way)| (self.layout.cell(spot), self.layout.direction(way))),
            );
            pushes[first..].reverse();
            index = next;
        }
        self.level.replay_pushes(&self.from, &pushes)
    }

    /// The index of the haul between two states, if there is one.
    fn haul(&self, hauler: &mut Hauler<N>, before: &State<N>, after: &State<N>) -> Option<usize> {
        let moved = before.boxes - after.boxes;
        if moved.count() > 1 {
            return None;
        }
        let (reach, wanted) = (self.board.reach(before), self.board.reach(after));
        // A haul can also bring a box back, with the player on another side.
        let suspects = if moved.is_empty() { before.boxes } else { moved };
        hauler.load(before.boxes);
        suspects.spots().find_map(|from| {
            hauler.hauls(Handling::Push, from, reach, &self.board.floor).iter().position(|haul| {
                haul.steps > 0
                    && before.boxes.without(from).with(haul.to) == after.boxes
                    && wanted.has(self.board.next(haul.to, haul.side.into()))
            })
        })
    }
}
