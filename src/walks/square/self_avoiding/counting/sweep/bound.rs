//! A lower bound on the cells that it takes to complete a path.

use super::{
    frontier::Frontier,
    route::{Ends, Site, Spot},
};

/// No path with this frontier is completed with fewer of the cells after `site`.
///
/// `None` if it cannot be completed at all.
#[inline(always)]
pub(super) fn fewest_cells_ahead(frontier: Frontier, site: &Site) -> Option<u32> {
    if frontier == Frontier::COMPLETE || frontier == Frontier::EMPTY {
        return Some(0);
    }
    let mut loose = LooseEnds::of(frontier, site.spot);
    if let Some(start) = site.ahead.start {
        loose.add(start);
    }
    if !frontier.has_ended(site.ahead.start.is_none()) {
        match site.ahead.ends {
            Ends::None => return None,
            Ends::One(end) => loose.add(end),
            Ends::Several { first_line } => return Some(loose.cells_with_an_end_from(first_line)),
        }
    }
    Some(loose.cells())
}

/// The cells ahead that the missing pieces of path must join in pairs.
///
/// A piece has one cell more than it has steps. The steps are counted by the gaps between columns or
/// lines that they must cross. In the masks, bit `p` is the gap to the right of place `p`.
struct LooseEnds {
    /// The line being swept.
    line: u32,
    count: u32,
    /// How many are on that line.
    on_line: u32,
    /// The steps down to those that lie past the next line, each of which needs its own piece.
    depth: u32,
    /// The gaps with an odd number of loose ends to their left.
    odd: u64,
    /// The gaps that a piece among the swept cells reaches over.
    bridged: u64,
    /// The places that have a loose end.
    places: u64,
}

impl LooseEnds {
    #[inline(always)]
    fn of(frontier: Frontier, swept: Spot) -> LooseEnds {
        // The slots up to the swept cell's lead to the next line. Its right edge and the slots after
        // that lead to this line, and the first two of those lead to the same cell.
        let (below, after) = ((2 << swept.place) - 1, u64::MAX << swept.place << 2);
        let by_place = |slots: u64| (slots & !after) ^ ((slots & after) >> 1);
        let filled = frontier.filled();
        LooseEnds {
            line: swept.line,
            count: filled.count_ones(),
            on_line: (filled & !below).count_ones(),
            depth: 0,
            odd: running_parity(by_place(filled)),
            bridged: running_parity(by_place(frontier.outermost())),
            places: (filled & !after) | ((filled & after) >> 1),
        }
    }

    #[inline]
    fn add(&mut self, spot: Spot) {
        self.count += 1;
        self.on_line += u32::from(spot.line == self.line);
        self.depth += spot.line.saturating_sub(self.line + 1);
        self.odd ^= u64::MAX << spot.place;
        self.places |= 1 << spot.place;
    }

    /// The gaps with loose ends on both sides that nothing joins yet.
    fn unbridged(&self) -> u64 {
        ((1 << self.places.ilog2()) - (1 << self.places.trailing_zeros())) & !self.bridged
    }

    /// An odd gap must be crossed. An even one that is not bridged must be crossed twice.
    fn cells(&self) -> u32 {
        let across = self.odd.count_ones() + 2 * (self.unbridged() & !self.odd).count_ones();
        self.count / 2 + across + self.on_line % 2 + self.depth
    }

    /// With one more loose end at an unknown place, nothing is known of which gaps are odd.
    fn cells_with_an_end_from(&self, first_line: u32) -> u32 {
        let depth = self.depth + first_line.saturating_sub(self.line + 1);
        self.count.div_ceil(2) + self.unbridged().count_ones() + depth
    }
}

/// Bit `p` tells whether `mask` has an odd number of ones up to and including bit `p`.
#[inline]
fn running_parity(mask: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].iter().fold(mask, |parity, shift| parity ^ parity << shift)
}
