//! The period with which the lengths of walks with no U-turn come to repeat.

use num_integer::gcd;

use super::sites::Sites;
use crate::{
    grid::Move,
    limits::{Meter, Result},
    walks::square::task::BasicRule,
};

const UNITS_A_CELL: u64 = 40;
/// Every circuit on a grid is even, so no period is less.
const LEAST_PERIOD: u32 = 2;

/// For each cell of `ground`, the greatest common divisor of the circuits in its connected part.
///
/// Once dead ends are trimmed, a part is a bare ring, or else a walk can get from any heading on any
/// cell to any other. Either way one search meets all its circuits.
pub(super) fn periods(sites: &impl Sites, ground: &[bool], meter: &Meter) -> Result<Vec<u32>> {
    meter.spend(sites.len() as u64 * UNITS_A_CELL)?;
    let core = without_dead_ends(sites, ground);
    let mut periods = vec![0; sites.len()];
    let mut times = vec![[0; 4]; sites.len()];
    for first in 0..sites.len() {
        if core[first] && periods[first] == 0 {
            periods[first] = period_from(sites, &core, first, &mut times);
            let mut stack = vec![first];
            while let Some(cell) = stack.pop() {
                for next in sites.neighbours(cell) {
                    if ground[next] && periods[next] == 0 {
                        periods[next] = periods[first];
                        stack.push(next);
                    }
                }
            }
        }
    }
    // Where there is no circuit, any period will do.
    Ok(periods.into_iter().map(|period| period.max(LEAST_PERIOD)).collect())
}

fn without_dead_ends(sites: &impl Sites, ground: &[bool]) -> Vec<bool> {
    let mut core = ground.to_vec();
    for first in 0..sites.len() {
        let mut cell = first;
        while core[cell] && sites.neighbours(cell).filter(|&next| core[next]).count() < 2 {
            core[cell] = false;
            cell = sites.neighbours(cell).find(|&next| core[next]).unwrap_or(cell);
        }
    }
    core
}

/// `times` takes the step, from 1, at which a search first leaves each cell by each move.
fn period_from(sites: &impl Sites, core: &[bool], first: usize, times: &mut [[u32; 4]]) -> u32 {
    let onward = |cell: usize, last: Option<Move>| {
        sites.exits(cell).filter(move |&step| {
            core[sites.follow(cell, step)] && BasicRule::NoUTurn.allows_turn(last, step)
        })
    };
    let mut queue: std::collections::VecDeque<_> =
        onward(first, None).take(1).map(|step| (first, step)).collect();
    queue.iter().for_each(|&(cell, step)| times[cell][step.index()] = 1);
    let mut period = 0;
    while period != LEAST_PERIOD
        && let Some((from, last)) = queue.pop_front()
    {
        let (cell, time) = (sites.follow(from, last), times[from][last.index()] + 1);
        for step in onward(cell, Some(last)) {
            match times[cell][step.index()] {
                0 => {
                    times[cell][step.index()] = time;
                    queue.push_back((cell, step));
                }
                earlier => period = gcd(period, time - earlier),
            }
        }
    }
    period
}
