//! The colours. Both scales rise steadily in lightness, and the marks are from Okabe and Ito's set.

use super::marks::{Role, Sign};

/// The scales have this many steps, which keeps files small.
const LEVELS: f32 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(pub(super) [u8; 3]);

pub(super) const PAPER: Colour = Colour([255, 255, 255]);
pub(super) const INK: Colour = Colour([33, 37, 41]);
pub(super) const FAINT_INK: Colour = Colour([104, 112, 122]);
pub(super) const OPEN: Colour = Colour([245, 244, 240]);
pub(super) const GRID: Colour = Colour([224, 222, 215]);
pub(super) const LANDING: Colour = Colour([43, 140, 205]);
pub(super) const BORDER: Colour = Colour([213, 94, 0]);
pub(super) const NO_DATA: Colour = Colour([246, 247, 248]);
/// For sides and parts: blue, orange, green, pink, yellow and violet.
pub(super) const HUES: [Colour; 6] = [
    Colour([0, 114, 178]),
    Colour([213, 94, 0]),
    Colour([0, 158, 115]),
    Colour([204, 90, 150]),
    Colour([215, 170, 0]),
    Colour([115, 90, 200]),
];
/// An ochre, which cannot pass for a wall and is pale enough for a walk to show on.
const ROUGH: Colour = Colour([214, 178, 96]);
const WALL: Colour = Colour([158, 163, 171]);

impl Colour {
    /// So far on the way to `other`, from 0 to 1.
    fn toward(self, other: Colour, share: f64) -> Colour {
        let [from, to] = [self, other].map(|colour| colour.0.map(f64::from));
        Colour([0, 1, 2].map(|part| (from[part] + (to[part] - from[part]) * share) as u8))
    }

    /// Black or white, whichever reads better on this colour.
    pub(super) fn contrasting(self) -> Colour {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1400 { INK } else { PAPER }
    }
}

fn stepped(level: f32) -> f64 {
    ((level * LEVELS).round() / LEVELS).into()
}

/// The colour of a walk at `share` of its way: from indigo to orange.
pub(super) fn progress(share: f32) -> Colour {
    Colour(colorous::PLASMA.eval_continuous(0.05 + 0.75 * stepped(share)).into_array())
}

/// What a cell or a block of cells shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tile {
    Open,
    /// Open ground with weights, on a scale from 0 to 1.
    Rough(f32),
    Landing,
    NoData,
    /// The share of its cells that are walls, above 0.
    Walls(f32),
    /// Its weight on a scale from 0 to 1.
    Weight(f32),
    /// The same for the number of walks that end on it.
    Count(f32),
    Role(Role),
}

pub(super) fn of_tile(tile: Tile) -> Colour {
    match tile {
        Tile::Open => OPEN,
        Tile::Rough(level) => OPEN.toward(ROUGH, stepped(level)),
        Tile::Landing => LANDING,
        Tile::Role(Role::Start) => Colour([208, 229, 244]),
        Tile::Role(Role::Goal) => Colour([206, 236, 222]),
        Tile::Role(Role::Either) => Colour([207, 233, 234]),
        Tile::Walls(share) => OPEN.toward(WALL, stepped(share)),
        Tile::NoData => NO_DATA,
        // The palest of the scale would pass for a cell with no walk.
        Tile::Count(level) => of_tile(Tile::Weight(0.12 + 0.88 * level)),
        Tile::Weight(level) => Colour(
            colorous::YELLOW_GREEN_BLUE.eval_continuous(0.02 + 0.9 * stepped(level)).into_array(),
        ),
    }
}

/// The colour of a tile in a part of this hue: from pale, through the hue itself, to dark.
pub(super) fn in_hue(tile: Tile, hue: usize) -> Colour {
    match tile {
        Tile::Weight(level) => match stepped(level) {
            pale @ ..0.7 => PAPER.toward(HUES[hue], 0.22 + 0.78 * (pale / 0.7).powi(2)),
            dark => HUES[hue].toward(INK, 2.4 * (dark - 0.7)),
        },
        _ => NO_DATA,
    }
}

pub(super) fn of_sign(sign: Sign) -> Colour {
    match sign {
        Sign::Start | Sign::StartAndGoal => Colour([0, 114, 178]),
        Sign::Goal | Sign::End => Colour([0, 140, 102]),
        Sign::Mistake => BORDER,
        Sign::Bounce(_) => FAINT_INK,
        Sign::Waypoint | Sign::Pin | Sign::Clue => Colour([60, 66, 74]),
    }
}
