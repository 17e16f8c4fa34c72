//! The one table of methods.

use super::{
    planner::{Planner, Row},
    reductions::{
        Bisection, Branches, EachCell, EachStart, Existence, Greedy, InTurn, Legs, Lengthening,
        OneByOne, Relaxation, Scan, Split, Sum, Tail, Widening,
    },
};
use crate::walks::{
    avoiding::{
        Backtracking, BlockBound, Boxes, ClauseLearning, Detours, Dimerization, Enumeration,
        FrontierSweep, Halves, HashedTrail, Junctions, Motzkin, Propagation, Rerouting, Rotation,
    },
    method::Method,
    revisiting::{
        AStar, AxisDraws, Bitboards, Dijkstra, FirstArrivals, Formula, Leaps, OpenGround,
        PlaneDraws, Power, Roll, Stencil, SubsetSums, Tables,
    },
    rules::{Demands as D, Rule},
};

const SELF_AVOIDING: D = D::of_rule(Rule::SelfAvoiding);
/// What a method serves that works by the rules' own step.
const ANYTHING: D = D::all();
const ANY_REVISITING: D = ANYTHING.difference(D::NO_REVISITS);
/// Goals that stop walks, and perhaps only one of them to end on.
const STOPS: D = D::of(&[D::FIRST_ARRIVAL, D::ONLY_END]);
/// Any ground on which each step can be undone, with any starts, stops and lengths.
const TWO_WAY: D = D::of(&[D::WALLS, D::THIN_WALLS, D::OTHER_MOVES, D::STARTS, D::LENGTHS, STOPS]);
const CLUES: D = D::of(&[D::WAYPOINTS, D::PINS]);
const SHAPE: D = D::of(&[D::TURNS, D::STRAIGHT, D::MARGIN]);

const fn row(method: &'static dyn Method, needs: &[D], serves: &[D]) -> Row {
    Row { method, needs: D::of(needs), serves: D::of(serves) }
}

