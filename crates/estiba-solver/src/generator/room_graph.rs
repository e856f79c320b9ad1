//! The floor of a room as a graph. However the room sprawls, a set of its vertices fits two words.

use estiba_rules::boxes::Floor;
use estiba_rules::{Cell, CellMap, Direction};

use crate::board::Bitboard;

/// A square in play, numbered from 1. 0 stands for all the others, and is its own neighbour.
pub(super) type Vertex = u16;

pub(super) type VertexSet = Bitboard<2>;

pub(super) struct RoomGraph {
    /// In the order of [`Direction::ALL`].
    pub neighbours: Vec<[Vertex; 4]>,
    pub floor: VertexSet,
    pub goals: VertexSet,
    pub cells: Vec<Cell>,
    pub vertices: CellMap<Vertex>,
}

impl RoomGraph {
    pub fn new(floor: &Floor) -> Self {
        let mut vertices = CellMap::new(floor.grid(), 0);
        floor.cells().zip(1..).for_each(|(cell, vertex)| vertices[cell] = vertex);
        let around = |cell| floor.grid().neighbours(cell).map(|next| vertices[next]);
        Self {
            neighbours: [[0; 4]].into_iter().chain(floor.cells().map(around)).collect(),
            floor: floor.cells().map(|cell| vertices[cell]).collect(),
            goals: floor.goals().map(|cell| vertices[cell]).collect(),
            cells: [Cell::default()].into_iter().chain(floor.cells()).collect(),
            vertices,
        }
    }

    #[inline]
    pub fn next(&self, vertex: Vertex, direction: Direction) -> Vertex {
        self.neighbours[usize::from(vertex)][direction as usize]
    }
}
