//! Counts walks forward, a step at a time, by adding up the cells that lead to each cell.
//!
//! The no-U-turn rule needs no state for the last move, if every move has its opposite. Of the walks
//! that a free step brings to a cell of degree d, those that turn back are the walks that were there
//! two steps before, each once for the d - 1 ways it had to leave.

mod band;
mod edges;
mod kernel;
mod layout;
mod setup;
#[cfg(test)]
mod tests;

use dashu_int::UBig;

use self::{
    band::{Band, ROUND},
    kernel::{CHUNK, Kernel, Lane},
    layout::{Layout, Slot},
    setup::Setup,
};
use super::states::{Lengths, States};
use crate::{
    grid::{Cell, Ground},
    limits::{Cost, Meter, Result},
    numbers::{Count, Exact, Modulus, Primes, log2_above},
    walks::{
        ground::Graph,
        method::{Bid, Counts, Method, Offer},
        rules::{Rule, Rules},
        stream::ready,
        totals::CellCount,
    },
};

/// The largest modulus for which a `u32` holds four remainders, and two.
const ROOMY: u64 = 1 << 30;
const NARROW: u64 = 1 << 31;
const UNITS_A_STEP: f64 = 60.0;
/// A round is cut short if it would take longer.
const UNITS_A_ROUND: f64 = 1e8;
/// With no walls, walks are on at least about this share of their bounds.
const LEAST_LIVE_SHARE: f64 = 1.0 / 64.0;
const USUAL_LIVE_SHARE: f64 = 0.5;

pub(crate) struct Stencil;

impl Method for Stencil {
    fn count<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, UBig> {
        Some(
            bid(rules, Grouping::Total, modulus)?
                .then(|table, _| Ok(table.counts.into_iter().sum())),
        )
    }

    fn count_by_steps<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, Counts> {
        Some(bid(rules, Grouping::BySteps, modulus)?.then(|table, _| Ok(ready(table.counts))))
    }

    fn count_by_cell<'a>(
        &self,
        rules: &'a Rules,
        modulus: Option<Modulus>,
    ) -> Offer<'a, Vec<CellCount>> {
        Some(bid(rules, Grouping::ByCell, modulus)?.then(move |Totals { counts, cells }, meter| {
            // A remainder of zero does not tell whether there is a walk.
            let reached = match modulus.is_some() && counts.iter().any(UBig::is_zero) {
                true => Lengths::reached_cells(&States::explore(rules, meter)?, meter)?,
                false => Vec::new(),
            };
            let rows = cells
                .into_iter()
                .zip(counts)
                .map(|(cell, count)| CellCount { cell, count: Count(count) });
            Ok(rows
                .filter(|row| !row.count.0.is_zero() || reached.binary_search(&row.cell).is_ok())
                .collect())
        }))
    }
}

fn bid(rules: &Rules, by: Grouping, modulus: Option<Modulus>) -> Offer<'_, Totals> {
    let sweep = StencilSweep::of(rules, by, modulus)?;
    Some(Bid::firm(sweep.cost(), move |meter| sweep.table(meter)))
}

/// Which walks are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Grouping {
    Total,
    BySteps,
    ByCell,
}

/// A count by the stencil, of which nothing has been built yet.
struct StencilSweep<'a> {
    rules: &'a Rules,
    layout: Layout,
    by: Grouping,
    modulus: Option<Modulus>,
}

/// Counts or their remainders: one in all, or one for each length or each of the `cells`.
struct Totals {
    counts: Vec<UBig>,
    /// Those that distance does not rule out as ends, row by row. Empty unless it is by cell.
    cells: Vec<Cell>,
}

impl<'a> StencilSweep<'a> {
    /// `None` if too many cells are in reach, or if U-turns are forbidden and some move has none.
    fn of(rules: &'a Rules, by: Grouping, modulus: Option<Modulus>) -> Option<Self> {
        let layout = Layout::new(rules, Graph::window(rules))?;
        (rules.rule == Rule::Free || rules.are_reversible()).then_some(StencilSweep {
            rules,
            layout,
            by,
            modulus,
        })
    }

    fn cost(&self) -> Cost {
        let bits = self.bits(self.rules.moves.len() as u64);
        Setup::cost(&self.layout).and(self.running_cost(USUAL_LIVE_SHARE, bits))
    }

    fn table(&self, meter: &Meter) -> Result<Totals> {
        // What is hopeless whatever the walls leave is refused before they are read.
        let (share, degree) = match self.rules.board.ground() {
            Ground::Map(_) => (0.0, 1),
            Ground::Plane | Ground::Box(_) => (LEAST_LIVE_SHARE, self.layout.jumps.len().min(3)),
        };
        self.running_cost(share, self.bits(degree as u64)).announce(meter)?;
        Setup::cost(&self.layout).announce(meter)?;
        let setup = Setup::new(self.rules, &self.layout, meter)?;
        let _memory = meter.keep(Setup::kept_bytes(&self.layout))?;
        let (share, bits) = (setup.live_share(), self.bits(setup.largest_degree.into()));
        self.running_cost(share, bits).announce(meter)?;
        let (cells, slots): (_, Vec<Slot>) = match self.by {
            Grouping::ByCell => setup.ends(meter)?.into_iter().unzip(),
            Grouping::Total | Grouping::BySteps => Default::default(),
        };
        let remainders = |modulus, meter: &Meter| self.remainders(&setup, &slots, modulus, meter);
        let counts = match self.modulus {
            Some(modulus) => remainders(modulus, meter)?.into_iter().map(UBig::from).collect(),
            None => self.primes(share).combine(
                bits,
                |[prime], meter| Ok([remainders(prime, meter)?]),
                meter,
            )?,
        };
        Ok(Totals { counts, cells })
    }

