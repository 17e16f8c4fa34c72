//! Pictures of boards, walks, landings, counts, splits and contest cases, for a terminal or as SVG or PNG.
//!
//! ```
//! use exactwalk::{Board, Query, pictures::Picture};
//!
//! let board = Board::open(3, 4)?;
//! let query = Query::new(&board, (1, 2), 5).to((2, 0));
//! let walk = query.walk()?.found().unwrap();
//! let picture = Picture::of_walk(&query, &walk)?;
//! assert!(picture.to_text(80, 24).contains('↓'));
//! assert!(picture.to_svg().starts_with("<svg"));
//! # Ok::<(), exactwalk::Error>(())
//! ```

mod canvas;
#[cfg(feature = "images")]
mod digits;
mod drawing;
mod lattice;
mod marks;
mod overlay;
mod palette;
mod panels;
mod picture;
#[cfg(feature = "images")]
mod png;
mod scene;
mod shapes;
mod sheet;
mod strokes;
mod svg;
mod terminal;
mod terrain;
mod tiling;
mod trace;
mod zones;

pub use picture::Picture;
pub use sheet::Sheet;
