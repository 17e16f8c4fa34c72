//! How the pieces of a path cross the border between the swept cells and the rest.

use super::route::Site;

/// What crosses one edge of the border.
///
/// A piece of path that leaves the swept cells at both its ends is a pair of brackets. Pieces do not
/// cross, so the brackets nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plug {
    Empty,
    Opening,
    Closing,
    /// The piece leads back to the start or the end of the whole path.
    Tied,
}

/// The plugs along the border. A slot has a bit in each mask, and a tie sets both.
///
/// Before the cell at place `p` is swept, slot `p` is its left edge and slot `p + 1` its upper edge.
/// Afterwards they are its lower and its right edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frontier {
    opens: u64,
    closes: u64,
}

/// Whether the path takes the cell that is being swept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visit {
    Skips,
    Takes,
}

impl Frontier {
    /// The longest line. It has one slot more than it has cells.
    pub(super) const WIDEST: u32 = 63;
    /// The path has not begun.
    pub(super) const EMPTY: Frontier = Frontier { opens: 0, closes: 0 };
    /// The path is complete. No other frontier has more than two ties.
    pub(super) const COMPLETE: Frontier = Frontier { opens: u64::MAX, closes: u64::MAX };

    #[inline]
    pub(super) fn get(self, slot: u32) -> Plug {
        match (self.opens >> slot & 1, self.closes >> slot & 1) {
            (0, 0) => Plug::Empty,
            (_, 0) => Plug::Opening,
            (0, _) => Plug::Closing,
            _ => Plug::Tied,
        }
    }

    #[inline]
    fn with(self, slot: u32, plug: Plug) -> Frontier {
        let set = |mask: u64, bit: u64| mask & !(1 << slot) | bit << slot;
        Frontier {
            opens: set(self.opens, plug as u64 & 1),
            closes: set(self.closes, plug as u64 >> 1),
        }
    }

    /// The mask of the slots that are not empty.
    #[inline]
    pub(super) fn filled(self) -> u64 {
        self.opens | self.closes
    }

    /// The mask of the brackets that no other pair encloses.
    #[inline]
    pub(super) fn outermost(self) -> u64 {
        let (mut brackets, mut outermost, mut depth) = (self.opens ^ self.closes, 0, 0);
        while brackets != 0 {
            let bracket = brackets & brackets.wrapping_neg();
            let deeper = if self.opens & bracket == 0 { depth - 1 } else { depth + 1 };
            outermost |= if depth + deeper == 1 { bracket } else { 0 };
            (brackets, depth) = (brackets ^ bracket, deeper);
        }
        outermost
    }

    /// At a new line, the spare slot moves from the right end to the left.
    fn on_next_line(self) -> Frontier {
        Frontier { opens: self.opens << 1, closes: self.closes << 1 }
    }

    /// Whether the path's last cell is among the swept ones.
    #[inline]
    pub(super) fn has_ended(self, start_is_swept: bool) -> bool {
        let ties = self.opens & self.closes;
        // The start accounts for one tie.
        0 != if start_is_swept { ties & ties.wrapping_sub(1) } else { ties }
    }

    /// The slot at the other end of the piece in `slot`, unless that piece is tied.
    fn partner(self, slot: u32) -> Option<u32> {
        let onward = match self.get(slot) {
            Plug::Opening => 1,
            Plug::Closing => -1,
            Plug::Empty | Plug::Tied => return None,
        };
        let (mut slot, mut depth) = (slot, 1);
        while depth > 0 {
            slot = slot.wrapping_add_signed(onward);
            depth += onward * ((self.opens >> slot & 1) as i32 - (self.closes >> slot & 1) as i32);
        }
        Some(slot)
    }

    /// Connects two pieces, given their far ends. `None` is an end of the whole path.
    fn joining(self, a: Option<u32>, b: Option<u32>) -> Option<Frontier> {
        match (a, b) {
            (Some(a), Some(b)) => {
                Some(self.with(a.min(b), Plug::Opening).with(a.max(b), Plug::Closing))
            }
            (Some(slot), None) | (None, Some(slot)) => Some(self.with(slot, Plug::Tied)),
            (None, None) => (self == Frontier::EMPTY).then_some(Frontier::COMPLETE),
        }
    }

    /// Reports each frontier that can follow this one when `site` is swept.
    #[inline]
    pub(super) fn successors(self, site: &Site, mut report: impl FnMut(Frontier, Visit)) {
        if self == Frontier::COMPLETE {
            return report(self, Visit::Skips);
        }
        let before = if site.opens_line { self.on_next_line() } else { self };
        let (first, second) = (site.spot.place, site.spot.place + 1);
        let (left, up) = (before.get(first), before.get(second));
        let rest = before.with(first, Plug::Empty).with(second, Plug::Empty);
        let may_stop =
            site.is_start || site.role.ends && !before.has_ended(site.ahead.start.is_none());
        let leaving = |plug: Plug| {
            let down = site.has_down.then(|| rest.with(first, plug));
            [down, site.has_right.then(|| rest.with(second, plug))]
        };
        if (left, up) == (Plug::Empty, Plug::Empty) && !site.is_start {
            report(rest, Visit::Skips);
        }
        let mut take = |next: Option<Frontier>| next.map_or((), |next| report(next, Visit::Takes));
        match (left, up) {
            (Plug::Empty, Plug::Empty) => {
                if site.role.passes && site.has_down && site.has_right {
                    take(rest.joining(Some(first), Some(second)));
                }
                if may_stop {
                    leaving(Plug::Tied).into_iter().for_each(take);
                }
            }
            (plug, Plug::Empty) | (Plug::Empty, plug) => {
                if may_stop {
                    let slot = if up == Plug::Empty { first } else { second };
                    take(rest.joining(before.partner(slot), None));
                }
                if site.role.passes {
                    leaving(plug).into_iter().for_each(take);
                }
            }
            // These are the two ends of one piece, which would close into a ring.
            (Plug::Opening, Plug::Closing) => {}
            _ if site.role.passes => {
                take(rest.joining(before.partner(first), before.partner(second)));
            }
            _ => {}
        }
    }
}
