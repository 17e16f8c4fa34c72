//! How the pieces of a path cross the border between the swept nodes and the rest.

/// The place of a waiting node in a [`Frontier`]. The source and the sink have the first two.
pub(super) type Slot = u8;

const BITS: u32 = 5;
const UNTOUCHED: u8 = 0;
/// The node has all the edges that it can take.
const FULL: u8 = 1;
/// The node ends a piece, whose other end is in the slot that is this much less.
const MATE: u8 = 2;
/// The lowest bit of every slot.
const ONES: u128 = ((1 << (BITS * Frontier::SLOTS)) - 1) / ((1 << BITS) - 1);

/// For each waiting node, the other end of the piece of path that ends on it: Knuth's mate array
/// (TAOCP 7.1.4, exercise 225). The source and the sink begin as mates, so that a path from one to
/// the other is a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frontier(u128);

impl Frontier {
    pub(super) const SLOTS: u32 = 25;
    pub(super) const FIRST: Frontier = Frontier((MATE as u128) << BITS | (MATE as u128 + 1));
    pub(super) const COMPLETE: Frontier = Frontier(0);

    #[inline]
    fn get(self, slot: Slot) -> u8 {
        (self.0 >> (BITS * u32::from(slot))) as u8 & ((1 << BITS) - 1)
    }

    #[inline]
    fn with(self, slot: Slot, code: u8) -> Frontier {
        Frontier(self.0 ^ u128::from(self.get(slot) ^ code) << (BITS * u32::from(slot)))
    }

    /// The far end of the piece that ends in `slot`, which is that slot if there is no piece.
    #[inline]
    pub(super) fn far_end(self, slot: Slot) -> Slot {
        self.get(slot).checked_sub(MATE).unwrap_or(slot)
    }

    /// Frees the slot of a node that is being swept.
    #[inline]
    pub(super) fn without(self, slot: Slot) -> Frontier {
        self.with(slot, UNTOUCHED)
    }

    /// Gives one more edge to the node in `slot`, which must not be full.
    #[inline]
    pub(super) fn entering(self, slot: Slot) -> Frontier {
        self.with(slot, FULL)
    }

    /// Makes the two slots the ends of one piece.
    #[inline]
    pub(super) fn joining(self, a: Slot, b: Slot) -> Frontier {
        self.with(a, MATE + b).with(b, MATE + a)
    }

    /// The result of closing a cycle, which must leave no other piece.
    #[inline]
    pub(super) fn closed(self) -> Option<Frontier> {
        (self.0 & !ONES == 0).then_some(Frontier::COMPLETE)
    }

    /// One number for the frontier and `marks`. Any but 0 need the top seven slots to be unused.
    #[inline]
    pub(super) fn key(self, marks: u32) -> u128 {
        self.0 | u128::from(marks) << 96
    }

    /// How many nodes end a piece.
    #[inline]
    pub(super) fn loose_ends(self) -> u32 {
        ((self.0 >> 1 | self.0 >> 2 | self.0 >> 3 | self.0 >> 4) & ONES).count_ones()
    }
}
