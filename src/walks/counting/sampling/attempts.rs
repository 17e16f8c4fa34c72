//! What a method of drawing must do.

use crate::{
    grid::Move,
    limits::{Meter, Result},
    numbers::Random,
};

/// Makes attempts at a walk. One may fail or break a rule, but all valid walks are equally likely.
pub(super) trait Attempts: Send {
    /// A row of moves of the task's length, or `None` if the attempt failed.
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>>;
}
