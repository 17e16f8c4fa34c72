//! Deductions from the order of the waypoints. A *leg* is the path from one of them to the next.

use super::{Conflict, Deduction, Node, Partial, SmallSet};

impl<const WORDS: usize> Partial<WORDS> {
    /// The segments with a waypoint cut the rest into regions. Each must be filled by legs that have
    /// both their ends beside it, and each leg needs a region or an edge.
    pub(super) fn serve_legs(&mut self) -> Deduction {
        let (mut free, mut unserved) = (self.loose - self.anchored, self.legs);
        while let Some(first) = free.next() {
            let [region, beside] = self.flood(first, free);
            let ends = beside & self.anchored;
            let numbers = SmallSet::of_all(ends.map(|end| self.number(end)));
            let legs = numbers & numbers.lowered() & self.legs;
            if legs.is_empty() {
                return Err(Conflict(first));
            }
            for end in ends {
                if !(legs | legs.raised()).has(self.number(end)) {
                    (self.nodes[end].open & region).for_each(|next| self.drop_edge(end, next));
                }
            }
            (free, unserved) = (free - region, unserved - legs);
        }
        let mut ends = self.loose & self.anchored;
        for end in ends {
            let (leg, mut beside) = (self.number(end), self.nodes[end].open & self.anchored);
            if unserved.has(leg) && beside.any(|next| self.number(next) == leg + 1) {
                unserved = unserved - SmallSet::of(leg);
            }
        }
        ends.find(|&end| unserved.has(self.number(end))).map_or(Ok(()), |end| Err(Conflict(end)))
    }

    /// The `free` nodes that open edges and segments join to `first`, and all their neighbours.
    fn flood(&mut self, first: usize, free: SmallSet<WORDS>) -> [SmallSet<WORDS>; 2] {
        let (mut wave, mut region, mut beside) =
            (SmallSet::of(first), SmallSet::EMPTY, SmallSet::EMPTY);
        while !wave.is_empty() {
            for node in wave {
                self.looks += 1;
                let Node { open, mate, .. } = self.nodes[node];
                beside = beside | open | SmallSet::of(mate.into());
            }
            region = region | wave;
            wave = (beside & free) - region;
        }
        [region, beside]
    }

    /// The number of an anchored end's waypoint.
    #[inline]
    fn number(&self, end: usize) -> usize {
        self.nodes[end].waypoint.map_or(0, usize::from)
    }
}
