//! Making Numbrix, Hidato and Zip puzzles that have exactly one solution.
//!
//! ```
//! use exactwalk::{Board, puzzles::{Kind, Level, Maker}};
//!
//! let maker = Maker::new(Kind::Hidato, &Board::open(6, 6)?).level(Level::Easy);
//! let puzzle = maker.make(1)?.found().unwrap();
//! assert_eq!((puzzle.query().count()?, puzzle.trials()), (1.into(), 0));
//! assert_eq!(puzzle.to_string().lines().count(), 6);
//! # Ok::<(), exactwalk::Error>(())
//! ```

mod kinds;
mod maker;
mod puzzle;

pub use kinds::{Kind, Level};
pub use maker::Maker;
pub use puzzle::Puzzle;
