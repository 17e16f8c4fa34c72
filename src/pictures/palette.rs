//! The colours. Both scales rise steadily in lightness, and the marks are from Okabe and Ito's set.

use super::{
    marks::{Role, Sign},
    tiling::Tile,
};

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
const WALL: Colour = Colour([158, 163, 171]);

impl Colour {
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

pub(super) fn of_tile(tile: Tile) -> Colour {
    match tile {
        Tile::Open => OPEN,
        Tile::Landing => LANDING,
        Tile::Role(Role::Start) => Colour([208, 229, 244]),
        Tile::Role(Role::Goal) => Colour([206, 236, 222]),
        Tile::Role(Role::Either) => Colour([207, 233, 234]),
        Tile::Walls(share) => {
            let between = |part: usize| {
                f64::from(OPEN.0[part])
                    + (f64::from(WALL.0[part]) - f64::from(OPEN.0[part])) * stepped(share)
            };
            Colour([0, 1, 2].map(|part| between(part) as u8))
        }
        // The palest of the scale would pass for a cell with no walk.
        Tile::Count(level) => of_tile(Tile::Weight(0.12 + 0.88 * level)),
        Tile::Weight(level) => Colour(
            colorous::YELLOW_GREEN_BLUE.eval_continuous(0.02 + 0.9 * stepped(level)).into_array(),
        ),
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
