//! Finding levels that are the same or nearly so.

use std::collections::HashMap;

use super::shape::{BOX, FLOOR, GOAL, Shape};

/// The similarity from which one level is taken for a copy of another.
pub const NEAR_COPY: f64 = 0.85;

/// Levels that differ only in the player's area are not the same.
const HIGHEST_NEAR: f64 = 0.99;

/// What a mark on a square weighs. Boxes and goals come first, since they differ soonest.
const WEIGHTS: [(u8, i32); 3] = [(BOX, 2), (GOAL, 2), (FLOOR, 1)];

/// An earlier level that a level is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SimilarLevel {
    /// Levels count from 0 in the order in which they were added.
    pub level: usize,
    /// The weight that the two share over the weight that either has. 1 means the same shape.
    pub similarity: f64,
}

impl SimilarLevel {
    /// The first `most` of these levels, as exact copies.
    pub fn copies(levels: &[usize], most: usize) -> Vec<Self> {
        levels.iter().take(most).map(|&level| Self { level, similarity: 1.0 }).collect()
    }
}

/// The shapes of the levels added so far, indexed for finding copies and near copies.
pub struct DuplicateIndex {
    least: f64,
    count: usize,
    copies: HashMap<Shape, Vec<usize>>,
    /// Each distinct shape with its first level, by weight.
    distinct: Vec<(i32, usize, Box<IndexedShape>)>,
}

impl DuplicateIndex {
    /// `least` is the lowest similarity of interest. With 1, a search takes no time.
    pub fn new(least: f64) -> Self {
        Self { least, count: 0, copies: HashMap::new(), distinct: Vec::new() }
    }

    /// The first `most` levels of the same shape. If there is none, the first of each similar shape.
    pub fn find(&self, shape: &Shape, most: usize) -> Vec<SimilarLevel> {
        match self.copies.get(shape) {
            Some(copies) => SimilarLevel::copies(copies, most),
            None => self.similar(shape),
        }
    }

    /// The first level of each similar shape. An equal shape gets the similarity [`HIGHEST_NEAR`].
    pub fn similar(&self, shape: &Shape) -> Vec<SimilarLevel> {
        if self.distinct.is_empty() {
            return Vec::new();
        }
        let views: Vec<MarkList> = shape.orientations().map(|view| MarkList::of(&view)).collect();
        let weight = views[0].weight;
        let lightest = self.least * f64::from(weight);
        let first = self.distinct.partition_point(|known| f64::from(known.0) < lightest);
        let mut found = Vec::new();
        for (other, level, indexed) in &self.distinct[first..] {
            if self.least * f64::from(*other) > f64::from(weight) {
                break;
            }
            let needed =
                (self.least * f64::from(weight + other) / (1.0 + self.least)).ceil() as i32;
            let overlaps = views.iter().filter_map(|view| view.shared_with(indexed, needed));
            let Some(shared) = overlaps.max() else { continue };
            let similarity = f64::from(shared) / f64::from(weight + other - shared);
            found.push(SimilarLevel { level: *level, similarity: similarity.min(HIGHEST_NEAR) });
        }
        found.sort_by_key(|similar| similar.level);
        found
    }

    pub fn add(&mut self, shape: Shape) {
        if self.least <= HIGHEST_NEAR && !self.copies.contains_key(&shape) {
            let MarkList { weight, centre, projections, .. } = MarkList::of(&shape);
            let projections = projections.map(|projection| {
                projection.map(|of_mark| std::array::from_fn(|line| of_mark[line]))
            });
            let place = self.distinct.partition_point(|known| known.0 <= weight);
            let indexed = IndexedShape { centre, projections, shape: shape.clone() };
            self.distinct.insert(place, (weight, self.count, indexed.into()));
        }
        self.copies.entry(shape).or_default().push(self.count);
        self.count += 1;
    }
}

/// Columns, or rows, this far apart are added together in a projection.
const FOLD: usize = 16;

/// For the columns and for the rows: the weight of each mark in each of them.
type Projections<const LINES: usize> = [[[i16; LINES]; 3]; 2];

struct IndexedShape {
    shape: Shape,
    centre: [f32; 2],
    projections: Projections<FOLD>,
}

/// A shape as a list, to lay over an [`IndexedShape`].
struct MarkList {
    /// A column, a row, the mark and its weight.
    list: Vec<(i32, i32, u8, i32)>,
    weight: i32,
    centre: [f32; 2],
    /// Twice in a row, so that any shift of them is a slice.
    projections: Projections<{ 2 * FOLD }>,
}

impl MarkList {
    fn of(shape: &Shape) -> Self {
        let place = |index: usize| ((index % shape.width) as i32, (index / shape.width) as i32);
        let mut list = Vec::new();
        for (mark, weight) in WEIGHTS {
            let squares = shape.squares.iter().enumerate().filter(|(_, marks)| *marks & mark != 0);
            list.extend(squares.map(|(index, _)| (place(index).0, place(index).1, mark, weight)));
        }
        let mut projections = [[[0_i16; 2 * FOLD]; 3]; 2];
        for &(column, row, mark, weight) in &list {
            for (projection, line) in projections.iter_mut().zip([column, row]) {
                let of_mark = &mut projection[mark.ilog2() as usize];
                of_mark[line as usize % FOLD] =
                    of_mark[line as usize % FOLD].saturating_add(weight as i16);
                of_mark[line as usize % FOLD + FOLD] = of_mark[line as usize % FOLD];
            }
        }
        let floor = || list.iter().filter(|it| it.2 == FLOOR);
        let mean = |sum: i32| sum as f32 / floor().count() as f32;
        let centre = [mean(floor().map(|it| it.0).sum()), mean(floor().map(|it| it.1).sum())];
        Self { weight: list.iter().map(|it| it.3).sum(), centre, projections, list }
    }

    /// The most weight shared when the centres of the floors are about a square apart or less.
    /// `None` if that is less than `needed`.
    fn shared_with(&self, other: &IndexedShape, needed: i32) -> Option<i32> {
        let IndexedShape { shape, centre, projections } = other;
        let near = |axis: usize| {
            let shift = (centre[axis] - self.centre[axis] + 1024.5) as i32 - 1024;
            // Shapes share no more than their projections, which rules out most shifts cheaply.
            (shift - 1..shift + 2).filter(move |shift| {
                let start = (-shift).rem_euclid(FOLD as i32) as usize;
                let mut shared = [0_i16; FOLD];
                for (own, other) in self.projections[axis].iter().zip(&projections[axis]) {
                    for ((sum, own), other) in
                        shared.iter_mut().zip(&own[start..start + FOLD]).zip(other)
                    {
                        *sum = sum.wrapping_add(*own.min(other));
                    }
                }
                self.weight > i16::MAX.into()
                    || i32::from(shared.into_iter().fold(0, i16::wrapping_add)) >= needed
            })
        };
        let overlay = |(right, down): (i32, i32)| {
            self.list.iter().try_fold(self.weight, |shared, &(column, row, mark, weight)| {
                let (column, row) = ((column + right) as usize, (row + down) as usize);
                let index = row.wrapping_mul(shape.width).wrapping_add(column);
                let marks = shape.squares.get(index).filter(|_| column < shape.width).unwrap_or(&0);
                Some(shared - weight * i32::from(marks & mark == 0))
                    .filter(|&shared| shared >= needed)
            })
        };
        near(0).flat_map(|right| near(1).map(move |down| (right, down))).filter_map(overlay).max()
    }
}
