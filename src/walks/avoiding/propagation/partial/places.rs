//! Deductions from the waypoints that have a set step, about each node's place on the path.

use super::{super::circuit::TERMINALS, Conflict, Deduction, Node, Partial, SOURCE, SmallSet};

const LOOKS_TO_FIT: u64 = 4;

impl<const WORDS: usize> Partial<WORDS> {
    pub(super) fn narrow_places(&mut self) -> Deduction {
        while !self.stale_places.is_empty() {
            for node in self.stale_places {
                self.stale_places = self.stale_places - SmallSet::of(node);
                if node >= TERMINALS {
                    self.fit_between(node)?;
                }
            }
            self.share_places()?;
        }
        Ok(())
    }

    /// A node's place lies between those of two neighbours, among which is any that it is joined to.
    fn fit_between(&mut self, node: usize) -> Deduction {
        self.looks += LOOKS_TO_FIT;
        let Node { open, mut taken, places, .. } = self.nodes[node];
        let [mut after_any, mut before_any, mut between] = [SmallSet::EMPTY; 3];
        let joined = taken.next();
        for next in (open | taken).chain(joined) {
            let own = self.nodes[next].places;
            if joined.is_none_or(|joined| joined == next) {
                between = between | own.raised() & before_any | own.lowered() & after_any;
            }
            (after_any, before_any) = (after_any | own.raised(), before_any | own.lowered());
        }
        let places = places & between;
        for next in open {
            if (self.nodes[next].places & (places.raised() | places.lowered())).is_empty() {
                self.drop_edge(node, next);
            }
        }
        self.restrict(node, places)
    }

    /// Each place has just one node.
    fn share_places(&mut self) -> Deduction {
        self.looks += self.nodes.len() as u64;
        let [mut once, mut twice, mut held] = [SmallSet::EMPTY; 3];
        for (node, &Node { places, .. }) in self.nodes.iter().enumerate() {
            (once, twice) = (once | places, twice | once & places);
            if !places.has_several() {
                if !(held & places).is_empty() {
                    return Err(Conflict(node));
                }
                held = held | places;
            }
        }
        if once.len() < self.nodes.len() {
            return Err(Conflict(SOURCE));
        }
        for node in TERMINALS..self.nodes.len() {
            let places = self.nodes[node].places;
            if places.has_several() {
                let own = places - twice;
                self.restrict(node, if own.is_empty() { places - held } else { own })?;
            }
        }
        Ok(())
    }

    #[inline]
    fn restrict(&mut self, node: usize, places: SmallSet<WORDS>) -> Deduction {
        let own = &mut self.nodes[node];
        if own.places != places {
            own.places = places;
            self.stale_places = self.stale_places | own.open | own.taken;
        }
        if places.is_empty() { Err(Conflict(node)) } else { Ok(()) }
    }
}
