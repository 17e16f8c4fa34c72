//! Counts of walks: in all, by length and by last cell.

use dashu_int::{UBig, ops::UnsignedAbs};

use super::recurrence;
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Count, Exact, Modulus, Primes, Ring, Span, Tally},
    walks::{
        revisiting::states::{Lengths, Shape, States},
        rules::Terrain,
        totals::CellCount,
    },
};

/// The cost of so many `rows` of counts, by a sweep or by the recurrence.
pub(super) fn cost(shape: Shape, rows: f64, modulus: Option<Modulus>) -> Cost {
    sweeping_cost(shape, modulus).min(recurrence_cost(shape, modulus).repeated(rows))
}

pub(super) fn total(states: &States, modulus: Option<Modulus>, meter: &Meter) -> Result<UBig> {
    let sweeping = sweeping_cost(states.shape(), modulus);
    if recurrence_cost(states.shape(), modulus).burden() < sweeping.burden() {
        return by_recurrence(states, states.rules().lengths, &states.ends, modulus, meter);
    }
    sweeping.announce(meter)?;
    match modulus {
        Some(modulus) => states.count(modulus, meter).map(UBig::from),
        None => states.count(Exact, meter).map(UnsignedAbs::unsigned_abs),
    }
}

/// The count for each of the rules' lengths, rising.
pub(super) fn by_steps(
    states: &States,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<Vec<UBig>> {
    fn by_sweep<R: Ring>(ring: R, states: &States, meter: &Meter) -> Result<Vec<UBig>> {
        let mut counts = Vec::new();
        let note = |steps, layer| {
            if steps >= states.rules().lengths.least {
                counts.push(ring.to_whole(states.total(ring, &layer)));
            }
        };
        states.sweep(ring, note, meter)?;
        Ok(counts)
    }
    let Span { least, most } = states.rules().lengths;
    let rows = (most - least + 1) as f64;
    let _table =
        meter.keep(rows * Exact.bytes(if modulus.is_some() { 64.0 } else { states.bits(0) }))?;
    let sweeping = sweeping_cost(states.shape(), modulus);
    if recurrence_cost(states.shape(), modulus).repeated(rows).burden() < sweeping.burden() {
        let count = |steps: u64| by_recurrence(states, steps.into(), &states.ends, modulus, meter);
        return (least..=most).map(count).collect();
    }
    sweeping.announce(meter)?;
    match modulus {
        Some(modulus) => by_sweep(modulus, states, meter),
        None => by_sweep(Exact, states, meter),
    }
}

/// The count for each cell that a walk ends on, row by row.
pub(super) fn by_cell(
    states: &States,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<Vec<CellCount>> {
    let (sites, sweeping) = (states.ends_by_site(), sweeping_cost(states.shape(), modulus));
    let counts = if recurrence_cost(states.shape(), modulus).repeated(sites.len() as f64).burden()
        < sweeping.burden()
    {
        let lengths = Lengths::from_origins(states, meter)?;
        let count = |nodes: &Vec<usize>| {
            let mut ends = vec![false; states.ends.len()];
            nodes.iter().for_each(|&node| ends[node] = true);
            let is_reached =
                nodes.iter().any(|&node| lengths.first(node, states.rules().lengths).is_some());
            is_reached
                .then(|| by_recurrence(states, states.rules().lengths, &ends, modulus, meter))
                .transpose()
        };
        sites.iter().map(count).collect::<Result<_>>()?
    } else {
        sweeping.repeated(2.0).announce(meter)?;
        match modulus {
            Some(modulus) => sweep_forward(modulus, states, &sites, meter)?,
            None => sweep_forward(Exact, states, &sites, meter)?,
        }
    };
    let row = |(nodes, count): (&Vec<usize>, Option<UBig>)| {
        Some(CellCount { cell: states.graph.cell(states.site(nodes[0])), count: Count(count?) })
    };
    Ok(sites.iter().zip(counts).filter_map(row).collect())
}

/// The walks to each list of nodes. A remainder of zero is not the same as no walk, which is `None`.
fn sweep_forward<R: Ring>(
    ring: R,
    states: &States,
    sites: &[Vec<usize>],
    meter: &Meter,
) -> Result<Vec<Option<UBig>>> {
    let add = |total: &mut Option<R::Number>, walks: &R::Number| {
        ring.add(total.get_or_insert_default(), walks)
    };
    let digraph = &states.digraph;
    let [mut now, mut next, mut ended] = [(); 3].map(|()| vec![None; digraph.len()]);
    now[..digraph.origins].fill(Some(ring.one()));
    for time in 0..=states.steps {
        let nodes = digraph.reached(time);
        let units =
            ring.units_a_sum(states.bits(states.steps - time)) * digraph.degree() as f64 / 4.0;
        meter.spend(((nodes.len() + 1) as f64 * units) as u64)?;
        for node in nodes {
            let Some(walks) = now[node].take() else { continue };
            if time >= states.rules().lengths.least && states.ends[node] {
                add(&mut ended[node], &walks);
            }
            digraph.onward(node).for_each(|to| add(&mut next[to], &walks));
        }
        std::mem::swap(&mut now, &mut next);
    }
    let total = |nodes: &Vec<usize>| {
        let mut total = None;
        nodes.iter().flat_map(|&node| &ended[node]).for_each(|walks| add(&mut total, walks));
        total.map(|total| ring.to_whole(total))
    };
    Ok(sites.iter().map(total).collect())
}

fn sweeping_cost(shape: Shape, modulus: Option<Modulus>) -> Cost {
    match modulus {
        Some(modulus) => shape.sweeping_cost(modulus),
        None => shape.sweeping_cost(Exact).and(Exact::printing(shape.most_bits)),
    }
}

fn recurrence_cost(shape: Shape, modulus: Option<Modulus>) -> Cost {
    match modulus {
        Some(modulus) => recurrence::cost(shape, modulus),
        None => primes(shape).cost(shape.most_bits, 1.0).and(Exact::printing(shape.most_bits)),
    }
}

fn primes(shape: Shape) -> Primes<1> {
    Primes::wide(recurrence::cost(shape, Modulus::WIDE_PRIME))
}

fn by_recurrence(
    states: &States,
    lengths: Span,
    ends: &[bool],
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<UBig> {
    recurrence_cost(states.shape(), modulus).announce(meter)?;
    let remainder =
        |modulus, meter: &Meter| recurrence::count_to(states, lengths, ends, modulus, meter);
    primes(states.shape()).count(modulus, states.bits(0), remainder, meter)
}
