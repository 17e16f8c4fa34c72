//! What a walker needs to know so as never to turn back.

use crate::{
    grid::{Cell, Rect},
    limits::{Meter, Result},
    walks::method::{Endings, Position},
};

/// [`Endings`] that are exact, and know when a walk may repeat a lap unchecked.
pub(crate) trait Feasibility: Endings {
    /// The fewest steps in which a walk could end from `at`, which fits. It may be too low.
    fn distance(&mut self, at: Position, meter: &Meter) -> Result<u64>;

    /// While a walk has at least this many steps left, a move that does not fit on one lap of a
    /// circuit does not fit on a later lap either.
    fn steady_from(&self) -> u64;

    /// That holds only of laps whose steps are a multiple of this.
    fn period(&self) -> u64 {
        1
    }

    /// For how many more laps the same holds of one that lies in a rectangle and gains `_drift`.
    fn clear_laps(&self, _lap: Rect, _drift: Cell) -> u64 {
        0
    }

    /// Whether a walk that has stepped to `_at` is past what this can tell, as it is on a waypoint.
    fn has_arrived(&self, _at: Position) -> bool {
        false
    }
}
