//! Where a short roll can land. Games ask that every frame, so it works in a few cache lines.

use crate::{
    grid::{Ground, Jump, Move},
    notation::Walk,
    walks::{
        landing::Landing,
        method::{Bid, Landings, Method, Offer},
        rules::{Rule, Rules},
    },
};

const LONGEST_ROLL: usize = 7;
/// The cells in reach lie in a square of this side, so a byte names one.
const SIDE: u8 = 16;
const START: u8 = LONGEST_ROLL as u8 * (SIDE + 1);
const OUT_OF_REACH: u8 = u8::MAX;

/// It also serves self-avoiding rolls, which are too short to need more than a mark on each cell.
pub(crate) struct Roll;

impl Method for Roll {
    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        let is_short = (1..=LONGEST_ROLL as u64).contains(&rules.steps()) && rules.goals.is_empty();
        is_short.then(|| Bid::at_once(|_| Ok(Landings::Ready(landings(rules)))))
    }
}

/// Row by row. As for longer rolls, each walk is the least way home from its cell, turned round.
fn landings(rules: &Rules) -> Vec<Landing> {
    let moves = rules.order.moves().map(|step| (shift(step), Jump::from(step.opposite())));
    let mut roll =
        WayHome { rule: rules.rule, moves, distances: distances(rules), jumps: Default::default() };
    let (steps, reach) = (rules.steps() as u8, rules.steps() as i64);
    let mut landings = Vec::with_capacity(usize::from(steps + 1).pow(2));
    for rows in -reach..=reach {
        let sideways = reach - rows.abs();
        for cols in (0..=sideways).map(|place| 2 * place - sideways) {
            let place = START.wrapping_add((rows * i64::from(SIDE) + cols) as u8);
            if roll.leads_home(place, place, steps) {
                let walk = Walk::from_slice(&roll.jumps[..usize::from(steps)])
                    .with_start(Some(rules.start()));
                landings.push(Landing { cell: rules.start().shifted(rows, cols), walk });
            }
        }
    }
    landings
}

fn shift(step: Move) -> u8 {
    (step.row_change() * i64::from(SIDE) + step.col_change()) as u8
}

/// The steps from the start to each cell that is within the roll.
fn distances(rules: &Rules) -> [u8; 256] {
    let (mut distances, mut queue, mut len) = ([OUT_OF_REACH; 256], [START; 256], 1u8);
    distances[usize::from(START)] = 0;
    let map = if let Ground::Map(map) = rules.board.ground() {
        map.index(rules.start()).map(|start| (map, start))
    } else {
        None
    };
    for done in 0..u8::MAX {
        let place = queue[usize::from(done)];
        let steps = distances[usize::from(place)];
        if done == len || u64::from(steps) == rules.steps() {
            break;
        }
        let [rows, cols] =
            [place / SIDE, place % SIDE].map(|line| i64::from(line) - LONGEST_ROLL as i64);
        let exits = map.map(|(map, start)| {
            map.exits(start.wrapping_add((rows * map.cols() as i64 + cols) as usize))
        });
        for step in Move::ALL {
            let next = place.wrapping_add(shift(step));
            let is_open = || rules.board.is_open(rules.start().shifted(rows, cols).step(step));
            if distances[usize::from(next)] == OUT_OF_REACH
                && exits.map_or_else(is_open, |exits| exits.contains(step))
            {
                (distances[usize::from(next)], queue[usize::from(len)], len) =
                    (steps + 1, next, len + 1);
            }
        }
    }
    distances
}

struct WayHome {
    rule: Rule,
    /// Least first: what each move adds to a place, and the jump that undoes it.
    moves: [(u8, Jump); 4],
    /// A self-avoiding way home puts the cells that it has left out of reach.
    distances: [u8; 256],
    /// The walk out from the start, of which the way home fills in the last step first.
    jumps: [Jump; LONGEST_ROLL],
}

impl WayHome {
    /// Whether exactly `left` steps, one or more, lead home from `place`, having come from `before`.
    fn leads_home(&mut self, place: u8, before: u8, left: u8) -> bool {
        let distance = self.distances[usize::from(place)];
        let avoids_itself = self.rule == Rule::SelfAvoiding;
        if distance > left || avoids_itself && place == START {
            return false;
        }
        if avoids_itself {
            self.distances[usize::from(place)] = OUT_OF_REACH;
        }
        let barred = if self.rule == Rule::Free { place } else { before };
        let found = self.moves.into_iter().any(|(shift, back)| {
            let next = place.wrapping_add(shift);
            self.jumps[usize::from(left - 1)] = back;
            self.distances[usize::from(next)] < left
                && next != barred
                && (left == 1 || self.leads_home(next, place, left - 1))
        });
        self.distances[usize::from(place)] = distance;
        found
    }
}
