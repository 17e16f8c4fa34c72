//! Keeps the passes along one edge side by side, so that each can be seen.

use rustc_hash::FxHashMap;

use super::shapes::Point;
use crate::grid::{Cell, Move};

const MOST_LANES: u32 = 4;
/// The space from one lane to the next, in tiles.
const LANE: f32 = 0.22;
const SLANT: f32 = 0.2;

/// One move of a line, in tiles from the middle of tile 0,0.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) step: Move,
}

pub(super) fn strokes(moves: &[(Cell, Move)]) -> Vec<Stroke> {
    let edge = |&(tile, step): &(Cell, Move)| (tile.min(tile.step(step)), step.row_change() != 0);
    let mut passes: FxHashMap<_, u32> = FxHashMap::default();
    let turns: Vec<u32> = moves
        .iter()
        .map(|pass| *passes.entry(edge(pass)).and_modify(|turn| *turn += 1).or_default())
        .collect();
    let sideways: Vec<Point> = (moves.iter().zip(turns))
        .map(|(pass, turn)| {
            let last_lane = passes[&edge(pass)].min(MOST_LANES - 1);
            let offset = LANE * ((turn % MOST_LANES) as f32 - last_lane as f32 / 2.0);
            if pass.1.row_change() != 0 {
                Point { x: offset, y: 0.0 }
            } else {
                Point { x: 0.0, y: offset }
            }
        })
        .collect();
    // At a corner a stroke runs on to the lane of the one that it meets.
    let end = |tile: Cell, place: usize, other: Option<usize>| {
        let is_corner = |&other: &usize| {
            moves.get(other).is_some_and(|pass| edge(pass).1 != edge(&moves[place]).1)
        };
        let along = other.filter(is_corner).map_or(Point::default(), |other| sideways[other]);
        // On a straight it stops short, to leave room for a slant from one lane to the other.
        let changes_lane = |&other: &usize| {
            moves
                .get(other)
                .is_some_and(|pass| pass.1 == moves[place].1 && sideways[other] != sideways[place])
        };
        let short = other
            .filter(changes_lane)
            .map_or(0.0, |other| if other < place { SLANT } else { -SLANT });
        let along = along.moved(
            short * moves[place].1.col_change() as f32,
            short * moves[place].1.row_change() as f32,
        );
        sideways[place].moved(tile.col() as f32 + along.x, tile.row() as f32 + along.y)
    };
    let stroke = |(place, &(tile, step)): (usize, &(Cell, Move))| Stroke {
        from: end(tile, place, place.checked_sub(1)),
        to: end(tile.step(step), place, Some(place + 1)),
        step,
    };
    moves.iter().enumerate().map(stroke).collect()
}
