//! ESRI's and GRASS's ASCII grids: lines of a key and a value, then cells that may wrap anywhere.

use std::{collections::BTreeMap, io::BufRead};

use super::{
    decimal::{Decimal, float, is_missing},
    intake::Intake,
    lines::{Line, Lines, is_fence, words},
    placement::{Affine, Placement},
    remarks::{Flaw, Notes},
    sink::{Shape, Sink},
};
use crate::{
    limits::{Fault, Place, Result, cells_in_grid},
    text::{counted, quoted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Esri,
    Grass,
}

impl Dialect {
    /// The dialect whose keys `head` gives before any line of cells.
    pub(super) fn of(head: &[u8]) -> Option<Dialect> {
        let lines =
            head.split(|byte| b"\r\n".contains(byte)).take_while(|line| !starts_with_cell(line));
        let gives = |dialect: Dialect, wanted: &[&str]| {
            let mut entries = lines.clone().filter_map(|line| dialect.entry(line));
            entries.any(|(key, value)| {
                wanted.contains(&key) && words(value).count() == 1 && starts_with_cell(value)
            })
        };
        let is_grass = gives(Dialect::Grass, &["rows", "cols"])
            && gives(Dialect::Grass, &["north", "null", "multiplier"]);
        gives(Dialect::Esri, &["nrows", "ncols"])
            .then_some(Dialect::Esri)
            .or(is_grass.then_some(Dialect::Grass))
    }

    pub(super) fn name(self) -> &'static str {
        if self == Dialect::Esri { "an ESRI grid" } else { "a GRASS grid" }
    }

    /// Its keys for the rows, the columns and the value for no data.
    fn keys(self) -> [&'static str; 3] {
        if self == Dialect::Esri {
            ["nrows", "ncols", "nodata_value"]
        } else {
            ["rows", "cols", "null"]
        }
    }

    fn other_keys(self) -> &'static str {
        match self {
            Dialect::Esri => "nodata xllcorner yllcorner xllcenter yllcenter cellsize dx dy",
            Dialect::Grass => "north south east west type multiplier",
        }
    }

    /// The known key that `line` starts with, and its value.
    fn entry(self, line: &[u8]) -> Option<(&'static str, &[u8])> {
        let is_gap = |byte: &u8| {
            if self == Dialect::Esri { byte.is_ascii_whitespace() } else { *byte == b':' }
        };
        let mut parts = line.trim_ascii().splitn(2, is_gap).map(<[u8]>::trim_ascii);
        let written = parts.next()?;
        let mut keys = self.keys().into_iter().chain(self.other_keys().split(' '));
        let key = keys.find(|key| written.eq_ignore_ascii_case(key.as_bytes()))?;
        Some((if key == "nodata" { "nodata_value" } else { key }, parts.next().unwrap_or_default()))
    }
}

/// Gives `intake` the cells of the grid in `stream`.
pub(super) fn read(
    stream: impl BufRead,
    dialect: Dialect,
    intake: &mut Intake<impl Sink>,
) -> Result<Shape> {
    let mut lines = Lines::new(stream);
    let mut header = Header { dialect, entries: BTreeMap::new() };
    let mut next = lines.next_filled()?;
    while let Some(line) = next.as_deref().filter(|line| !header.ends_at(&line.text, intake)) {
        header.read(line, &mut intake.notes)?;
        next = lines.next_filled()?;
    }
    let (shape, multiplier) = (header.shape()?, header.multiplier()?);
    let Shape { rows, cols } = shape;
    let mut left = cells_in_grid(rows, cols)?;
    intake.sidecars.ensure_unscaled()?;
    intake.declare_no_data(Some(header.no_data()));
    if dialect == Dialect::Grass {
        intake.add_no_data(b"*");
    }
    while let Some(line) = next {
        for (word, column) in words(if is_fence(&line.text) { b"" } else { &line.text }).zip(1..) {
            left = left.checked_sub(1).ok_or_else(|| {
                let message = format!("this cell is past the {rows}x{cols} that the header gives");
                Flaw::malformed(message).at(line.number, column)
            })?;
            match multiplier.and_then(|by| Some(Decimal::parse(word)?.times(by))) {
                Some(product) if !intake.is_no_data(word) => intake.sink.text(product.as_bytes()),
                _ => intake.any(word),
            }
            .map_err(|flaw| header.explain(flaw, word).at(line.number, column))?;
            intake.sink.stood_at(|| Place::new(line.number, column as u64));
        }
        next = lines.next_filled()?;
    }
    if left > 0 {
        let found = counted(rows * cols - left, "cell");
        return Err(Fault::Malformed
            .error(format!("the header gives {rows}x{cols}, but the file ends after {found}")));
    }
    intake.placement = Some(header.affine(shape).map_or(Placement::Unknown, Placement::Affine));
    Ok(shape)
}

fn starts_with_cell(line: &[u8]) -> bool {
    words(line).next().is_some_and(|word| {
        matches!(word, [b'0'..=b'9' | b'-' | b'+' | b'.', ..] | b"*") || is_missing(word)
    })
}

