//! Which earlier levels each level of a command is a copy of.

use std::collections::HashMap;

use estiba_formats::Entry;
use estiba_rules::LevelId;
use estiba_solver::analysis::{SimilarLevel, Shape, DuplicateIndex};

/// Of many copies of one level, each is paired with only this many, or the pairs would swamp the output.
const MOST_PAIRS: usize = 10;

pub struct Copies {
    duplicates: DuplicateIndex,
    /// The caller's index of each level that the duplicates know.
    indices: Vec<usize>,
    worlds: HashMap<LevelId, Vec<usize>>,
}

impl Copies {
    pub fn new(least_similarity: f64) -> Self {
        Self { duplicates: DuplicateIndex::new(least_similarity), indices: Vec::new(), worlds: HashMap::new() }
    }

    /// An invalid level is like no other, and a level of a world only like the very same.
    pub fn add(&mut self, index: usize, entry: &Entry) -> Vec<SimilarLevel> {
        if let Some(level) = entry.level() {
            let shape = Shape::of(&level);
            let mut found = self.duplicates.find(&shape, MOST_PAIRS);
            found.iter_mut().for_each(|likeness| likeness.level = self.indices[likeness.level]);
            self.duplicates.add(shape);
            self.indices.push(index);
            found
        } else if entry.world().is_some() {
            let same = self.worlds.entry(entry.id()).or_default();
            let found = same
                .iter()
                .take(MOST_PAIRS)
                .map(|&level| SimilarLevel { level, similarity: 1.0 })
                .collect();
            same.push(index);
            found
        } else {
            Vec::new()
        }
    }
}
