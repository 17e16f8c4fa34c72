//! Tells apart the plain texts that a map comes in: a Moving AI map, a table, or art.

use super::{
    art,
    decimal::Decimal,
    lines::{Line, lines_of},
    moving_ai::MovingAiMap,
    options::{Options, Separator},
    page::Page,
    remarks::Notes,
    sink::Shape,
    table,
    tiles::Tiles,
};
use crate::limits::Result;

/// The start of a line says enough.
const FIELDS_LOOKED_AT: usize = 100;

pub(super) fn read<'a>(
    text: &'a str,
    options: Options,
    tiles: &mut Tiles<'a>,
    notes: &mut Notes,
) -> Result<Shape> {
    let page = Page::new(text).below(options.skip_rows.unwrap_or(0) as u64);
    if let Some(map) = MovingAiMap::find(page) {
        options.ensure_no_skips("a Moving AI map")?;
        return map.read(tiles, notes);
    }
    let lower = page.lower_lines();
    if is_table(&lower, options, tiles) {
        // The first field of a row may be a label.
        tiles.learn(lower.iter().flat_map(|line| fields(line.text).skip(1)));
        return table::read(text.as_bytes(), options, tiles, notes);
    }
    for line in lines_of(text).filter(|line| !page.shows(line) && !line.is_blank()) {
        let what = if options.skips_line(line.number) { "asked" } else { "a code fence" };
        notes.skipped(line.number, what, line.text);
    }
    art::read(page, &lower, options, tiles, notes)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', ' ', '"']).filter(|field| !field.is_empty()).take(FIELDS_LOOKED_AT)
}

/// Whether `lines` are separated values, rather than characters side by side or spaced.
fn is_table(lines: &[Line<&str>], options: Options, tiles: &Tiles<'_>) -> bool {
    let rows = || lines.iter().map(|line| line.text.trim_ascii());
    let is_long = |field: &str| field.chars().nth(1).is_some();
    let is_named_wall = |field: &str| {
        let is_word = is_long(field) && field.chars().all(|letter| letter.is_ascii_alphabetic());
        is_word && tiles.walls.as_ref().is_some_and(|walls| walls.has_value(field))
    };
    match options.separator {
        Some(Separator::None) => false,
        Some(Separator::Char(_)) => true,
        Some(Separator::Spaces) if rows().flat_map(fields).any(is_long) => true,
        _ if rows().filter(|row| row.contains(' ')).flat_map(fields).any(is_named_wall) => true,
        _ => 2 * rows().filter(|row| is_table_row(row)).count() > lines.len(),
    }
}

fn is_table_row(row: &str) -> bool {
    let is_number = |field: &str| Decimal::parse(field.as_bytes()).is_some();
    if row.contains([',', ';', '\t']) || row.contains("\" \"") {
        true
    } else if row.contains(' ') {
        let is_tile = |field: &str| is_number(field) || field.len() == 1;
        fields(row).any(is_number) && fields(row).skip(1).all(is_tile)
    } else {
        row.trim_matches('.').contains('.') && is_number(row)
    }
}
