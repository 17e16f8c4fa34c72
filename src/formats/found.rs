//! What a reader finds besides the cells.

use super::{placement::Placement, sink::Shape};
use crate::grid::{Cell, Moves};

pub(super) struct Found {
    pub(super) shape: Shape,
    pub(super) placement: Placement,
    /// The indices of the cells on either side of each thin wall, if it is a drawing.
    pub(super) thin_walls: Option<Vec<[usize; 2]>>,
    /// The moves that fit it, if it is hexagonal.
    pub(super) moves: Option<Moves>,
    /// The rows and columns of padding that come before the grid proper.
    pub(super) padding: Cell,
}

impl From<Shape> for Found {
    fn from(shape: Shape) -> Found {
        let (placement, padding) = (Placement::nowhere(shape), Cell::default());
        Found { shape, placement, thin_walls: None, moves: None, padding }
    }
}
