//! The options that settle how a text is laid out, for maps and weights alike.

use std::{fmt, path::PathBuf, str::FromStr};

use crate::{
    limits::{Error, Fault, Result, Setting, hinted},
    text::quoted,
};

/// What stands between the cells of a row.
///
/// It is read from a character, or from one of the words `space`, `tab` and `none`.
///
/// ```
/// # use exactwalk::formats::{Separator, WeightsReader};
/// assert_eq!("|".parse::<Separator>()?, Separator::Char('|'));
/// let digits = WeightsReader::new().separator(Separator::None).read("012\n345".as_bytes())?;
/// assert_eq!(digits.weights().total(), 15);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Separator {
    /// Any run of spaces and tabs.
    Spaces,
    /// One ASCII character other than a digit, a double quote or a line end.
    Char(char),
    /// Nothing: each character is a cell.
    None,
}

impl Separator {
    fn checked(self) -> Result<Separator> {
        match self {
            Separator::Char(' ') => Ok(Separator::Spaces),
            Separator::Char(bad @ ('0'..='9' | '"' | '\n' | '\r' | '\u{80}'..)) => {
                Err(not_a_separator(&bad.to_string()))
            }
            good => Ok(good),
        }
    }
}

/// As it is read.
impl fmt::Display for Separator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Separator::Spaces => out.write_str("space"),
            Separator::Char('\t') => out.write_str("tab"),
            Separator::Char(mark) => mark.fmt(out),
            Separator::None => out.write_str("none"),
        }
    }
}

impl FromStr for Separator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Separator> {
        match text {
            "none" => Ok(Separator::None),
            "space" => Ok(Separator::Spaces),
            "tab" | "\\t" => Ok(Separator::Char('\t')),
            _ => Separator::Char(text.parse().map_err(|_| not_a_separator(text))?).checked(),
        }
    }
}

fn not_a_separator(text: &str) -> Error {
    Fault::Malformed.error(format!(
        "{} cannot separate cells; give space, tab, none, or one ASCII character other than a \
         digit or a double quote",
        quoted(text)
    ))
}

/// What the caller has settled for maps and weights alike.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) options: Options,
    pub(super) no_data: Vec<String>,
    pub(super) layer: Option<String>,
    /// Where the file is, so that its sidecars can be found.
    pub(super) path: Option<PathBuf>,
}

/// The methods that set them, for a reader that has `settings`.
macro_rules! shared_settings {
    () => {
        /// Adds values or words that stand for no data, such as `-1` or `NA,-`, to any that the file
        /// names. An empty one stands for an empty field. Such a cell weighs 0, and on a map
        /// is a wall unless its value is named as floor.
        pub fn nodata(mut self, values: &str) -> Self {
            self.settings.no_data.extend(values.split(',').map(str::to_owned));
            self
        }

        /// Chooses the tile layer of a Tiled map, as `Name`, as `Group/Name` or by its id.
        pub fn layer(mut self, name: &str) -> Self {
            self.settings.layer = Some(name.to_owned());
            self
        }

        /// Skips the first `lines` of a text, or rows of JSON, and takes all the rest for data.
        pub fn skip_rows(mut self, lines: usize) -> Self {
            self.settings.options.skip_rows = Some(lines);
            self
        }

        /// Skips the first `columns` of each row, and takes all the rest for data.
        pub fn skip_cols(mut self, columns: usize) -> Self {
            self.settings.options.skip_cols = Some(columns);
            self
        }

        /// Says what stands between the cells.
        pub fn separator(mut self, separator: $crate::formats::Separator) -> Self {
            self.settings.options.separator = Some(separator);
            self
        }

        /// Says where the input lies, so that the files beside a raster count: its `.aux.xml`, its
        /// world file and its `.prj`.
        pub fn path(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.settings.path = Some(path.into());
            self
        }
    };
}
pub(super) use shared_settings;

/// What the caller has settled about a text's layout. The rest is worked out from the text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    pub(super) skip_rows: Option<usize>,
    pub(super) skip_cols: Option<usize>,
    pub(super) separator: Option<Separator>,
    /// Whether the caller asks for rounding, and so expects decimals.
    pub(super) rounds: bool,
}

impl Options {
    pub(super) fn checked(self) -> Result<Options> {
        Ok(Options { separator: self.separator.map(Separator::checked).transpose()?, ..self })
    }

    /// Whether the caller asked to skip the line with this number.
    pub(super) fn skips_line(self, number: u64) -> bool {
        number <= self.skip_rows.unwrap_or(0) as u64
    }

    /// Fails if rows or columns are to be skipped in `form`, which states its own shape.
    pub(super) fn ensure_no_skips(self, form: &str) -> Result<()> {
        match (self.skip_rows, self.skip_cols) {
            (None | Some(0), None | Some(0)) => Ok(()),
            _ => Err(Fault::Malformed.error(hinted!(
                "{} and {} do not apply to {form}, which states its own shape",
                Setting::SkipRows,
                Setting::SkipCols
            ))),
        }
    }
}
