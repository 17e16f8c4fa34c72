//! Constraints that cannot all hold, as arithmetic shows on a board of any size.

use std::collections::{HashMap, HashSet};

use super::facts;
use crate::{
    grid::{Cell, Jump, Rect},
    numbers::Span,
    walks::{
        reason::{NoWalk, Shortage},
        rules::{Demands, Pin, Rule, Rules, Terrain},
    },
};

/// Every two legs are compared, so no more stops on the rim are taken than this.
const MOST_RIM_STOPS: usize = 256;
/// No more pairs of a start and an end are tried for a straight line.
const MOST_PAIRS: usize = 1 << 12;

/// Whether arithmetic proves that there is no walk. Takes time about linear in the waypoints.
#[inline]
pub(crate) fn rule_out(rules: &Rules) -> bool {
    let constraints =
        Demands::of(&[Demands::WAYPOINTS, Demands::PINS, Demands::TURNS, Demands::NO_TOUCHING]);
    facts::possible_lengths(rules).is_none()
        || rules.ask_for(constraints) && (plainest(rules).is_some() || is_behind_schedule(rules))
}

/// The first contradiction among the constraints, but for those of distance and colour.
pub(crate) fn plainest(rules: &Rules) -> Option<NoWalk> {
    let of_self_avoidance = [second_visit, touch, crossing, crowding];
    let of_self_avoidance = of_self_avoidance.into_iter().filter(|_| rules.rule.forbids_revisits());
    of_self_avoidance.chain([runs, bend]).find_map(|contradiction| contradiction(rules))
}

fn only(cells: &[Cell]) -> Option<Cell> {
    cells.first().copied().filter(|_| cells.len() == 1)
}

/// The one start and the pins, in order.
fn timed_stops(rules: &Rules) -> impl Iterator<Item = Pin> {
    let start = only(&rules.starts).filter(|_| rules.next_pin(0).is_none_or(|pin| pin.step > 0));
    start.map(|cell| Pin { step: 0, cell }).into_iter().chain(rules.pins.iter().copied())
}

fn is_behind_schedule(rules: &Rules) -> bool {
    timed_stops(rules).zip(timed_stops(rules).skip(1)).any(|(from, to)| {
        let steps = Span::from(to.step - from.step);
        facts::first_length(&rules.moves, from.cell, to.cell, steps).is_none()
    })
}

/// Two lists of cells that a walk is on at ever later steps: by its waypoints, and by its pins.
fn itineraries(rules: &Rules) -> [Vec<Cell>; 2] {
    let (start, end) = (only(&rules.starts), only(rules.ends()));
    let waypoints = rules.waypoints.iter().copied();
    let start = start.filter(|start| rules.waypoints.first() != Some(start));
    let mut by_waypoints = Vec::from_iter(start.into_iter().chain(waypoints));
    by_waypoints.extend(end.filter(|end| by_waypoints.last() != Some(end)));
    let mut by_pins = Vec::from_iter(timed_stops(rules).map(|pin| pin.cell));
    let goes_on = rules.lengths.least > rules.last_pinned_step();
    by_pins.extend(end.filter(|end| goes_on || by_pins.last() != Some(end)));
    [by_waypoints, by_pins]
}

fn second_visit(rules: &Rules) -> Option<NoWalk> {
    let closes_a_loop = |cell: &Cell| {
        rules.allows_loops && rules.is_goal(*cell) && rules.starts.binary_search(cell).is_ok()
    };
    itineraries(rules).into_iter().find_map(|stops| {
        let mut seen = HashSet::new();
        let twice = stops.into_iter().find(|cell| !seen.insert(*cell) && !closes_a_loop(cell));
        twice.map(|cell| NoWalk::SecondVisit { cell })
    })
}

