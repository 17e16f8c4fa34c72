//! A forecast of the sweep's work, from the number of frontiers that each line can have.

use super::{frontier::Frontier, layer::UNITS_A_STATE, route::Route};
use crate::walks::square::self_avoiding::counting::{job::Purpose, region::Region};

const UNITS_A_SITE: f64 = 400.0;
const UNITS_A_WORD: f64 = 4.0;

/// The work of a sweep, if the region is narrow enough for one. In a maze it is far too high.
pub(in super::super) fn estimate(region: &Region, purpose: Purpose) -> Option<f64> {
    let route = Some(Route::over(region)).filter(|route| route.width <= Frontier::WIDEST)?;
    let open = (0..region.tiles.len()).filter(|&index| region.map.is_open(index)).count();
    let sizes = 1.0 + f64::from(region.spare().min(open as u32 - region.steps)) / 5.0;
    let limbs = match purpose {
        Purpose::Remainder(_) => 1.0,
        _ => 1.0 + f64::from(region.steps.min(8 * region.spare().min(1 << 24))) / 200.0,
    };
    let units_a_state = UNITS_A_STATE as f64 + UNITS_A_WORD * sizes * limbs;
    let ends = Ends::of(region, route);
    let leeway = winding(region) / 3;
    let line_units = |line| {
        let cells = || route.line(line, region).map(|(_, index)| index);
        let slots = cells().filter(|&index| region.map.exits(index).contains(route.down)).count();
        let spare = cells().map(|index| region.tiles[index].spare).max().unwrap_or(0) + leeway;
        cells().count() as f64
            * (UNITS_A_SITE + units_a_state * frontiers(slots as u32, spare, ends))
    };
    Some((0..route.lines).map(line_units).sum())
}

/// The steps that walls add to the shortest path. The sweep's lower bound does not see them.
fn winding(region: &Region) -> u32 {
    let start = region.map.cell(region.start);
    let straight = region.ends().map(|end| start.distance(region.map.cell(end))).min();
    region.tiles[region.start].to_end - straight.unwrap_or(0) as u32
}

#[derive(Clone, Copy)]
enum Ends {
    /// There is one end, this many places along the line from the start.
    Fixed {
        offset: u32,
    },
    Free,
}

impl Ends {
    fn of(region: &Region, route: Route) -> Ends {
        let mut ends = region.ends();
        let (Some(end), None) = (ends.next(), ends.next()) else { return Ends::Free };
        let [start, end] = [region.start, end].map(|index| region.map.cell(index));
        let rows = (start.row() - end.row()) * route.right.row_change();
        let cols = (start.col() - end.col()) * route.right.col_change();
        Ends::Fixed { offset: (rows + cols).unsigned_abs() as u32 }
    }

    /// About how many spare steps it takes to have `plugs` plugs, the outer two `span` apart.
    fn price(self, plugs: u32, span: u32) -> u32 {
        let sideways = match self {
            Ends::Fixed { offset } => 2 * span.saturating_sub(offset),
            Ends::Free => span,
        };
        sideways + (plugs - 1) * 3 / 2
    }
}

/// About how many frontiers with this many slots the spare steps can pay for.
fn frontiers(slots: u32, spare: u32, ends: Ends) -> f64 {
    let mut frontiers = f64::from(slots);
    for span in 1..slots {
        // The ways to place the inner plugs, and to pair all the plugs.
        let (mut placings, mut pairings) = (f64::from(slots - span), 1.0);
        for plugs in (2..=span + 1).take_while(|&plugs| ends.price(plugs, span) <= spare) {
            let ties = if matches!(ends, Ends::Free) { f64::from(plugs) } else { 1.0 };
            frontiers += placings * pairings * ties;
            placings *= f64::from(span + 1 - plugs) / f64::from(plugs - 1);
            pairings *= 2.0 * f64::from(plugs + 1) / f64::from(plugs + 2);
        }
    }
    frontiers
}
