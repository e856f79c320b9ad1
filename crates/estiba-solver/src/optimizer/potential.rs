//! The potential of each square: an estimate of the pushes that a box there still needs.
//!
//! These are the duals of a minimum-cost flow from the boxes to the goals. A push lowers a box's
//! potential by at most 1, and what it falls short of that is its waste.

use std::collections::VecDeque;

use estiba_rules::Direction;

use crate::floor_graph::{FloorGraph, Vertex, WALL};

const FAR: i32 = 1 << 20;

/// Above this many boxes times squares, the distance to the nearest goal has to do.
const MOST_WORK: usize = 400_000;

pub(super) fn potentials(graph: &FloorGraph, boxes: &[Vertex]) -> Vec<i32> {
    let mut flow = Flow { graph, carried: vec![[0; 4]; graph.len()] };
    if boxes.len() * graph.len() <= MOST_WORK {
        let mut is_vacant = graph.is_goal.clone();
        for &start in boxes {
            flow.send(start, &mut is_vacant);
        }
    }
    flow.distances_to(&graph.is_goal).into_iter().map(|(distance, _)| distance).collect()
}

struct Flow<'a> {
    graph: &'a FloorGraph,
    /// How many boxes leave each square in each direction.
    carried: Vec<[u16; 4]>,
}

impl Flow<'_> {
    /// Takes one more box to a vacant goal, rerouting the earlier ones where that is cheaper.
    fn send(&mut self, mut vertex: Vertex, is_vacant: &mut [bool]) {
        let routes = self.distances_to(is_vacant);
        while let (_, Some(direction)) = routes[usize::from(vertex)] {
            let next = self.graph.next(vertex, direction);
            match &mut self.carried[usize::from(next)][direction.opposite() as usize] {
                0 => self.carried[usize::from(vertex)][direction as usize] += 1,
                against => *against -= 1,
            }
            vertex = next;
        }
        is_vacant[usize::from(vertex)] = false;
    }

    /// Each distance comes with its first step. A step against the flow costs -1.
    fn distances_to(&self, is_target: &[bool]) -> Vec<(i32, Option<Direction>)> {
        let mut routes: Vec<_> =
            is_target.iter().map(|&is| (if is { 0 } else { FAR }, None)).collect();
        let mut pending: VecDeque<Vertex> =
            (0..).zip(is_target).filter_map(|(vertex, &is)| is.then_some(vertex)).collect();
        while let Some(to) = pending.pop_front() {
            for back in Direction::ALL {
                let from = self.graph.next(to, back);
                let cost = match self.carried[usize::from(to)][back as usize] {
                    0 if self.graph.next(from, back) == WALL => continue,
                    0 => 1,
                    _ => -1,
                };
                let distance = routes[usize::from(to)].0 + cost;
                if distance < routes[usize::from(from)].0 {
                    routes[usize::from(from)] = (distance, Some(back.opposite()));
                    pending.push_back(from);
                }
            }
        }
        routes
    }
}
