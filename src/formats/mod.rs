//! Reading maps and weights from the files that people have.
//!
//! [`MapReader`] and [`WeightsReader`] tell the forms apart by content, so they read from any
//! stream. A file that reads two ways is an error that names both readings and the option that
//! settles it. `docs/formats.md` shows each form and gives the rules.
//!
//! ```
//! use exactwalk::formats::{MapFile, WeightsReader};
//!
//! let map: MapFile = "S.#\n..G".parse()?;
//! assert!(!map.board().is_open((0, 2)));
//!
//! let file = WeightsReader::new().read("north,south\n3,4\n5,6".as_bytes())?;
//! assert_eq!(file.weights().total(), 18);
//! # Ok::<(), exactwalk::Error>(())
//! ```

mod art;
mod ascii_grid;
mod binary;
mod brackets;
mod decimal;
mod drawing;
mod export;
mod floats;
#[cfg(feature = "geotiff")]
mod geotiff;
mod glyphs;
#[cfg(feature = "images")]
mod images;
mod intake;
mod layout;
mod legend;
mod lines;
mod maps;
mod moving_ai;
mod npy;
mod options;
mod page;
mod placement;
mod remarks;
mod scale;
mod sidecars;
mod sink;
mod source;
mod table;
mod terrain;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
mod weights;

pub(crate) use export::read_labels;
pub use export::{Export, write_labels};
pub use maps::{MapFile, MapReader};
pub use options::Separator;
pub(crate) use scale::parse_sum;
#[cfg(feature = "tiled")]
pub use tiled::TiledLevel;
pub use weights::{WeightsFile, WeightsReader};