fn touch(rules: &Rules) -> Option<NoWalk> {
    if !rules.rule.forbids_touching() || rules.may_loop() {
        return None;
    }
    let steps = HashMap::<_, _>::from_iter(timed_stops(rules).map(|pin| (pin.cell, pin.step)));
    // The end may come later, which only sets it farther apart.
    let end = only(rules.ends()).map(|cell| Pin { step: rules.lengths.least, cell });
    timed_stops(rules).chain(end).find_map(|Pin { step, cell: to }| {
        let corners = rules.diagonal(to).filter(|_| rules.rule == Rule::NoTouchingCorners);
        let mut around =
            rules.adjacent(to).map(|cell| (cell, 1)).chain(corners.map(|cell| (cell, 2)));
        let touched =
            around.find(|(cell, apart)| steps.get(cell).is_some_and(|early| early + apart < step));
        touched.map(|(from, _)| NoWalk::StopsTouch { from, to })
    })
}

/// Where no two moves cross, a leg from rim to rim parts the board in two.
fn crossing(rules: &Rules) -> Option<NoWalk> {
    let is_planar = rules.moves.all_jumps().all(|jump| jump.as_move().is_some());
    let board = rules.board.size().filter(|_| is_planar).map(|_| Rect::whole(&rules.board))?;
    let round_the_rim = |cell: Cell| {
        let from_corner = i128::from(board.first.distance(cell));
        if cell.row() == board.first.row() || cell.col() == board.last.col() {
            Some((cell, from_corner))
        } else {
            (cell.row() == board.last.row() || cell.col() == board.first.col())
                .then_some((cell, -from_corner))
        }
    };
    itineraries(rules).into_iter().find_map(|stops| {
        let stops =
            Vec::from_iter(stops.into_iter().filter_map(round_the_rim).take(MOST_RIM_STOPS));
        let legs = || stops.windows(2).map(|leg| ([leg[0].0, leg[1].0], [leg[0].1, leg[1].1]));
        legs().enumerate().find_map(|(place, (first, [a, b]))| {
            let side = |at: i128| (at - a).signum() * (at - b).signum();
            let (second, _) = legs().skip(place + 2).find(|&(_, [c, d])| side(c) * side(d) < 0)?;
            Some(NoWalk::LegsCross { first, second })
        })
    })
}

fn crowding(rules: &Rules) -> Option<NoWalk> {
    let (steps, (most, cells_a_block)) =
        (rules.lengths.least, facts::room_without_touching(rules)?);
    let shortage = Some(Shortage::Crowding { cells_a_block });
    (most < steps).then_some(NoWalk::NoRoom { steps, most, shortage })
}

fn runs(rules: &Rules) -> Option<NoWalk> {
    let Span { least, most } = facts::lengths_of_runs(rules);
    let (turns, lengths) = (rules.turns, rules.lengths);
    if least > lengths.most {
        Some(NoWalk::RunsTooLong { turns: turns.least, least, steps: lengths.most })
    } else {
        (most < lengths.least).then_some(NoWalk::RunsTooShort {
            turns: turns.most,
            most,
            steps: lengths.least,
        })
    }
}

/// A walk that may not turn makes one jump again and again, but on offset hexes.
fn bend(rules: &Rules) -> Option<NoWalk> {
    let (jumps, ends) = (rules.moves.jumps(0), rules.ends());
    let pairs = rules.starts.len().saturating_mul(ends.len());
    if rules.turns.most > 0 || jumps != rules.moves.jumps(1) || !(1..=MOST_PAIRS).contains(&pairs) {
        return None;
    }
    let is_in_line = |start: Cell, end: Cell| {
        let [rows, cols] = [end.row() - start.row(), end.col() - start.col()].map(i128::from);
        let leads_there = |jump: &Jump| {
            let [down, right] = [jump.rows(), jump.cols()].map(i128::from);
            rows * right == cols * down && rows * down + cols * right > 0
        };
        start == end || jumps.iter().any(leads_there)
    };
    let has_line = rules.starts.iter().any(|&start| ends.iter().any(|&end| is_in_line(start, end)));
    (!has_line).then_some(NoWalk::NotInLine)
}
