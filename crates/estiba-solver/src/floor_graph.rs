//! The floor as a graph with numbered vertices, for the optimizer and the generator.

use estiba_rules::boxes::{DeadSquares, Floor, MoveMode};
use estiba_rules::{Cell, CellMap, Direction};

/// A square in play, numbered from 1.
pub(crate) type Vertex = u16;

/// Stands for every square out of play, and is its own neighbour.
pub(crate) const WALL: Vertex = 0;

/// In a map of steps: a wall or a box, and free floor that no flood has reached.
pub(crate) const BLOCKED: u16 = 0;
pub(crate) const UNREACHED: u16 = u16::MAX;

pub(crate) struct FloorGraph {
    /// In the order of [`Direction::ALL`].
    pub neighbours: Vec<[Vertex; 4]>,
    pub is_goal: Vec<bool>,
    /// A lone box here could be pushed to a goal.
    pub is_live: Vec<bool>,
    pub cells: Vec<Cell>,
    pub vertices: CellMap<Vertex>,
}

impl FloorGraph {
    /// `None` if the floor has more squares than a [`Vertex`] can number.
    pub fn new(floor: &Floor) -> Option<Self> {
        let cells: Vec<Cell> = [Cell::default()].into_iter().chain(floor.cells()).collect();
        let count = Vertex::try_from(cells.len()).ok().filter(|&count| count < UNREACHED - 1)?;
        let mut vertices = CellMap::new(floor.grid(), WALL);
        (1..count).for_each(|vertex| vertices[cells[usize::from(vertex)]] = vertex);
        let around = |&cell: &Cell| floor.grid().neighbours(cell).map(|next| vertices[next]);
        let dead = DeadSquares::new(floor, MoveMode::Push);
        Some(Self {
            neighbours: [[WALL; 4]].into_iter().chain(cells[1..].iter().map(around)).collect(),
            is_goal: cells.iter().map(|&cell| floor.is_goal(cell)).collect(),
            is_live: cells.iter().map(|&cell| !dead.contains(cell)).collect(),
            cells,
            vertices,
        })
    }

    /// The number of vertices, [`WALL`] included.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn next(&self, vertex: Vertex, direction: Direction) -> Vertex {
        self.neighbours[usize::from(vertex)][direction as usize]
    }

    /// A map of steps with no box on it.
    pub fn empty_map(&self) -> Vec<u16> {
        let mut map = vec![UNREACHED; self.len()];
        map[usize::from(WALL)] = BLOCKED;
        map
    }

    /// Writes one more than the steps from `start` on each square that can be walked to, and returns
    /// those. `queue` must be as long as the map.
    pub fn flood<'a>(
        &self,
        start: Vertex,
        steps: &mut [u16],
        queue: &'a mut [Vertex],
    ) -> &'a [Vertex] {
        (steps[usize::from(start)], queue[0]) = (1, start);
        let (mut done, mut length) = (0, 1);
        while done < length {
            let here = usize::from(queue[done]);
            let further = steps[here] + 1;
            done += 1;
            // Written without a branch, which would be mispredicted half the time.
            for next in self.neighbours[here] {
                let known = &mut steps[usize::from(next)];
                let is_new = *known == UNREACHED;
                *known = if is_new { further } else { *known };
                queue[length] = next;
                length += usize::from(is_new);
            }
        }
        &queue[..length]
    }
}

#[inline]
pub(crate) fn is_reached(steps: u16) -> bool {
    steps.wrapping_sub(1) < UNREACHED - 1
}
