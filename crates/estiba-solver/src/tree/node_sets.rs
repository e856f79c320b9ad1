//! A set of squares for each node of a tree. On a wide board, most nodes keep only the words in which
//! they differ from an ancestor.

use super::chunks::Chunks;
use crate::board::{Bitboard, is_wide};

/// A node with more changed words is stored in full once it has a child.
const MOST_CHANGES: usize = 16;

struct Changes {
    /// The index of the ancestor's set.
    base: u32,
    words: Box<[(u16, u64)]>,
}

pub(super) struct NodeSets<const N: usize> {
    /// On a narrow board, one for each node.
    full: Chunks<Bitboard<N>>,
    changes: Chunks<Changes>,
    changed_words: usize,
}

impl<const N: usize> NodeSets<N> {
    pub fn new() -> Self {
        Self { full: Chunks::new(), changes: Chunks::new(), changed_words: 0 }
    }

    pub fn bytes(&self) -> usize {
        // An allocation has about one more item's worth of overhead.
        let items = self.changed_words + self.changes.len();
        self.full.bytes() + self.changes.bytes() + items * size_of::<(u16, u64)>()
    }

    #[inline(always)]
    pub fn get(&self, node: u32) -> Bitboard<N> {
        if !is_wide(N) {
            return self.full[node];
        }
        let changes = &self.changes[node];
        let mut set = self.full[changes.base];
        changes.words.iter().for_each(|&(index, word)| set.words_mut()[usize::from(index)] = word);
        set
    }

    /// Adds the set of the next node.
    #[inline(always)]
    pub fn push(&mut self, parent: Option<u32>, set: &Bitboard<N>) {
        if !is_wide(N) {
            self.full.push(*set);
            return;
        }
        let base = match parent {
            None => self.full.push(*set),
            Some(parent) if self.changes[parent].words.len() > MOST_CHANGES => {
                let base = self.full.push(self.get(parent));
                self.changed_words -= self.changes[parent].words.len();
                self.changes[parent] = Changes { base, words: Box::default() };
                base
            }
            Some(parent) => self.changes[parent].base,
        };
        let words = Box::from_iter(set.words_unlike(&self.full[base]));
        self.changed_words += words.len();
        self.changes.push(Changes { base, words });
    }
}

#[test]
fn every_node_gives_back_its_set_and_takes_less_than_a_whole_one() {
    let (mut random, mut stored) = (estiba_rules::Random::new(1), NodeSets::<256>::new());
    let mut sets = vec![Bitboard::EMPTY];
    stored.push(None, &sets[0]);
    for _ in 0..2000 {
        let parent = sets.len() - 1 - random.below(sets.len().min(5));
        let mut set = sets[parent];
        (0..2).for_each(|_| set.toggle(random.below(64 * 256) as u16));
        stored.push(Some(parent as u32), &set);
        sets.push(set);
    }
    assert!(sets.iter().zip(0..).all(|(set, node)| stored.get(node) == *set));
    assert!(stored.full.len() > 50 && stored.bytes() < size_of_val(&sets[..]) / 3);
}
