//! Joins the gains of two solutions, which threads have made from the same one in different places.

use std::ops::Range;

use estiba_rules::Square;
use estiba_rules::boxes::{Level, Metric, Position, Solution};
use rustc_hash::FxHashMap;

use super::box_lines::{BoxLine, lines_of, solution_of};
use super::vicinity::CostModel;
use crate::hashing::{BoxHash, PositionHash};

/// A solution as box lines, with the position and the cost before each and at the end.
struct Stages {
    lines: Vec<BoxLine>,
    positions: Vec<PositionHash>,
    costs: Vec<u64>,
}

impl Stages {
    fn new(level: &Level, from: &Position, solution: &Solution, metric: Metric) -> Self {
        let (grid, mut boxes, mut pushes) = (level.floor().grid(), BoxHash::of([]), 0);
        let number = |cell| {
            let Square { column, row } = grid.square(cell);
            (row * grid.width() + column) as u32
        };
        let start = boxes.with_player(number(from.player()));
        let mut stages = Self { lines: Vec::new(), positions: vec![start], costs: vec![0] };
        for (line, moves) in lines_of(grid, from.player(), solution) {
            let end = line.end(grid);
            let [from, to, player] =
                [line.from, end, grid.next(end, line.direction.opposite())].map(number);
            (boxes, pushes) = (boxes.moved(from, to), pushes + u32::from(line.length));
            stages.lines.push(line);
            stages.positions.push(boxes.with_player(player));
            stages.costs.push(CostModel::Both(metric).cost(pushes, moves));
        }
        stages
    }

    fn cost(&self, lines: &Range<usize>) -> u64 {
        self.costs[lines.end] - self.costs[lines.start]
    }
}

/// Between the positions that the two have in common, takes the cheaper way. `None` if that fails its
/// replay, as it may where two positions have one hash.
pub(super) fn splice(
    level: &Level,
    from: &Position,
    solutions: [&Solution; 2],
    metric: Metric,
) -> Option<Solution> {
    let both = solutions.map(|solution| Stages::new(level, from, solution, metric));
    let places = FxHashMap::from_iter(both[1].positions.iter().zip(0..));
    let common =
        both[0].positions.iter().zip(0..).filter_map(|(it, own)| Some([own, *places.get(it)?]));
    // The ends count as one position, wherever the player is.
    let ends = both.each_ref().map(|stages| stages.lines.len());
    let (mut lines, mut last) = (Vec::new(), [0, 0]);
    for next in common.filter(|it| it[0] < ends[0] && it[1] < ends[1]).chain([ends]) {
        if next[1] >= last[1] {
            let ways = [0, 1].map(|it| last[it]..next[it]);
            let cheaper = usize::from(both[1].cost(&ways[1]) < both[0].cost(&ways[0]));
            lines.extend(&both[cheaper].lines[ways[cheaper].clone()]);
            last = next;
        }
    }
    solution_of(level, from, &lines)
}

#[test]
fn two_solutions_with_a_detour_each_give_one_with_none() {
    let level = "#########|#       #|#@$ .   #|#       #|# $.    #|#  $ .  #|#       #|#########";
    let level = Level::from_symbols(level).unwrap();
    let solution = |lurd: &str| {
        let directions = lurd.chars().filter_map(estiba_rules::Direction::from_letter);
        level.replay(directions).into_solution().unwrap()
    };
    let (early, late) = (solution("RRRurrdLdlllldRdRR"), solution("RRdlldRdRdrUruulDrddlluR"));
    assert_eq!([&early, &late].map(|it| it.scores().pushes), [7, 7]);
    for solutions in [[&early, &late], [&late, &early]] {
        let joined = splice(&level, level.start(), solutions, Metric::Pushes).unwrap();
        assert_eq!(joined.scores().pushes, 5);
    }
}
