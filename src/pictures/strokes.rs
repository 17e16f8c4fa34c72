//! Keeps the passes along one edge side by side, so that each can be seen.

use rustc_hash::FxHashMap;

use super::{lattice::Lattice, shapes::Point, tiling::Hop};

const MOST_ABREAST: u32 = 4;
/// The space from one pass to the next, in tiles.
const GAP: f32 = 0.22;
const SLANT: f32 = 0.2;
/// Two directions are at right angles if their cosine is within this.
const SQUARE: f32 = 0.01;

/// One move of a line, in tiles from the middle of tile 0,0.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) from: Point,
    pub(super) to: Point,
    /// Its direction, of length 1.
    pub(super) way: Point,
}

pub(super) fn strokes(hops: &[Hop], lattice: Lattice) -> Vec<Stroke> {
    let edge = |hop: &Hop| (hop.from.min(hop.to), hop.from.max(hop.to));
    let way = |hop: &Hop| (lattice.middle(hop.to) - lattice.middle(hop.from)).unit();
    let mut passes: FxHashMap<_, u32> = FxHashMap::default();
    let turns: Vec<u32> = hops
        .iter()
        .map(|hop| *passes.entry(edge(hop)).and_modify(|turn| *turn += 1).or_default())
        .collect();
    let sideways: Vec<Point> = (hops.iter().zip(turns))
        .map(|(hop, turn)| {
            let last = passes[&edge(hop)].min(MOST_ABREAST - 1);
            let offset = GAP * ((turn % MOST_ABREAST) as f32 - last as f32 / 2.0);
            // Both ways along an edge must measure from the same side.
            let side = way(hop).turned();
            side * if (side.x, side.y) > (0.0, 0.0) { offset } else { -offset }
        })
        .collect();
    let end = |tile, place: usize, other: Option<usize>| {
        let own = way(&hops[place]);
        let along = match other.and_then(|other| Some((other, own.dot(way(hops.get(other)?))))) {
            // At a corner a stroke runs on to the one that it meets.
            Some((other, cosine)) if cosine.abs() < SQUARE => sideways[other],
            // Else it stops short, to leave room for a slant from one to the other.
            Some((other, cosine)) if cosine > 0.0 && sideways[other] != sideways[place] => {
                own * if other < place { SLANT } else { -SLANT }
            }
            _ => Point::default(),
        };
        sideways[place] + (lattice.middle(tile) + along)
    };
    let stroke = |(place, hop): (usize, &Hop)| Stroke {
        from: end(hop.from, place, place.checked_sub(1)),
        to: end(hop.to, place, Some(place + 1)),
        way: way(hop),
    };
    hops.iter().enumerate().map(stroke).collect()
}
