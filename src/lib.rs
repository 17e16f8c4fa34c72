//! Grid walks of exactly K steps, staircase borders with exactly equal sums, or the reason that none
//! exists.
//!
//! Build a [`Board`] and ask a [`Query`] to find, check, count, list or sample its walks, or for the
//! cells that they can land on.
//!
//! ```
//! use exactwalk::{Answer, Board, Query};
//!
//! let board = Board::open(3, 4)?;
//! match Query::new(&board, (1, 2), 5).to((2, 0)).walk()? {
//!     Answer::Found(walk) => assert_eq!(walk.to_string(), "DLLRL"),
//!     Answer::Impossible(why) => panic!("{why}"),
//! }
//! # Ok::<(), exactwalk::Error>(())
//! ```
//!
//! "Impossible" is an [`Answer`], and always proven. Bad input and reached [`Limits`] are an
//! [`Error`].
//!
//! # Features
//! The default, `cli`, builds the program and turns on all the others. With none, the library needs
//! no threads, clock or image codecs.
//!
//! - `clock`: time limits by the system clock, not by an estimate of the work done.
//! - `threads`: counting on all cores.
//! - `images`: reading PNG and PGM, and drawing PNG.
//! - `geotiff`: reading and writing GeoTIFF.
//! - `tiled`: reading the Tiled editor's maps.
//! - `stress`: running other people's programs to judge them.

// The program names the library as any other user of it does.
#[cfg(feature = "cli")]
extern crate self as exactwalk;

mod answer;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod formats;
mod grid;
pub mod judge;
mod limits;
mod notation;
mod numbers;
pub mod pictures;
pub mod problems;
pub mod puzzles;
mod settings;
pub mod splits;
mod text;
mod walks;

pub use answer::Answer;
pub use grid::{Area, Board, Cell, Clue, ClueKind, Jump, Move, Moves, Size, Weights};
pub use limits::{
    BadInput, Error, Fault, Hint, Limits, Message, Place, Progress, Setting, Stop, Undecided,
};
pub use notation::{Order, Walk};
pub use numbers::{Amount, Count, Span};
pub use settings::{MarkedBoard, SplitRequest};
pub use walks::{
    Breach, Budget, CellCount, Landing, Length, Longest, Mistake, NoWalk, Query, Rule, Shortage,
    StepCount, Stream, Tally, Verdict, Waypoint,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
