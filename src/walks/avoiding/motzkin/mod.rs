//! Counts self-avoiding walks of any length, or through every cell: loops, and paths from rim to rim.
//!
//! This is the frontier method as Iwashita and others made it for plane grids (Hokkaido University,
//! TCS-TR-A-13-64). Strands do not cross, so a frontier is one of the Motzkin [`words`], whose rank
//! indexes a flat [`table`]. Rows are swept to and fro, which spares a shift of each word between them.

mod table;
mod words;

use dashu_int::UBig;

use self::table::{Passage, WordCounts};
use crate::{
    grid::{Cell, Move, Rect},
    limits::{Cost, Meter, Result},
    numbers::Modulus,
    walks::{
        method::{Bid, Method, Offer},
        rules::Rules,
    },
};

/// The words of a wider board cannot be ranked in 32 bits.
const WIDEST: u64 = 22;
/// The sizes of a count. The first is for remainders.
const LIMBS: [usize; 7] = [1, 2, 3, 4, 5, 8, 16];
/// A board of more cells has counts past the last of those, unless it is mostly wall.
const MOST_CELLS: f64 = 4096.0;
/// Measured on open boards of sides 12 to 16.
const UNITS_A_WORD: f64 = 2.0;
const UNITS_A_LIMB: f64 = 0.5;
/// On an open board no rival wins, so their turns are kept short.
const SHARE: f64 = 4.0;
/// The fewest steps in a loop of the four moves.
const SHORTEST_LOOP: u64 = 4;

pub(crate) struct Motzkin;

impl Method for Motzkin {
    fn count<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, UBig> {
        let sweep = RowSweep::new(rules)?;
        // Two walks differ by a set of the grid's faces.
        let bits = (sweep.rect.rows() - 1) * (sweep.rect.cols() - 1) + 1;
        let fits = |&limbs: &usize| modulus.is_some() || limbs > 1 && 64 * limbs as u64 >= bits;
        let limbs = LIMBS.into_iter().find(fits)?;
        let cost = sweep.cost(limbs);
        let bid = Bid::firm(cost, move |meter| {
            cost.announce(meter)?;
            let run = match limbs {
                1 => RowSweep::run::<1>,
                2 => RowSweep::run::<2>,
                3 => RowSweep::run::<3>,
                4 => RowSweep::run::<4>,
                5 => RowSweep::run::<5>,
                8 => RowSweep::run::<8>,
                _ => RowSweep::run::<16>,
            };
            let total = run(&sweep, modulus.map_or(0, Modulus::value), cost.units, meter)?;
            // A loop is walked either way round, and a walk of no steps is one too.
            let is_loop = sweep.ends[0] == sweep.ends[1];
            Ok(if is_loop { total * 2u8 + u8::from(rules.lengths.least == 0) } else { total })
        });
        Some(bid.share(SHARE))
    }
}

struct RowSweep<'a> {
    rules: &'a Rules,
    /// The least that holds the open cells.
    rect: Rect,
    ends: [Cell; 2],
    fills: bool,
}

impl RowSweep<'_> {
    fn new(rules: &Rules) -> Option<RowSweep<'_>> {
        let (whole, start, lengths) = (Rect::whole(&rules.board), rules.start(), rules.lengths);
        let (&[goal], true) = (rules.ends(), whole.area() <= MOST_CELLS) else { return None };
        let is_loop = start == goal;
        let filling = rules.board.open_cells()? as u64 - u64::from(!is_loop);
        let shortest = if is_loop { SHORTEST_LOOP } else { start.distance(goal) };
        let fills = lengths.least > shortest;
        if lengths.most < filling || fills && lengths.least != filling {
            return None;
        }
        let open = whole.cells().filter(|&cell| rules.board.is_open(cell));
        let rect = open.fold(Rect::of(start), Rect::including);
        let is_on_rim = |cell| Move::ALL.into_iter().any(|way| rect.room(cell, way) == 0);
        let suits = if is_loop { rules.may_loop() } else { is_on_rim(start) && is_on_rim(goal) };
        let sweep = RowSweep { rules, rect, ends: [start, goal], fills };
        (suits && (2..=WIDEST).contains(&sweep.width())).then_some(sweep)
    }

    fn width(&self) -> u64 {
        self.rect.rows().min(self.rect.cols())
    }

    /// An edge out of each cell of a line, one along the line, and a path's outer edge.
    fn slots(&self) -> u32 {
        self.width() as u32 + if self.ends[0] == self.ends[1] { 1 } else { 2 }
    }

    fn cost(&self, limbs: usize) -> Cost {
        let (words, limbs) = (words::motzkin_number(self.slots()), limbs as f64);
        let units = self.rect.area() * words * (UNITS_A_WORD + UNITS_A_LIMB * limbs);
        Cost { units, bytes: 8.0 * words * limbs + 12.0 * (1u64 << self.slots()) as f64 }
    }

    /// Each open cell in the order of the sweep.
    fn passages(&self) -> Vec<(Cell, Passage)> {
        let (rect, width) = (self.rect, self.width() as i64);
        let (along, onward) = if rect.cols() == self.width() {
            (Move::Right, Move::Down)
        } else {
            (Move::Down, Move::Right)
        };
        let passage = |place: i64| {
            let (line, is_backward) = (place / width, place / width % 2 == 1);
            let place = if is_backward { width - 1 - place % width } else { place % width };
            let cell = rect.first.ahead(onward, line).ahead(along, place);
            let ways = if is_backward { [along.opposite(), onward] } else { [onward, along] };
            let exits = ways.map(|way| self.rules.follow(cell, way.into()).is_ok());
            let is_required = self.fills || self.ends.contains(&cell);
            (cell, Passage { shift: 2 * (width - 1 - place) as u32, exits, is_required })
        };
        (0..rect.area() as i64)
            .map(passage)
            .filter(|&(cell, _)| self.rules.board.is_open(cell))
            .collect()
    }

    fn run<const LIMBS: usize>(&self, modulus: u64, units: f64, meter: &Meter) -> Result<UBig> {
        let (passages, is_loop) = (self.passages(), self.ends[0] == self.ends[1]);
        let last_required = passages.iter().rposition(|(_, passage)| passage.is_required);
        let mut table = WordCounts::<LIMBS>::new(self.slots(), !is_loop, modulus);
        for (place, &(cell, passage)) in passages.iter().enumerate() {
            meter.spend((units / passages.len() as f64) as u64)?;
            let may_close = Some(place) >= last_required;
            if !is_loop && self.ends.contains(&cell) {
                table.pass_end(passage, may_close);
                continue;
            } else if may_close {
                table.close_loops(passage);
            }
            table.pass(passage);
        }
        Ok(table.total())
    }
}
