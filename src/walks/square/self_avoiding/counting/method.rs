//! The methods of counting, and the choice between them. It depends on the region alone.

use dashu_int::UBig;

use super::{
    detours::{self, Detours},
    enumeration::{self, Enumeration},
    region::Region,
};
use crate::{
    grid::Move,
    limits::{Meter, Result},
    numbers::Modulus,
    walks::{
        general::frontier::{self, Counter, NumberedPaths, Role},
        square::self_avoiding::paths::{graph_of, moves_of},
    },
};

/// Before more work than this on a map, the table of detours gets this much as a trial.
const LONG_WORK: u64 = 1 << 30;

#[derive(Debug)]
pub(super) enum Method {
    Enumeration,
    Detours,
    Frontier(Counter),
}

/// The paths of a region, numbered in an order of the method's own.
pub(super) enum Numbering {
    Enumeration(Enumeration),
    Detours(Detours),
    Frontier(NumberedPaths),
}

impl Method {
    /// `None` if the region is too wide.
    pub(super) fn frontier(region: &Region, meter: &Meter) -> Result<Option<Method>> {
        let role = |cell: usize| Role { starts: cell == region.start, ..region.tiles[cell].role };
        let graph = graph_of(&region.map, role, meter)?;
        Ok(Counter::new(graph, &(region.steps..=region.steps), meter)?.map(Method::Frontier))
    }

    /// The method that is expected to take the least work, and that work.
    pub(super) fn cheapest(region: &Region, meter: &Meter) -> Result<(Method, f64)> {
        let mut best = (Method::Detours, detours::estimate(region).unwrap_or(f64::INFINITY));
        let open = region.tiles.iter().filter(|tile| tile.role.passes).count();
        let to_prepare = frontier::units_to_prepare(open as f64, Move::ALL.len()) as f64;
        let is_quick =
            best.1 <= to_prepare || enumeration::estimate(region, to_prepare, meter)? <= to_prepare;
        if !is_quick
            && let Some(Method::Frontier(counter)) = Method::frontier(region, meter)?
            && let units = counter.units()
            && units < best.1
        {
            best = (Method::Frontier(counter), units);
        }
        let units = enumeration::estimate(region, best.1, meter)?;
        Ok(if units < best.1 { (Method::Enumeration, units) } else { best })
    }

    /// Does `work` by the cheapest method, or refuses if even that is hopeless.
    pub(super) fn run<T>(
        region: &Region,
        meter: &Meter,
        work: impl Fn(Method) -> Result<T>,
    ) -> Result<T> {
        let (method, units) = Method::cheapest(region, meter)?;
        // In a maze the table stays far smaller than its estimate.
        let may_be_maze = region.has_walls && detours::estimate(region).is_some();
        if may_be_maze
            && units > 2.0 * LONG_WORK as f64
            && let Some(answer) = meter.trial(LONG_WORK, || work(Method::Detours))?
        {
            return Ok(answer);
        }
        meter.plan(units)?;
        work(method)
    }

    /// The number of paths, or under a modulus a number that is congruent to it.
    pub(super) fn count(
        self,
        region: &Region,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<UBig> {
        Ok(match self {
            Method::Enumeration => Enumeration::new(region, false, meter)?.total.into(),
            Method::Detours => Detours::new(region, false, meter)?.total,
            Method::Frontier(counter) => counter.count(modulus, meter)?.into_values().sum(),
        })
    }

    pub(super) fn number(self, region: &Region, meter: &Meter) -> Result<Numbering> {
        Ok(match self {
            Method::Enumeration => Numbering::Enumeration(Enumeration::new(region, true, meter)?),
            Method::Detours => Numbering::Detours(Detours::new(region, true, meter)?),
            Method::Frontier(counter) => Numbering::Frontier(counter.number(meter)?),
        })
    }
}

impl Numbering {
    pub(super) fn total(&self) -> UBig {
        match self {
            Numbering::Enumeration(enumeration) => enumeration.total.into(),
            Numbering::Detours(detours) => detours.total.clone(),
            Numbering::Frontier(paths) => paths.total.clone(),
        }
    }

    /// The paths with these numbers, which do not fall and are below the total.
    pub(super) fn paths(
        &self,
        region: &Region,
        numbers: Vec<UBig>,
        meter: &Meter,
    ) -> Result<Vec<Vec<Move>>> {
        match self {
            Numbering::Enumeration(enumeration) => enumeration.paths(region, numbers, meter),
            Numbering::Detours(detours) => {
                numbers.into_iter().map(|number| detours.path(region, number, meter)).collect()
            }
            Numbering::Frontier(paths) => {
                Ok(paths.paths(numbers, meter)?.iter().map(moves_of).collect())
            }
        }
    }
}
