//! Cells, moves, boards and weights. Nothing here searches, counts or reads a file.

mod area;
mod board;
mod cell;
mod clue;
mod costs;
mod jump;
mod map;
mod move_set;
mod moves;
mod rect;
mod weights;

pub use area::Area;
pub(crate) use board::Ground;
pub use board::{Board, Size};
pub use cell::Cell;
pub use clue::{Clue, ClueKind};
pub(crate) use costs::StepCosts;
pub use jump::Jump;
pub(crate) use map::Map;
pub use move_set::Moves;
pub(crate) use move_set::{Direction, HexLayout};
pub(crate) use moves::Exits;
pub use moves::Move;
pub(crate) use rect::Rect;
pub use weights::Weights;
pub(crate) use weights::{Cells, Weight, with_cells};
