//! The graph of which walls and boxes touch, and its islands with any one box left out.
//!
//! One depth-first search finds the boxes that hold an island together, and what hangs on each. So
//! leaving a box out costs nothing unless its island falls apart.

/// An island of wall, or a box.
pub(super) type Piece = u16;

const UNSEEN: u16 = u16::MAX;
const END: u32 = u32::MAX;

/// A piece, at its place in the order of the search. Its descendants come right after it.
#[derive(Clone, Copy)]
struct Visit {
    piece: Piece,
    parent: u16,
    /// The place after its last descendant.
    end: u16,
    /// The earliest place that it or a descendant touches.
    earliest: u16,
    /// The lowest piece among it and its descendants.
    lowest: Piece,
}

#[derive(Default)]
pub(super) struct Contacts {
    /// For each piece, the first of its links that the search has not followed.
    first_links: Vec<u32>,
    /// The piece at the other end, and the next link.
    links: Vec<(Piece, u32)>,
    places: Vec<u16>,
    visits: Vec<Visit>,
    /// For each place, the lowest piece of its island.
    islands: Vec<Piece>,
}

impl Contacts {
    /// Begins again with so many pieces, of which none touch.
    pub fn reset(&mut self, pieces: usize) {
        self.links.clear();
        self.first_links.clear();
        self.first_links.resize(pieces, END);
    }

    #[inline(always)]
    pub fn add(&mut self, a: Piece, b: Piece) {
        for (from, to) in [(a, b), (b, a)] {
            let first = &mut self.first_links[usize::from(from)];
            self.links.push((to, std::mem::replace(first, self.links.len() as u32)));
        }
    }

    /// Call it once all contacts are added. Returns the number of islands, and of those with a piece
    /// below `walls`.
    pub fn find_islands(&mut self, walls: Piece) -> (u32, u32) {
        self.visits.clear();
        self.islands.clear();
        self.places.clear();
        self.places.resize(self.first_links.len(), UNSEEN);
        let mut counts = (0, 0);
        for root in 0..self.places.len() as Piece {
            if self.places[usize::from(root)] == UNSEEN {
                self.search(root);
                self.islands.resize(self.visits.len(), root);
                counts = (counts.0 + 1, counts.1 + u32::from(root < walls));
            }
        }
        counts
    }

    #[inline(always)]
    fn search(&mut self, root: Piece) {
        let mut place = self.visit(root, UNSEEN);
        while let Some(&Visit { piece, parent, mut earliest, lowest, .. }) =
            self.visits.get(usize::from(place))
        {
            let (mut link, mut unseen) = (self.first_links[usize::from(piece)], None);
            while let Some(&(other, next)) = self.links.get(link as usize) {
                link = next;
                let known = self.places[usize::from(other)];
                if known == UNSEEN {
                    unseen = Some(other);
                    break;
                }
                earliest = earliest.min(known);
            }
            self.first_links[usize::from(piece)] = link;
            let end = self.visits.len() as u16;
            let own = &mut self.visits[usize::from(place)];
            (own.earliest, own.end) = (earliest, end);
            if let Some(other) = unseen {
                place = self.visit(other, place);
                continue;
            }
            if let Some(parent) = self.visits.get_mut(usize::from(parent)) {
                parent.earliest = parent.earliest.min(earliest);
                parent.lowest = parent.lowest.min(lowest);
            }
            place = parent;
        }
    }

    #[inline(always)]
    fn visit(&mut self, piece: Piece, parent: u16) -> u16 {
        let place = self.visits.len() as u16;
        self.places[usize::from(piece)] = place;
        self.visits.push(Visit { piece, parent, end: place + 1, earliest: place, lowest: piece });
        place
    }

    /// The lowest piece of the island of `piece`.
    #[inline(always)]
    pub fn island(&self, piece: Piece) -> Piece {
        self.islands[usize::from(self.places[usize::from(piece)])]
    }

    /// Makes islands of the parts that only `piece` holds, or else joins them to it again.
    #[inline(always)]
    pub fn set_absent(&mut self, piece: Piece, is_absent: bool) {
        let place = self.places[usize::from(piece)];
        let (whole, end) = (self.islands[usize::from(place)], self.visits[usize::from(place)].end);
        let mut next = place + 1;
        while next < end {
            let child = self.visits[usize::from(next)];
            if child.earliest >= place {
                let island = if is_absent { child.lowest } else { whole };
                self.islands[next.into()..child.end.into()].fill(island);
            }
            next = child.end;
        }
    }
}

#[test]
fn leaving_a_piece_out_gives_the_islands_of_the_rest() {
    let (mut random, mut contacts) = (estiba_rules::Random::new(1), Contacts::default());
    for size in (2..30).cycle().take(300) {
        let mut piece = || random.below(size) as Piece;
        let pairs = Vec::from_iter((0..size).map(|_| (piece(), piece())));
        contacts.reset(size);
        pairs.iter().for_each(|&(a, b)| contacts.add(a, b));
        contacts.find_islands(0);
        for absent in 0..size as Piece {
            let mut islands = Vec::from_iter(0..size as Piece);
            let kept = pairs.iter().filter(|&&(a, b)| a != absent && b != absent);
            for &(a, b) in kept.cycle().take(size * size) {
                let [a, b] = [a, b].map(usize::from);
                let lowest = islands[a].min(islands[b]);
                (islands[a], islands[b]) = (lowest, lowest);
            }
            contacts.set_absent(absent, true);
            for other in (0..size as Piece).filter(|&other| other != absent) {
                assert_eq!(contacts.island(other), islands[usize::from(other)], "{pairs:?}");
            }
            contacts.set_absent(absent, false);
        }
    }
}
