//! A set of squares for each node of a tree. On a wide board, most nodes keep only the words in which
//! they differ from an ancestor.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::chunks::Chunks;
use crate::board::{Bitboard, is_wide};

/// A node with more changed words is stored in full once it has a child.
const MOST_CHANGES: usize = 16;

struct Words<const N: usize>([AtomicU64; N]);

impl<const N: usize> Default for Words<N> {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; N])
    }
}

struct Changes {
    /// The index of the ancestor's set.
    base: u32,
    /// That of its own, if it is stored in full.
    own: OnceLock<u32>,
    words: Box<[(u16, u64)]>,
}

pub(super) struct NodeSets<const N: usize> {
    narrow: Chunks<Words<N>>,
    changes: Chunks<OnceLock<Changes>>,
    bases: Chunks<OnceLock<Box<Bitboard<N>>>>,
    base_count: AtomicU32,
    /// Those of the allocations that the chunks point to.
    more_bytes: AtomicUsize,
}

impl<const N: usize> NodeSets<N> {
    pub fn new() -> Self {
        let (narrow, changes, bases) = (Chunks::new(), Chunks::new(), Chunks::new());
        Self { narrow, changes, bases, base_count: 0.into(), more_bytes: 0.into() }
    }

    pub fn bytes(&self) -> usize {
        if is_wide(N) {
            self.changes.bytes() + self.bases.bytes() + self.more_bytes.load(Relaxed)
        } else {
            self.narrow.bytes()
        }
    }

    /// Copies a node's set to `set`.
    #[inline(always)]
    pub fn read(&self, node: u32, set: &mut Bitboard<N>) {
        if !is_wide(N) {
            *set.words_mut() = self.narrow.at(node).0.each_ref().map(|word| word.load(Relaxed));
            return;
        }
        let changes = stored(&self.changes, node);
        *set = *self.base(changes.base);
        changes.words.iter().for_each(|&(index, word)| set.words_mut()[usize::from(index)] = word);
    }

    /// False if there is no such node.
    #[inline(always)]
    pub fn is(&self, node: u32, set: &Bitboard<N>) -> bool {
        if !is_wide(N) {
            let is_same = |words: &Words<N>| {
                words.0.iter().zip(set.words()).all(|(own, &other)| own.load(Relaxed) == other)
            };
            return self.narrow.get(node).is_some_and(is_same);
        }
        self.changes.get(node).and_then(OnceLock::get).is_some_and(|changes| {
            let (mut words, mut is_same) = (changes.words.iter(), true);
            set.for_words_unlike(self.base(changes.base), |index, word| {
                is_same &= words.next() == Some(&(index, word));
            });
            is_same && words.next().is_none()
        })
    }

    /// Stores the set of a new node.
    #[inline(always)]
    pub fn write(&self, node: u32, parent: Option<u32>, set: &Bitboard<N>) {
        if !is_wide(N) {
            let words = self.narrow.at(node).0.iter().zip(set.words());
            words.for_each(|(own, &word)| own.store(word, Relaxed));
            return;
        }
        let base = match parent.map(|parent| (parent, stored(&self.changes, parent))) {
            None => self.add_base(|base| *base = *set),
            Some((parent, changes)) if changes.words.len() > MOST_CHANGES => {
                *changes.own.get_or_init(|| self.add_base(|base| self.read(parent, base)))
            }
            Some((_, changes)) => changes.base,
        };
        let mut words = Vec::with_capacity(MOST_CHANGES + 4);
        set.for_words_unlike(self.base(base), |index, word| words.push((index, word)));
        // An allocation has about one more item's worth of overhead.
        self.more_bytes.fetch_add((words.len() + 1) * size_of::<(u16, u64)>(), Relaxed);
        let words = Box::from(&words[..]);
        self.changes.at(node).get_or_init(|| Changes { base, own: OnceLock::new(), words });
    }

    #[inline(always)]
    fn base(&self, index: u32) -> &Bitboard<N> {
        stored::<Box<_>>(&self.bases, index)
    }

    #[inline(never)]
    fn add_base(&self, fill: impl FnOnce(&mut Bitboard<N>)) -> u32 {
        let (index, mut base) = (self.base_count.fetch_add(1, Relaxed), Box::new(Bitboard::EMPTY));
        fill(&mut base);
        self.more_bytes.fetch_add(size_of::<Bitboard<N>>(), Relaxed);
        self.bases.at(index).get_or_init(|| base);
        index
    }
}

#[inline(always)]
pub(super) fn stored<T>(chunks: &Chunks<OnceLock<T>>, index: u32) -> &T {
    chunks
        .at(index)
        .get()
        .unwrap_or_else(|| unreachable!("an index is given out once it is filled"))
}

#[test]
fn every_node_gives_back_its_set_and_takes_less_than_a_whole_one() {
    let (mut random, stored) = (estiba_rules::Random::new(1), NodeSets::<256>::new());
    let mut sets = vec![Bitboard::EMPTY];
    stored.write(0, None, &sets[0]);
    for node in 1..2000 {
        let parent = sets.len() - 1 - random.below(sets.len().min(5));
        let mut set = sets[parent];
        (0..2).for_each(|_| set.toggle(random.below(64 * 256) as u16));
        stored.write(node, Some(parent as u32), &set);
        assert!(stored.is(node, &set) && !stored.is(node + 1, &set));
        assert_eq!(stored.is(parent as u32, &set), set == sets[parent]);
        sets.push(set);
    }
    let mut read = Bitboard::EMPTY;
    for (set, node) in sets.iter().zip(0..) {
        stored.read(node, &mut read);
        assert_eq!(read, *set);
    }
    assert!(stored.base_count.load(Relaxed) > 50 && stored.bytes() < size_of_val(&sets[..]) / 3);
}