struct Header {
    dialect: Dialect,
    entries: BTreeMap<&'static str, Line<Vec<u8>>>,
}

impl Header {
    fn ends_at(&self, line: &[u8], intake: &Intake<impl Sink>) -> bool {
        let is_no_data = |word| word == self.no_data() || intake.is_no_data(word);
        let is_entry = self.dialect.entry(line).is_some() && line.contains(&b':');
        !is_entry && (starts_with_cell(line) || words(line).next().is_some_and(is_no_data))
    }

    fn read(&mut self, line: &Line<Vec<u8>>, notes: &mut Notes) -> Result<()> {
        let Some((key, value)) = self.dialect.entry(&line.text) else {
            notes.skipped(line.number, "a heading", line.text.trim_ascii());
            return Ok(());
        };
        match self.entries.insert(key, Line { number: line.number, text: value.to_vec() }) {
            Some(old) if old.text != value || self.dialect.keys().contains(&key) => {
                Err(Flaw::malformed(format!("\"{key}\" is given twice")).at(line.number, 1))
            }
            _ => Ok(()),
        }
    }

    /// The value of `key` as `parse` reads it, if the key is given. It has to be `expected`.
    fn parsed<'a, T>(
        &'a self,
        key: &str,
        expected: &str,
        parse: impl Fn(&'a [u8]) -> Option<T>,
    ) -> Result<Option<T>> {
        let refuse = |entry: &Line<Vec<u8>>| {
            Flaw::malformed(format!("{} is not {expected}", quoted(&entry.text)))
                .at(entry.number, 2)
        };
        self.entries
            .get(key)
            .map(|entry| parse(&entry.text).ok_or_else(|| refuse(entry)))
            .transpose()
    }

    fn shape(&self) -> Result<Shape> {
        let (name, [rows, cols, _]) = (self.dialect.name(), self.dialect.keys());
        let side = |key| {
            let side = self.parsed(key, "a number of rows or columns", |text| {
                Decimal::parse(text)?.whole()?.try_into().ok()
            });
            side?.ok_or_else(|| {
                Fault::Malformed.error(format!("{name}'s header needs both {cols} and {rows}"))
            })
        };
        Ok(Shape { rows: side(rows)?, cols: side(cols)? })
    }

    fn multiplier(&self) -> Result<Option<Decimal<'_>>> {
        let multiplier = self.parsed("multiplier", "a number", Decimal::parse)?;
        Ok(multiplier.filter(|multiplier| multiplier.whole() != Some(1)))
    }

    fn no_data(&self) -> &[u8] {
        let usual: &[u8] = if self.dialect == Dialect::Esri { b"-9999" } else { b"*" };
        self.entries.get(self.dialect.keys()[2]).map_or(usual, |entry| &entry.text)
    }

    /// A `word` that no weight comes near may be NODATA, written otherwise than in the header.
    #[cold]
    fn explain(&self, flaw: Flaw, word: &[u8]) -> Flaw {
        let is_far_out = |number: Decimal<'_>| number.is_negative() || number.scaled(0).is_none();
        if self.dialect == Dialect::Esri
            && (is_missing(word) || Decimal::parse(word).is_some_and(is_far_out))
        {
            return flaw.hint(format!("the header's NODATA_value is {}", quoted(self.no_data())));
        }
        flaw
    }

    /// Where the grid lies, unless the header gives that in part or not in numbers.
    fn affine(&self, shape: Shape) -> Option<Affine> {
        let get = |key: &str| coordinate(&self.entries.get(key)?.text);
        let placing = ["xllcorner", "xllcenter", "cellsize", "dx", "north", "west"];
        if !placing.iter().any(|key| self.entries.contains_key(key)) {
            return Some(Affine::nowhere(shape));
        } else if self.dialect == Dialect::Grass {
            let (west, south) = (get("west")?, get("south")?);
            let width = (get("east")? - west) / shape.cols as f64;
            let height = (get("north")? - south) / shape.rows as f64;
            return Some(Affine::upright(shape, [west, south], [width, height]));
        }
        let [width, height] = [get("dx").or(get("cellsize"))?, get("dy").or(get("cellsize"))?];
        let west = get("xllcorner").or(get("xllcenter").map(|centre| centre - width / 2.0))?;
        let south = get("yllcorner").or(get("yllcenter").map(|centre| centre - height / 2.0))?;
        Some(Affine::upright(shape, [west, south], [width, height]))
    }
}

/// A number, perhaps with a decimal comma, or GRASS's degrees such as `45:30:15N`.
fn coordinate(text: &[u8]) -> Option<f64> {
    let text = String::from_utf8_lossy(text).to_ascii_uppercase().replace(',', ".");
    let sign = if text.ends_with(['S', 'W']) { -1.0 } else { 1.0 };
    let mut parts = text.trim_end_matches(['N', 'S', 'E', 'W']).rsplit(':');
    Some(sign * parts.try_fold(0.0, |finer, part| Some(float(part.as_bytes())? + finer / 60.0))?)
}