/// A row is a method, the demands that it needs, and the others that it serves.
///
/// Order matters only where a bid is the [last](crate::walks::method::Bid::last), or two ask the same.
#[rustfmt::skip]
pub(crate) static PLANNER: Planner = Planner(&[
    // Reductions that go before any method.
    row(&OneByOne(&PLANNER), &[], &[ANYTHING]),
    row(&InTurn(&PLANNER, Split::Lengths), &[D::LENGTHS], &[ANYTHING]),
    row(&InTurn(&PLANNER, Split::Starts), &[D::STARTS], &[ANYTHING]),
    row(&Existence(&PLANNER), &[], &[ANYTHING]),
    row(&Legs(&PLANNER), &[D::WAYPOINTS], &[TWO_WAY.difference(STOPS)]),
    row(&Legs(&PLANNER), &[D::PINS], &[TWO_WAY.difference(STOPS), D::ONE_WAY_MOVES]),
    row(&Scan(&PLANNER), &[D::LENGTHS], &[ANYTHING]),
    row(&Dijkstra, &[], &[ANY_REVISITING]), // With weights, only its landings will do.
    row(&EachStart(&PLANNER), &[D::STARTS], &[ANYTHING]),
    row(&Widening(&PLANNER), &[D::LENGTHS], &[ANY_REVISITING.difference(D::BUDGET)]),

    // Walks that may revisit cells.
    row(&Roll, &[], &[SELF_AVOIDING, D::WALLS]),
    row(&OpenGround, &[], &[D::NO_U_TURN, D::HEADING, STOPS]),
    row(&Greedy(&PLANNER), &[D::NO_U_TURN, D::WAYPOINTS], &[]),
    row(&Greedy(&PLANNER), &[D::NO_U_TURN, D::WALLS], &[D::THIN_WALLS, D::WAYPOINTS, STOPS]),
    row(&Leaps, &[D::OTHER_MOVES], &[D::LENGTHS]),
    row(&AStar, &[D::WALLS], &[D::THIN_WALLS]),
    row(&Bitboards, &[], &[TWO_WAY.difference(D::THIN_WALLS)]),
    row(&Power, &[], &[D::NO_U_TURN, D::HEADING, D::OTHER_MOVES, D::ONE_WAY_MOVES, D::STARTS, D::LENGTHS]),
    row(&Formula::FewImages, &[], &[]),
    row(&Formula::ManyImages, &[], &[]),
    row(&Formula::ManyImagesByPrimes, &[], &[]),
    row(&Formula::WithoutUTurns, &[D::NO_U_TURN], &[]),
    row(&FirstArrivals, &[D::FIRST_ARRIVAL], &[D::LENGTHS]),
    row(&PlaneDraws, &[], &[D::NO_U_TURN, STOPS]),
    row(&AxisDraws, &[], &[STOPS]),
    row(&Stencil, &[], &[TWO_WAY, D::ONE_WAY_MOVES, D::NO_U_TURN]),
    row(&Tail(&PLANNER), &[], &[D::NO_U_TURN, D::WALLS, STOPS]),
    row(&Branches(&PLANNER), &[], &[D::NO_U_TURN, D::HEADING]),

    // Walks that may not.
    row(&Boxes, &[SELF_AVOIDING], &[D::LENGTHS, STOPS]),
    row(&Lengthening(&PLANNER), &[SELF_AVOIDING, D::FIRST_ARRIVAL], &[STOPS]),
    row(&Halves, &[SELF_AVOIDING], &[D::OTHER_MOVES, D::ONE_WAY_MOVES, D::STARTS, D::LENGTHS]),
    row(&Dimerization, &[SELF_AVOIDING], &[]),
    row(&ClauseLearning, &[SELF_AVOIDING], &[D::WALLS, D::THIN_WALLS, D::OTHER_MOVES, D::STARTS, CLUES, D::TURNS, D::STRAIGHT]),
    row(&Propagation, &[SELF_AVOIDING], &[D::WALLS, D::THIN_WALLS, D::OTHER_MOVES, D::STARTS, CLUES]),
    row(&Rerouting, &[SELF_AVOIDING], &[D::of_rule(Rule::NoTouchingCorners), D::GAP, TWO_WAY, D::ONE_WAY_MOVES, D::ARROWS, D::BUDGET, CLUES, SHAPE]),
    row(&Rotation, &[SELF_AVOIDING], &[TWO_WAY.difference(STOPS)]),
    row(&Junctions, &[SELF_AVOIDING, D::ARROWS], &[D::WALLS, D::THIN_WALLS, D::LENGTHS]),
    row(&Bisection(&PLANNER), &[SELF_AVOIDING], &[ANYTHING]),
    row(&Motzkin, &[SELF_AVOIDING], &[D::WALLS, D::THIN_WALLS, D::LENGTHS, D::FIRST_ARRIVAL]),
    row(&FrontierSweep, &[SELF_AVOIDING], &[D::NO_TOUCHING, TWO_WAY]),
    row(&BlockBound, &[SELF_AVOIDING], &[TWO_WAY, D::ONE_WAY_MOVES, D::ARROWS]),
    row(&Detours, &[SELF_AVOIDING], &[D::WALLS, D::THIN_WALLS, STOPS]),
    row(&Enumeration, &[SELF_AVOIDING], &[D::WALLS, STOPS]),
    row(&HashedTrail, &[SELF_AVOIDING], &[ANYTHING.difference(D::WALLS)]),

    // Reductions that vie with those. Each relaxation names what it keeps.
    row(&Sum(&PLANNER, Split::Lengths), &[D::LENGTHS], &[ANYTHING]),
    row(&Sum(&PLANNER, Split::Starts), &[D::STARTS], &[ANYTHING]),
    row(&EachCell(&PLANNER), &[], &[ANYTHING]),
    row(&Relaxation(&PLANNER, D::WAYPOINTS), &[], &[ANYTHING]),
    row(&Relaxation(&PLANNER, D::of(&[D::NO_U_TURN, D::BUDGET, STOPS, CLUES, SHAPE])), &[SELF_AVOIDING], &[ANYTHING]),
    row(&Relaxation(&PLANNER, D::of(&[SELF_AVOIDING, STOPS])), &[SELF_AVOIDING], &[ANYTHING]),

    // The general methods.
    row(&SubsetSums, &[D::BUDGET], &[ANY_REVISITING]),
    row(&Tables, &[], &[ANY_REVISITING]),
    row(&Backtracking, &[SELF_AVOIDING], &[ANYTHING]),
]);
