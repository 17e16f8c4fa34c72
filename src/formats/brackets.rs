//! Rows in brackets, as JSON has them and as NumPy and Python print them: `[[5, 1], [2, 8]]`,
//! `[[5 1] [2 8]]` or `array([['S', '#']])`. A map's rows may also be strings.
//!
//! No tree of values is built. Each number keeps its own digits, so that it is rounded exactly.

use std::borrow::Cow;

use super::{
    glyphs::without_selectors,
    intake::Intake,
    lines::{is_fence, place_in, place_of},
    remarks::{Flaw, no_rows},
    sink::{Shape, Sink},
};
use crate::{
    limits::{Result, cells_in_grid},
    text::quoted,
};

/// Stands for the depth in brackets once the last has closed.
const ENDED: usize = usize::MAX;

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

/// Gives `intake` the cells of the array in `text`. The skipping options count its rows and cells.
pub(super) fn read(text: &str, intake: &mut Intake<impl Sink>) -> Result<Shape> {
    let array = &text[start(text.as_bytes()).unwrap_or(0)..];
    let inside = &array[..array.rfind(']').unwrap_or(array.len())];
    let has_commas = inside.contains(',') && tokens(inside).any(|token| token == ",");
    let [skip_rows, skip_cols] =
        [intake.options.skip_rows, intake.options.skip_cols].map(|it| it.unwrap_or(0));
    let mut shape = Shape { rows: 0, cols: 0 };
    let (mut depth, mut row, mut rows, mut fields, mut follows_item) = (0, array, 0, 0usize, false);
    intake.reads_truths = true;
    for token in tokens(array) {
        let refuse = |message: &str| Err(place_in(text, token, 0, Flaw::malformed(message)));
        let mut is_kept = || {
            fields += 1;
            rows >= skip_rows && fields > skip_cols
        };
        match (token, depth) {
            (",", 1 | 2) if follows_item => {}
            ("]", 1) => depth = ENDED,
            // Only the likes of `, dtype=uint8)` may follow.
            ("[" | "]", ENDED) => return refuse("more follows the array; give just one"),
            (_, ENDED) => {}
            ("]", _) => depth -= 1,
            _ if follows_item && has_commas => return refuse("a comma is missing before this"),
            ("[", 0 | 1) => (depth, row) = (depth + 1, token),
            ("...", _) => {
                return refuse(
                    "NumPy has left cells out here; save the array with numpy.save, or print it \
                     with threshold=sys.maxsize",
                );
            }
            (_, 2) if token != "[" && token != "," => {
                let cell = unquoted(token).unwrap_or(token.into());
                if is_kept() {
                    let cell = if cell == " " { &cell } else { cell.trim_ascii() };
                    intake.any(cell.as_bytes()).map_err(|flaw| place_in(text, token, 0, flaw))?;
                    intake.sink.stood_at(|| place_of(text, token, 0));
                }
            }
            _ => {
                let Some(cells) = unquoted(token).filter(|_| depth == 1) else {
                    let what = ["an array of rows, but an object", "a row", "a cell"][depth];
                    let example = "rows look like [[1, 2], [3, 4]]";
                    return refuse(&format!("{} is not {what}; {example}", quoted(token)));
                };
                row = token;
                for (cell, nth) in without_selectors(&cells).chars().zip(1..).filter(|_| is_kept())
                {
                    intake.sink.character(cell).map_err(|flaw| place_in(text, row, nth, flaw))?;
                }
            }
        }
        follows_item = token != "[" && token != ",";
        if depth == 1 && follows_item {
            let cols = std::mem::take(&mut fields).saturating_sub(skip_cols);
            rows += 1;
            if shape.rows > 0 && cols != shape.cols {
                return Err(place_in(text, row, 0, Flaw::ragged(cols, shape.cols)));
            } else if rows > skip_rows {
                shape = Shape { rows: shape.rows + 1, cols };
                cells_in_grid(shape.rows, cols)?;
            }
        }
    }
    if depth == ENDED {
        return if shape.rows == 0 { Err(no_rows()) } else { Ok(shape) };
    }
    let flaw = Flaw::malformed("the array ends before its last bracket");
    Err(place_in(text, &array[array.len()..], 0, flaw))
}

/// Brackets, commas, quoted strings and bare words.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let mut is_escaped = false;
        let len = match *text.as_bytes().first()? {
            b'[' | b']' | b',' => Some(1),
            quote @ (b'\'' | b'"') => {
                let closes = |byte| {
                    let closes = byte == quote && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    closes
                };
                text[1..].bytes().position(closes).map(|end| end + 2)
            }
            _ => text.find(|it: char| matches!(it, '[' | ']' | ',') || it.is_whitespace()),
        };
        let token;
        (token, text) = text.split_at(len.unwrap_or(text.len()));
        Some(token)
    })
}

/// What a string holds, if `token` is one. Python's escapes are JSON's, as far as maps use them.
#[inline]
fn unquoted(token: &str) -> Option<Cow<'_, str>> {
    let inside = token.strip_prefix(['\'', '"'])?.strip_suffix(&token[..1])?;
    if inside.contains('\\') {
        return serde_json::from_str(&format!("\"{inside}\"")).ok().map(Cow::Owned);
    }
    Some(inside.into())
}
