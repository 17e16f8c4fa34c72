//! Cells, moves, boards and weights. Nothing here searches, counts or reads a file.

mod board;
mod cell;
mod map;
mod moves;
mod rect;
mod weights;

pub(crate) use board::Ground;
pub use board::{Board, Size};
pub use cell::Cell;
pub(crate) use map::Map;
pub use moves::Move;
pub(crate) use moves::MoveSet;
pub(crate) use rect::Rect;
pub use weights::Weights;
pub(crate) use weights::{Cells, Weight, with_cells};
