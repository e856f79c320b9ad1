//! Finds the levels that are copies of earlier ones, for `duplicates` and `check`.

use std::collections::HashMap;

use estiba_formats::Entry;
use estiba_rules::LevelId;
use estiba_solver::analysis::{DuplicateIndex, Shape, SimilarLevel};

/// Of many copies of one level, each is paired with only this many, or the pairs would swamp the
/// output.
const MAX_PAIRS: usize = 10;

pub struct CopyFinder {
    duplicates: DuplicateIndex,
    /// For each Sokoban level that was added, its index as the caller counts.
    indices: Vec<usize>,
    worlds: HashMap<LevelId, Vec<usize>>,
}

impl CopyFinder {
    pub fn new(least_similarity: f64) -> Self {
        let duplicates = DuplicateIndex::new(least_similarity);
        Self { duplicates, indices: Vec::new(), worlds: HashMap::new() }
    }

    /// Returns the earlier levels that this one is like. An invalid level is like no other, and a
    /// level of a world is only like an identical one.
    pub fn add(&mut self, index: usize, entry: &Entry) -> Vec<SimilarLevel> {
        if let Some(level) = entry.level() {
            let shape = Shape::of(&level);
            let mut found = self.duplicates.find(&shape, MAX_PAIRS);
            found.iter_mut().for_each(|likeness| likeness.level = self.indices[likeness.level]);
            self.duplicates.add(shape);
            self.indices.push(index);
            found
        } else if entry.world().is_some() {
            let same = self.worlds.entry(entry.id()).or_default();
            let found = SimilarLevel::copies(same, MAX_PAIRS);
            same.push(index);
            found
        } else {
            Vec::new()
        }
    }
}