    /// At least the binary digits in a count, if no cell has more ways in than `degree`.
    fn bits(&self, degree: u64) -> f64 {
        let Rules { lengths, rule, .. } = self.rules;
        let choices = degree.saturating_sub(u64::from(*rule == Rule::NoUTurn));
        // Read backward, a walk also chooses its length, its end, and more freely its two outer steps.
        let others = [lengths.most - lengths.least + 1, self.layout.len() as u64, 64 * 64];
        lengths.most as f64 * log2_above(choices) + others.map(log2_above).iter().sum::<f64>()
    }

    fn rows(&self) -> f64 {
        match (self.by, self.rules.ends().len()) {
            (Grouping::Total, _) => 1.0,
            (Grouping::BySteps, _) => {
                (self.rules.lengths.most - self.rules.lengths.least + 1) as f64
            }
            (Grouping::ByCell, 0) => (self.layout.chunks() * CHUNK) as f64,
            (Grouping::ByCell, ends) => ends as f64,
        }
    }

    /// The cost of all the steps modulo one number, if this share of the chunks is live.
    fn pass_cost(&self, share: f64, modulus: u64) -> Cost {
        let (lane_bytes, units_a_pass) = match modulus {
            ..=ROOMY => (4.0, 20.0),
            _ if modulus <= NARROW => (4.0, 28.0),
            _ => (8.0, 70.0),
        };
        let passes =
            self.layout.jumps.len().div_ceil(4) + 2 * usize::from(self.rules.rule == Rule::NoUTurn);
        let chunks = self.layout.chunks() as f64;
        let a_step = UNITS_A_STEP + chunks * (share * passes as f64 * units_a_pass + 0.1);
        // There is an array for even steps and one for odd.
        let arrays =
            2.0 + if self.by == Grouping::ByCell { self.layout.period as f64 } else { 0.0 };
        Cost {
            units: (self.rules.lengths.most + 1) as f64 * a_step + 20.0 * self.rows(),
            bytes: arrays * chunks * CHUNK as f64 * lane_bytes + 16.0 * self.rows(),
        }
    }

    fn primes(&self, share: f64) -> Primes<1> {
        Primes { width: ROOMY.ilog2(), spacing: 2, each: self.pass_cost(share, ROOMY) }
    }

    fn running_cost(&self, share: f64, bits: f64) -> Cost {
        let table = Cost { units: 0.0, bytes: 64.0 * self.rows() };
        table.and(match self.modulus {
            Some(modulus) => self.pass_cost(share, modulus.value()),
            None => self.primes(share).cost(bits, self.rows()).and(Exact::printing(bits)),
        })
    }

    fn remainders(
        &self,
        setup: &Setup,
        slots: &[Slot],
        modulus: Modulus,
        meter: &Meter,
    ) -> Result<Vec<u64>> {
        let in_lanes = match modulus.value() {
            ..=ROOMY => Self::in_lanes::<u32, true>,
            value if value <= NARROW => Self::in_lanes::<u32, false>,
            _ => Self::in_lanes::<u64, false>,
        };
        in_lanes(self, setup, slots, modulus, meter)
    }

    fn in_lanes<L: Lane, const IS_ROOMY: bool>(
        &self,
        setup: &Setup,
        slots: &[Slot],
        modulus: Modulus,
        meter: &Meter,
    ) -> Result<Vec<u64>> {
        let (layout, lengths) = (&self.layout, self.rules.lengths);
        let longest_run = band::tile(layout.reach()).min(layout.chunks());
        let kernel = &Kernel::<L, IS_ROOMY>::new(modulus, setup.most_ways_back, longest_run);
        let mut band = Band::<L>::new(setup, self.by == Grouping::ByCell);
        let a_step =
            |share| self.pass_cost(share, modulus.value()).units / (lengths.most + 1) as f64;
        let round = ((UNITS_A_ROUND / a_step(1.0)) as u64).clamp(1, ROUND as u64);
        let (units_a_step, mut counts, mut times) =
            (a_step(setup.live_share()) as u64, Vec::new(), 0..0);
        while times.end <= lengths.most {
            times = times.end..(times.end + round).min(lengths.most + 1);
            meter.spend((times.end - times.start) * units_a_step)?;
            band::advance(&mut band, setup, kernel, times.clone());
            for steps in lengths.least.max(times.start)..times.end {
                let ended = modulus.of(band.ended(steps));
                match &mut counts[..] {
                    [total] if self.by != Grouping::BySteps => *total = modulus.plus(*total, ended),
                    _ => counts.push(ended),
                }
            }
        }
        if self.by == Grouping::ByCell {
            return Ok(slots.iter().map(|&slot| band.ended_on(slot)).collect());
        }
        Ok(counts)
    }
}
