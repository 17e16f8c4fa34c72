//! ESRI ASCII grids: lines of a key and a value, then the cells, which may wrap anywhere.

use std::io::BufRead;

use super::{
    decimal::{Decimal, is_missing, plain_whole, same_value},
    lines::{Line, Lines, is_fence, words},
    remarks::{Flaw, Notes, counted},
    sink::{Shape, Sink},
};
use crate::{
    limits::{Fault, Result, cells_in_grid},
    text::quoted,
};

/// Keys that place the grid on the earth, which makes no difference here.
const PLACING_KEYS: [&[u8]; 7] =
    [b"xllcorner", b"yllcorner", b"xllcenter", b"yllcenter", b"cellsize", b"dx", b"dy"];
const DEFAULT_NO_DATA: &[u8] = b"-9999";

/// Whether `head` gives `ncols` or `nrows` before any line of cells.
pub(super) fn is_header(head: &[u8]) -> bool {
    let gives_side = |line| match words(line).collect::<Vec<_>>()[..] {
        [key, side] => {
            matches!(&key.to_ascii_lowercase()[..], b"ncols" | b"nrows") && is_cell(side)
        }
        _ => false,
    };
    let lines = head.split(|byte| b"\r\n".contains(byte));
    lines.take_while(|line| !starts_with_cell(line)).any(gives_side)
}

/// Gives `sink` the cells of the grid in `stream`, with 0 where there is no data.
pub(super) fn read(stream: impl BufRead, sink: &mut impl Sink, notes: &mut Notes) -> Result<Shape> {
    let mut lines = Lines::new(stream);
    let mut header = Header::default();
    let mut next = lines.next_filled()?;
    while let Some(line) = next.as_deref().filter(|line| !starts_with_cell(&line.text)) {
        header.read(line, notes)?;
        next = lines.next_filled()?;
    }
    let mut body = header.into_body()?;
    while let Some(line) = next {
        if !is_fence(&line.text) {
            body.read(line, sink)?;
        }
        next = lines.next_filled()?;
    }
    body.finish(notes)
}

fn starts_with_cell(line: &[u8]) -> bool {
    words(line).next().is_some_and(is_cell)
}

fn is_cell(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9' | b'-' | b'+' | b'.', ..]) || is_missing(word)
}

#[derive(Default)]
struct Header {
    rows: Option<usize>,
    cols: Option<usize>,
    no_data: Option<Vec<u8>>,
}

impl Header {
    fn read(&mut self, line: &Line<Vec<u8>>, notes: &mut Notes) -> Result<()> {
        let text = line.text.trim_ascii();
        let (key, value) = text.split_at(words(text).next().map_or(0, <[u8]>::len));
        let value = value.trim_ascii();
        let side = || {
            let side = Decimal::parse(value).and_then(Decimal::whole);
            side.and_then(|side| usize::try_from(side).ok()).ok_or_else(|| {
                Flaw::malformed(format!("{} is not a number of rows or columns", quoted(value)))
                    .at(line.number, 2)
            })
        };
        let is_repeated = match &key.to_ascii_lowercase()[..] {
            b"nrows" => self.rows.replace(side()?).is_some(),
            b"ncols" => self.cols.replace(side()?).is_some(),
            b"nodata_value" | b"nodata" => self.no_data.replace(value.to_vec()).is_some(),
            key if PLACING_KEYS.contains(&key) => false,
            _ => {
                notes.skipped(line.number, "a heading", text);
                false
            }
        };
        if is_repeated {
            return Err(
                Flaw::malformed(format!("{} is given twice", quoted(key))).at(line.number, 1)
            );
        }
        Ok(())
    }

    fn into_body(self) -> Result<Body> {
        let (Some(rows), Some(cols)) = (self.rows, self.cols) else {
            return Err(Fault::Malformed.error("an ESRI grid's header needs both ncols and nrows"));
        };
        let no_data = self.no_data.unwrap_or_else(|| DEFAULT_NO_DATA.to_vec());
        Ok(Body {
            shape: Shape { rows, cols },
            left: cells_in_grid(rows, cols)?,
            whole_no_data: Decimal::parse(&no_data).and_then(Decimal::whole),
            no_data,
            blanks: 0,
        })
    }
}

struct Body {
    shape: Shape,
    left: usize,
    no_data: Vec<u8>,
    whole_no_data: Option<u64>,
    blanks: usize,
}

impl Body {
    fn read(&mut self, line: &Line<Vec<u8>>, sink: &mut impl Sink) -> Result<()> {
        for (word, column) in words(&line.text).zip(1..) {
            self.read_cell(word, sink).map_err(|flaw| flaw.at(line.number, column))?;
        }
        Ok(())
    }

    fn read_cell(&mut self, word: &[u8], sink: &mut impl Sink) -> Result<(), Flaw> {
        let Shape { rows, cols } = self.shape;
        self.left = self.left.checked_sub(1).ok_or_else(|| {
            Flaw::malformed(format!("this cell is past the {rows}x{cols} that the header gives"))
        })?;
        match plain_whole(word) {
            Some(value) if Some(value) != self.whole_no_data => sink.whole(value),
            None if !self.is_no_data(word) => {
                sink.text(word).map_err(|flaw| self.explain(flaw, word))
            }
            _ => {
                self.blanks += 1;
                sink.whole(0)
            }
        }
    }

    /// A `word` that no weight comes near may be NODATA, written otherwise than in the header.
    #[cold]
    fn explain(&self, flaw: Flaw, word: &[u8]) -> Flaw {
        let is_far_out = |number: Decimal<'_>| number.is_negative() || number.scaled(0).is_none();
        if !is_missing(word) && !Decimal::parse(word).is_some_and(is_far_out) {
            return flaw;
        }
        flaw.hint(format!(
            "if it marks a cell with no data, give it as the header's NODATA_value, which is now {}",
            quoted(&self.no_data)
        ))
    }

    /// C libraries print NaN with or without a sign.
    fn is_no_data(&self, word: &[u8]) -> bool {
        let is_nan =
            |text: &[u8]| text.strip_prefix(b"-").unwrap_or(text).eq_ignore_ascii_case(b"nan");
        same_value(word, &self.no_data) || (is_nan(word) && is_nan(&self.no_data))
    }

    fn finish(self, notes: &mut Notes) -> Result<Shape> {
        let Shape { rows, cols } = self.shape;
        if self.left > 0 {
            let found = counted(rows * cols - self.left, "cell");
            return Err(Fault::Malformed.error(format!(
                "the header gives {rows}x{cols}, but the file ends after {found}"
            )));
        }
        if self.blanks > 0 {
            notes.add(format!("read NODATA as 0 in {}", counted(self.blanks, "cell")));
        }
        Ok(self.shape)
    }
}
