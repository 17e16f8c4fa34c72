//! What every method of counting gives back.

use dashu_int::UBig;

use super::{job::Job, region::Region};
use crate::{grid::Move, limits::Result};

/// The paths of a region, counted and numbered in an order of the method's own.
pub(super) trait Census: Send {
    fn total(&self) -> UBig;

    /// The paths with these numbers, each below the total. The job must have been for draws.
    fn paths(&self, region: &Region, numbers: Vec<UBig>, job: Job) -> Result<Vec<Vec<Move>>>;

    /// The memory that it keeps.
    fn bytes(&self) -> f64;
}
