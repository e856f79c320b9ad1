//! The frontier of a best-first search: the nodes that wait to be expanded.

use std::collections::btree_map::{BTreeMap, Entry};

/// The lowest goes first.
pub(crate) type Priority = (u32, u32);

/// A generous size of a map entry with its smallest allocation.
const BUCKET_BYTES: usize = 128;

/// Among equals the newest node goes first, which follows one promising path to its end.
pub(crate) struct Frontier<Node = u32> {
    buckets: BTreeMap<Priority, Vec<Node>>,
    capacity: usize,
    /// The second half of the priority that [`pop_in_turn`](Self::pop_in_turn) took last.
    turn: u32,
}

impl<Node> Default for Frontier<Node> {
    fn default() -> Self {
        Self { buckets: BTreeMap::new(), capacity: 0, turn: 0 }
    }
}

impl<Node> Frontier<Node> {
    pub fn push(&mut self, priority: Priority, node: Node) {
        let bucket = self.buckets.entry(priority).or_default();
        self.capacity -= bucket.capacity();
        bucket.push(node);
        self.capacity += bucket.capacity();
    }

    /// The lowest first number.
    pub fn lowest(&self) -> Option<u32> {
        self.buckets.first_key_value().map(|(&(lowest, _), _)| lowest)
    }

    /// Takes about half of the nodes whose first number is at `most` this, the older ones of each priority.
    pub fn take_half(&mut self, most: u32) -> Self {
        let (mut half, mut count) = (Self::default(), 0);
        for (&priority, bucket) in self.buckets.range_mut(..=(most, u32::MAX)) {
            let taken = (count + bucket.len()) / 2 - count / 2;
            count += bucket.len();
            bucket.drain(..taken).for_each(|node| half.push(priority, node));
            if bucket.is_empty() {
                self.capacity -= std::mem::take(bucket).capacity();
            }
        }
        if count > 1 {
            self.buckets.retain(|_, bucket| !bucket.is_empty());
        }
        half
    }

    /// Takes the nodes of `other` whose first number is at `most` this.
    pub fn take_from(&mut self, other: &mut Self, most: u32) {
        while let Some(bucket) = other.buckets.first_entry().filter(|it| it.key().0 <= most) {
            let (priority, nodes) = bucket.remove_entry();
            other.capacity -= nodes.capacity();
            nodes.into_iter().for_each(|node| self.push(priority, node));
        }
    }

    pub fn pop(&mut self) -> Option<(Priority, Node)> {
        self.pop_from(*self.buckets.first_key_value()?.0)
    }

    /// Takes a node with the lowest first number, and cycles through the second numbers.
    pub fn pop_in_turn(&mut self) -> Option<(Priority, Node)> {
        let (&(lowest, _), _) = self.buckets.first_key_value()?;
        let below = self.buckets.range(..(lowest, self.turn)).next_back();
        let (&next, _) = below.or_else(|| self.buckets.range(..=(lowest, u32::MAX)).next_back())?;
        self.turn = next.1;
        self.pop_from(next)
    }

    fn pop_from(&mut self, priority: Priority) -> Option<(Priority, Node)> {
        let Entry::Occupied(mut bucket) = self.buckets.entry(priority) else { return None };
        let node = bucket.get_mut().pop();
        if bucket.get().is_empty() {
            self.capacity -= bucket.remove().capacity();
        }
        Some((priority, node?))
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<Node>() + self.buckets.len() * BUCKET_BYTES
    }
}
