//! Keeps count of the free sites that a walk could still pass, as it goes.

use crate::walks::{ground::Graph, rules::Terrain};

/// A walk passes a site only by two of its neighbours, and ends on one only by one.
pub(super) struct DeadEnds {
    /// For each site, its neighbours that the walk has not left for good.
    ways: Vec<u8>,
    at_first: Room,
}

/// The free sites that are of use.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    passable: u32,
    /// Those on which the walk could only end.
    dead_ends: u32,
}

impl Room {
    #[inline]
    pub(super) fn most_steps(self) -> u64 {
        u64::from(self.passable + self.dead_ends.min(1))
    }

    #[inline]
    fn of(graph: &Graph, site: usize, ways: u8) -> Room {
        Room {
            passable: u32::from(ways > 1),
            dead_ends: u32::from(ways == 1 && graph.may_end(site)),
        }
    }

    #[inline]
    fn exchange(self, old: Room, new: Room) -> Room {
        Room {
            passable: self.passable + new.passable - old.passable,
            dead_ends: self.dead_ends + new.dead_ends - old.dead_ends,
        }
    }
}

impl DeadEnds {
    pub(super) fn new(graph: &Graph) -> DeadEnds {
        let ways: Vec<u8> =
            (0..graph.area()).map(|site| graph.adjacent(site).count() as u8).collect();
        let rooms = ways.iter().enumerate().map(|(site, &ways)| Room::of(graph, site, ways));
        let at_first = rooms.fold(Room::default(), |all, one| all.exchange(Room::default(), one));
        DeadEnds { ways, at_first }
    }

    /// The room before a walk is on its start.
    pub(super) fn at_first(&self) -> Room {
        self.at_first
    }

    /// The room once the walk has `left` a site for good, if any, and is on `site`.
    #[inline]
    pub(super) fn step(
        &mut self,
        graph: &Graph,
        mut room: Room,
        left: Option<usize>,
        site: usize,
        entered: &[u32],
    ) -> Room {
        // A loop's last step is onto its start, which was taken off when the walk began.
        if entered[site] > 1 || left.is_none() {
            room = room.exchange(Room::of(graph, site, self.ways[site]), Room::default());
        }
        left.into_iter().flat_map(|left| graph.adjacent(left)).for_each(|beside| {
            self.ways[beside] -= 1;
            let ways = self.ways[beside];
            if ways < 2 && entered[beside] == 0 {
                room =
                    room.exchange(Room::of(graph, beside, ways + 1), Room::of(graph, beside, ways));
            }
        });
        room
    }

    #[inline]
    pub(super) fn step_back(&mut self, graph: &Graph, onto: usize) {
        graph.adjacent(onto).for_each(|beside| self.ways[beside] += 1);
    }
}
