//! JSON rows: an array of arrays, or for a map an array of strings.
//!
//! No tree of values is built. Each number keeps its own digits, so that it is rounded exactly.

use std::fmt;

use serde::{
    Deserializer as _,
    de::{self, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    glyphs::without_selectors,
    intake::Intake,
    lines::{is_fence, place_in},
    options::Options,
    remarks::{Flaw, no_rows},
    sink::{Shape, Sink},
};
use crate::{
    limits::{Error, Result, cells_in_grid},
    text::quoted,
};

/// Where JSON or a printed array starts in `text`, if it does so after nothing but a code fence,
/// `//` comments, or the likes of `grid = array(`.
pub(super) fn start(text: &[u8]) -> Option<usize> {
    let is_preamble = |line: &&[u8]| {
        line.trim_ascii().is_empty() || is_fence(line) || line.trim_ascii().starts_with(b"//")
    };
    let lines = text.split_inclusive(|byte| b"\r\n".contains(byte));
    let rest = text[lines.take_while(is_preamble).map(<[u8]>::len).sum()..].trim_ascii_start();
    let is_code = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_. =(".contains(byte);
    let rest = match rest.split_at(rest.iter().take_while(is_code).count()) {
        (code, array @ [b'[', ..]) if matches!(code.trim_ascii(), [_, .., b'=' | b'(']) => array,
        _ => rest,
    };
    let (opener, inside) = rest.split_first()?;
    let is_json = match (opener, inside.trim_ascii()) {
        (b'[', [b'[' | b'{' | b'"' | b'\'' | b'0'..=b'9', ..] | b"]") => true,
        (opener, inside) => *opener == b'{' && inside.starts_with(b"\""),
    };
    is_json.then_some(text.len() - rest.len())
}

/// The part of `text` from its [`start`] to any closing fence.
pub(super) fn body(text: &str) -> &str {
    let json = text[start(text.as_bytes()).unwrap_or(0)..].trim_ascii_end();
    json.strip_suffix("```").unwrap_or(json)
}

/// Gives `intake` the cells of the JSON in `text`. The skipping options count its rows and cells.
pub(super) fn read(text: &str, options: Options, intake: &mut Intake<impl Sink>) -> Result<Shape> {
    let json = body(text);
    let mut grid = Grid { text, options, intake, shape: Shape { rows: 0, cols: 0 } };
    let mut rows_to_skip = options.skip_rows.unwrap_or(0);
    grid.for_each_item(json, |grid, row| match rows_to_skip.checked_sub(1) {
        Some(fewer) => {
            rows_to_skip = fewer;
            Ok(())
        }
        None => grid.read_row(row),
    })?;
    if grid.shape.rows == 0 { Err(no_rows()) } else { Ok(grid.shape) }
}

struct Grid<'a, S> {
    /// The whole file. Every other text here is a slice of it.
    text: &'a str,
    options: Options,
    intake: &'a mut Intake<S>,
    shape: Shape,
}

impl<'a, S: Sink> Grid<'a, S> {
    fn read_row(&mut self, row: &'a str) -> Result<()> {
        let skip = self.options.skip_cols.unwrap_or(0);
        let mut fields = 0usize;
        let mut visit = |grid: &mut Self, cell| {
            fields += 1;
            if fields > skip { grid.read_cell(cell) } else { Ok(()) }
        };
        if let Some(mut cells) = bare_items(row) {
            cells.try_for_each(|cell| visit(self, cell))?;
        } else if row.starts_with('[') {
            self.for_each_item(row, visit)?;
        } else {
            let text = self.string(row, "a row, which is an array such as [1, 2]")?;
            for cell in without_selectors(&text).chars() {
                fields += 1;
                if fields > skip {
                    self.intake
                        .sink
                        .character(cell)
                        .map_err(|flaw| self.place(flaw, row, fields))?;
                }
            }
        }
        let cols = fields.saturating_sub(skip);
        if self.shape.rows > 0 && cols != self.shape.cols {
            return Err(self.place(Flaw::ragged(cols, self.shape.cols), row, 0));
        }
        self.shape = Shape { rows: self.shape.rows + 1, cols };
        cells_in_grid(self.shape.rows, cols).map(drop)
    }

    fn read_cell(&mut self, cell: &'a str) -> Result<()> {
        let outcome = match cell.as_bytes() {
            b"true" => self.intake.whole(1),
            b"false" => self.intake.whole(0),
            [b'"' | b'[' | b'{', ..] => {
                let text = self.string(cell, "a cell, which is one value")?;
                self.intake.any(if text == " " { &text } else { text.trim() }.as_bytes())
            }
            number => self.intake.any(number),
        };
        outcome.map_err(|flaw| self.place(flaw, cell, 0))
    }

    fn string(&self, json: &'a str, expected: &str) -> Result<String> {
        serde_json::from_str(json).map_err(|_| {
            self.place(Flaw::malformed(format!("{} is not {expected}", quoted(json))), json, 0)
        })
    }

    /// Shows `visit` the text of each item of the array `json`.
    fn for_each_item(
        &mut self,
        json: &'a str,
        mut visit: impl FnMut(&mut Self, &'a str) -> Result<()>,
    ) -> Result<()> {
        let mut failure = None;
        let mut parser = serde_json::Deserializer::from_str(json);
        let items = Items(|item| visit(self, item).map_err(|error| failure = Some(error)).is_ok());
        let parsed = parser.deserialize_seq(items).and_then(|()| parser.end());
        failure.map_or_else(|| parsed.map_err(|error| self.syntax_error(&error, json)), Err)
    }

    fn syntax_error(&self, error: &serde_json::Error, json: &'a str) -> Error {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let rest = json.get(offset..).unwrap_or(json);
        let flaw = Flaw::malformed(if json.starts_with('{') {
            "the JSON is an object, not an array of rows".to_owned()
        } else {
            format!("this is not valid JSON ({cause} at {})", quoted(rest))
        });
        self.place(flaw.hint("rows look like [[1, 2], [3, 4]]"), rest, 0)
    }

    /// The error `further` characters after the start of `part`.
    #[cold]
    fn place(&self, flaw: Flaw, part: &'a str, further: usize) -> Error {
        place_in(self.text, part, further, flaw)
    }
}

/// The items of a valid `array` that holds no strings and nothing nested, without a second parse.
fn bare_items(array: &str) -> Option<impl Iterator<Item = &str>> {
    let inside = array.strip_prefix('[')?.strip_suffix(']')?.trim_ascii();
    let is_bare = memchr::memchr3(b'"', b'[', b'{', inside.as_bytes()).is_none();
    let mut rest = inside;
    let next = move || {
        let len = rest.bytes().position(|byte| byte == b',').unwrap_or(rest.len());
        let item = Some(&rest[..len]).filter(|_| !rest.is_empty())?;
        rest = rest.get(len + 1..).unwrap_or_default();
        Some(item.trim_ascii())
    };
    is_bare.then(|| std::iter::from_fn(next))
}

/// Visits an array's items, unparsed, for as long as the closure returns true.
struct Items<F>(F);

impl<'a, F: FnMut(&'a str) -> bool> Visitor<'a> for Items<F> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            if !self.0(item.get()) {
                return Err(de::Error::custom("an item was refused"));
            }
        }
        Ok(())
    }
}
