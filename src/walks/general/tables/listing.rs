//! Listing and numbering the walks of an exact length.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use super::{checkpoints::Checkpoints, lengths::Lengths, states::States};
use crate::{
    limits::{Lease, Meter, Result},
    notation::Walk,
    numbers::Exact,
    walks::{
        rules::{Rules, Terrain},
        stream::{BoxedSource, Source, nothing},
    },
};

const UNITS_A_STEP: u64 = 40;
const BYTES_A_STEP: f64 = 12.0;
/// So few walks are skipped by listing them, which costs less than counting.
const SHORT_SKIP: u32 = 100;

/// The walks from number `skip` on.
pub(crate) fn list(rules: &Rules, skip: &UBig, meter: &Meter) -> Result<BoxedSource<Walk>> {
    let mut states = States::explore(rules, meter)?;
    let lengths = Lengths::to_ends(&states, meter)?;
    if !(0..states.digraph.origins).any(|origin| lengths.has(origin, states.steps)) {
        return Ok(nothing());
    }
    let _memory = meter.keep(states.steps as f64 * BYTES_A_STEP)?;
    let short_skip = u32::try_from(skip).ok().filter(|&skip| skip <= SHORT_SKIP);
    let (mut path, mut untried) = (Vec::new(), 0);
    if short_skip.is_none() {
        let mut layers = Checkpoints::new(Exact, states, |_, _| (), meter)?;
        let Some(choices) = choices_of(&mut layers, skip.clone().into(), meter)? else {
            return Ok(nothing());
        };
        states = layers.states;
        // The listing is left to make the last choice itself.
        untried = choices[choices.len() - 1];
        for &choice in &choices[..choices.len() - 1] {
            path.push(Fork {
                node: child(&states, &path, choice).expect("it has endings") as u32,
                choice: choice as u32,
            });
        }
    }
    let mut listing = Listing { states, lengths, path, untried, _memory };
    for _ in 0..short_skip.unwrap_or(0) {
        listing.next(meter)?;
    }
    Ok(Box::new(listing))
}

/// The number of walks before `walk`, which must be valid and name its start.
pub(crate) fn number_of(rules: &Rules, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let mut layers = Checkpoints::new(Exact, States::explore(rules, meter)?, |_, _| (), meter)?;
    let states = &layers.states;
    let is_earlier = |&origin: &usize| Some(states.graph.cell(states.site(origin))) < walk.start();
    let origin = (0..states.digraph.origins).take_while(is_earlier).count();
    let mut before: IBig = (0..origin).map(|origin| layers.first.get(origin)).sum();
    layers.restart(origin, walk.steps());
    for jump in walk.jumps() {
        meter.spend(UNITS_A_STEP)?;
        let rank = layers.rank(jump);
        before += layers.branches(meter)?.take(rank).sum::<IBig>();
        layers.take(rank);
    }
    Ok(before.unsigned_abs())
}

/// The origin of walk `number`, and then the rank of each move. `None` if there are too few walks.
fn choices_of(
    layers: &mut Checkpoints<Exact>,
    mut number: IBig,
    meter: &Meter,
) -> Result<Option<Vec<usize>>> {
    fn place_of<'a>(
        number: &mut IBig,
        mut counts: impl Iterator<Item = &'a IBig>,
    ) -> Option<usize> {
        counts.position(|count| {
            let is_within = *number < *count;
            if !is_within {
                *number -= count;
            }
            is_within
        })
    }
    let origins = (0..layers.states.digraph.origins).map(|origin| layers.first.get(origin));
    let Some(origin) = place_of(&mut number, origins) else { return Ok(None) };
    layers.restart(origin, layers.states.steps);
    let mut choices = vec![origin];
    while layers.steps_left() > 0 {
        meter.spend(UNITS_A_STEP)?;
        let rank = place_of(&mut number, layers.branches(meter)?)
            .expect("a count is the sum of its branches");
        layers.take(rank);
        choices.push(rank);
    }
    Ok(Some(choices))
}

/// A node of the walk in hand, and the choice of origin or move that led to it.
#[derive(Clone, Copy)]
struct Fork {
    node: u32,
    choice: u32,
}

fn child(states: &States, path: &[Fork], choice: usize) -> Option<usize> {
    path.last().map_or(Some(choice), |fork| states.digraph.follow(fork.node as usize, choice))
}

/// A depth-first search that the table of lengths keeps out of every dead end.
struct Listing {
    states: States,
    lengths: Lengths,
    path: Vec<Fork>,
    /// The first choice that is still to be tried after the path.
    untried: usize,
    _memory: Lease,
}

impl Source<Walk> for Listing {
    fn next(&mut self, meter: &Meter) -> Result<Option<Walk>> {
        let Listing { states, lengths, path, untried, .. } = self;
        loop {
            meter.spend(UNITS_A_STEP)?;
            let choices =
                if path.is_empty() { states.digraph.origins } else { states.digraph.degree() };
            let fork = |choice: usize| {
                let left = states.steps.checked_sub(path.len() as u64)?;
                let node = child(states, path, choice).filter(|&node| lengths.has(node, left))?;
                Some(Fork { node: node as u32, choice: choice as u32 })
            };
            if let Some(fork) = (*untried..choices).find_map(fork) {
                path.push(fork);
                *untried = 0;
                if path.len() as u64 > states.steps {
                    meter.spend(4 * states.steps)?;
                    let jump =
                        |pair: &[Fork]| states.jump(pair[0].node as usize, pair[1].choice as usize);
                    return Ok(Some(states.walk(path[0].node as usize, path.windows(2).map(jump))));
                }
            } else if let Some(fork) = path.pop() {
                *untried = fork.choice as usize + 1;
            } else {
                return Ok(None);
            }
        }
    }
}
