//! Arrays as NumPy and Python print them, such as `[[5 1] [2 8]]` or `array([['S', '#']])`.

use super::{
    glyphs::without_selectors,
    intake::Intake,
    json::body,
    lines::place_in,
    options::Options,
    remarks::{Flaw, no_rows},
    sink::{Shape, Sink},
};
use crate::{
    limits::{Result, cells_in_grid},
    text::quoted,
};

const TOKENS_LOOKED_AT: usize = 1 << 10;

/// Whether the array in `text` starts as only Python would write it, and JSON would not.
pub(super) fn is_printed(text: &str) -> bool {
    let array = body(text);
    let tokens: Vec<_> = tokens(array).take(TOKENS_LOOKED_AT).collect();
    let is_value = |token: &str| !["[", "]", ","].contains(&token);
    let is_python = |token: &&str| {
        token.starts_with(['\'', 'T', 'F', 'N'])
            || token.ends_with('.')
            || ["nan", "inf"].contains(token)
    };
    let lacks_comma = |pair: &[&str]| is_value(pair[0]) && is_value(pair[1]) || pair == ["]", "["];
    let is_bare =
        !tokens.contains(&",") && !tokens.windows(3).any(|three| three == ["]", "]", "["]);
    array.starts_with('[')
        && (array.trim_end().ends_with([')', ';'])
            || tokens.iter().any(is_python)
            || is_bare && tokens.windows(2).any(lacks_comma))
}

/// Brackets, commas, quoted strings and bare words.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let len = match text.chars().next()? {
            '[' | ']' | ',' => 1,
            quote @ ('\'' | '"') => text[1..].find(quote).map_or(text.len(), |end| end + 2),
            _ => {
                text.find(|it: char| "[],".contains(it) || it.is_whitespace()).unwrap_or(text.len())
            }
        };
        let token;
        (token, text) = text.split_at(len);
        Some(token)
    })
}

/// Gives `intake` the cells of the array in `text`. The skipping options count its rows and cells.
pub(super) fn read(text: &str, options: Options, intake: &mut Intake<impl Sink>) -> Result<Shape> {
    let array = body(text);
    let inside = &array[..array.rfind(']').unwrap_or(array.len())];
    let has_commas = tokens(inside).any(|token| token == ",");
    let (skip_rows, skip_cols) = (options.skip_rows.unwrap_or(0), options.skip_cols.unwrap_or(0));
    let mut shape = Shape { rows: 0, cols: 0 };
    let (mut depth, mut rows, mut fields, mut follows_item) = (0, 0, 0usize, false);
    intake.reads_truths = true;
    for token in tokens(array) {
        let place = |flaw| place_in(text, token, 0, flaw);
        let string = unquoted(token);
        let mut is_kept = || {
            fields += 1;
            rows >= skip_rows && fields > skip_cols
        };
        match (token, depth) {
            ("...", _) => {
                let fix = "save the array with numpy.save, or print it with threshold=sys.maxsize";
                return Err(place(Flaw::malformed("NumPy has left cells out here").hint(fix)));
            }
            (",", 1 | 2) if follows_item => {}
            ("]", 1) => {
                return ensure_only_one(text, token).and(if shape.rows == 0 {
                    Err(no_rows())
                } else {
                    Ok(shape)
                });
            }
            ("]", _) => depth -= 1,
            _ if follows_item && has_commas => {
                return Err(place(Flaw::malformed("a comma is missing before this")));
            }
            ("[", 0 | 1) => depth += 1,
            (cell, 2) if cell != "[" && cell != "," => {
                if is_kept() {
                    intake.any(string.unwrap_or(cell).as_bytes()).map_err(place)?;
                }
            }
            (_, 1) if string.is_some() => {
                for cell in without_selectors(string.unwrap_or(token)).chars().filter(|_| is_kept())
                {
                    intake.sink.character(cell).map_err(place)?;
                }
            }
            _ => {
                return Err(place(Flaw::malformed(format!(
                    "{} does not belong here; rows look like [[1 2] [3 4]]",
                    quoted(token)
                ))));
            }
        }
        follows_item = token != "[" && token != ",";
        if depth == 1 && follows_item {
            let cols = std::mem::take(&mut fields).saturating_sub(skip_cols);
            rows += 1;
            if shape.rows > 0 && cols != shape.cols {
                return Err(place(Flaw::ragged(cols, shape.cols)));
            } else if rows > skip_rows {
                shape = Shape { rows: shape.rows + 1, cols };
                cells_in_grid(shape.rows, cols)?;
            }
        }
    }
    Err(place_in(
        text,
        &array[array.len()..],
        0,
        Flaw::malformed("the array ends before its last bracket"),
    ))
}

fn unquoted(token: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| token.strip_prefix(quote)?.strip_suffix(quote))
}

/// Only the likes of `, dtype=uint8)` may follow the `last` bracket.
fn ensure_only_one(text: &str, last: &str) -> Result<()> {
    let rest = &text[last.as_ptr().addr() - text.as_ptr().addr() + 1..];
    match rest.find(['[', ']']) {
        Some(at) => Err(place_in(
            text,
            &rest[at..],
            0,
            Flaw::malformed("more follows the array; give just one"),
        )),
        None => Ok(()),
    }
}
