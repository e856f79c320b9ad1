//! An array that threads can fill side by side. It grows a chunk at a time, so that no step takes long
//! and memory never doubles at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(super) const CHUNK: usize = 256;

type Chunk<T> = OnceLock<Box<[T; CHUNK]>>;

/// An item has its default value until it is changed through a shared reference.
pub(super) struct Chunks<T> {
    /// Each list has room for twice the chunks of the one before, so no chunk ever has to move.
    lists: [OnceLock<Box<[Chunk<T>]>>; 25],
    count: AtomicUsize,
}

impl<T: Default> Chunks<T> {
    pub fn new() -> Self {
        Self { lists: Default::default(), count: AtomicUsize::new(0) }
    }

    pub fn bytes(&self) -> usize {
        self.count.load(Relaxed) * CHUNK * size_of::<T>()
    }

    /// `None` if its chunk has not been made.
    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<&T> {
        let (list, chunk) = place(index);
        Some(&self.lists[list].get()?[chunk].get()?[index as usize % CHUNK])
    }

    #[inline(always)]
    pub fn at(&self, index: u32) -> &T {
        self.get(index).unwrap_or_else(|| self.make(index))
    }

    #[cold]
    fn make(&self, index: u32) -> &T {
        let (list, chunk) = place(index);
        let chunks =
            self.lists[list].get_or_init(|| (0..1 << list).map(|_| OnceLock::new()).collect());
        let items = chunks[chunk].get_or_init(|| {
            self.count.fetch_add(1, Relaxed);
            let items = Box::from_iter((0..CHUNK).map(|_| T::default()));
            items.try_into().unwrap_or_else(|_| unreachable!("it has that many"))
        });
        &items[index as usize % CHUNK]
    }
}

/// The list of an item, and its chunk in that.
#[inline(always)]
fn place(index: u32) -> (usize, usize) {
    let number = index as usize / CHUNK + 1;
    (number.ilog2() as usize, number - (1 << number.ilog2()))
}
