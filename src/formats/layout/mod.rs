//! The one stage that guesses how a text is laid out. The readers follow its result, and guess nothing.
//!
//! It finds the kind of a map's text, then the headings, the separator and the labels. Where the
//! signs allow two readings, it refuses with one of the [`cases`].

mod art;
mod cases;
mod labels;
mod outline;
mod points;
mod separators;
mod size_line;
mod spacing;
mod table;

pub(super) use self::{
    art::ArtLayout,
    cases::TwoWays,
    outline::{Empties, is_total},
    separators::declared_separator,
    spacing::Columns,
    table::{Sample, TableLayout},
};
use super::{
    decimal::{Decimal, float, truth},
    drawing::is_border,
    legend::Sign,
    lines::{Line, lines_of},
    moving_ai::MovingAiMap,
    options::{Options, Separator},
    page::Page,
    remarks::Notes,
    tiles::{Tile, Tiles, usual_tile},
};
use crate::limits::Result;

/// The start of a line says enough.
const FIELDS_LOOKED_AT: usize = 100;
const LINES_LOOKED_AT: usize = 8;

pub(super) enum MapLayout<'a> {
    MovingAi(MovingAiMap<'a>),
    /// Rooms with thin walls between them.
    Drawing(Page<'a>),
    Table(Empties),
    Art(ArtLayout<'a>),
}

impl<'a> MapLayout<'a> {
    pub(super) fn of(
        text: &'a str,
        options: Options,
        tiles: &mut Tiles,
        notes: &mut Notes,
    ) -> Result<MapLayout<'a>> {
        let page = Page::new(text).below(options.skip_rows.unwrap_or(0) as u64);
        if let Some(map) = MovingAiMap::find(page) {
            options.ensure_no_skips("a Moving AI map")?;
            return Ok(MapLayout::MovingAi(map));
        }
        // Where posts or bars are named as walls, they are tiles.
        let is_drawn = |line: &str| is_border(line) && !line.contains(|sign| tiles.is_wall(sign));
        let top = || page.filled().take(LINES_LOOKED_AT).map(|line| line.text.trim_end());
        let is_drawing = options.separator.is_none() && top().any(is_drawn);
        let (lower, declared) = (page.lower_lines(), declared_separator(text.as_bytes()));
        let empties = empties(page, declared, options, tiles);
        if !is_drawing
            && (declared.is_some()
                || empties != Empties::Missing
                || is_table(&lower, options, tiles) && !top().any(|line| is_art(line, tiles)))
        {
            // The first field of a row may be a label.
            tiles.learn(lower.iter().flat_map(|line| fields(line.text).skip(1)));
            tiles.takes_empties = empties != Empties::Missing;
            return Ok(MapLayout::Table(empties));
        }
        for line in lines_of(text).filter(|line| !page.shows(line) && !line.is_blank()) {
            let what = if options.skips_line(line.number) { "asked" } else { "a code fence" };
            notes.skipped(line.number, what, line.text);
        }
        match is_drawing {
            true => Ok(MapLayout::Drawing(page)),
            false => ArtLayout::of(page, lower, options, tiles, notes).map(MapLayout::Art),
        }
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', ' ', '"']).filter(|field| !field.is_empty()).take(FIELDS_LOOKED_AT)
}

/// Whether `lines` are separated values, rather than characters side by side or spaced.
fn is_table(lines: &[Line<&str>], options: Options, tiles: &Tiles) -> bool {
    let rows = || lines.iter().map(|line| line.text.trim_ascii());
    let spaced = || rows().filter(|row| row.contains(' ')).flat_map(fields);
    let is_long = |field: &str| field.chars().nth(1).is_some();
    let is_named = |field: &str| {
        field.chars().all(|it| it.is_ascii_alphabetic()) && tiles.is_listed(Sign::Word(field))
    };
    match options.separator {
        Some(Separator::None) => false,
        Some(Separator::Char(_)) => true,
        Some(Separator::Spaces) if rows().flat_map(fields).any(is_long) => true,
        _ if tiles.reads_clues && spaced().next().is_some() => true,
        _ if spaced().any(|field| is_long(field) && is_named(field)) => true,
        _ => 2 * rows().filter(|row| is_table_row(row, tiles)).count() > lines.len(),
    }
}

/// Whether `line` can only be a row of art, so that any numbers below it are no table.
fn is_art(line: &str, tiles: &Tiles) -> bool {
    let is_tile = |sign| {
        !matches!(sign, ' ' | ',' | '0'..='9')
            && (usual_tile(sign).is_some() || tiles.is_listed(Sign::Character(sign)))
    };
    line.len() > 1 && line.contains('.') && !tiles.reads_clues && line.chars().all(is_tile)
}

fn is_table_row(row: &str, tiles: &Tiles) -> bool {
    let is_number = |field: &str| {
        Decimal::parse(field.as_bytes()).is_some() || truth(field.as_bytes()).is_some()
    };
    let is_tile = |field: &str| is_number(field) || field.len() == 1 || tiles.lacks_data(field);
    row.contains([',', ';', '\t'])
        || row.contains("\" \"")
        || row.contains(' ') && fields(row).any(is_number) && fields(row).skip(1).all(is_tile)
        || is_number(row)
            && (row.trim_matches('.').contains('.') || row.starts_with(char::is_alphabetic))
}

/// A spreadsheet's empty cells are floor if nothing else draws it. So are a puzzle's.
fn empties(page: Page<'_>, declared: Option<char>, options: Options, tiles: &Tiles) -> Empties {
    let marks = &match options.separator.or(declared.map(Separator::Char)) {
        None => [',', ';', '\t'],
        Some(Separator::Char(mark)) => [mark; 3],
        Some(_) => return Empties::Missing,
    };
    let is_word = |cell: &str| {
        cell.contains(char::is_alphabetic)
            && cell.matches(char::is_alphanumeric).count() > 1
            && !tiles.is_listed(Sign::Word(cell))
    };
    let is_floor = |cell: &str| match float(cell.as_bytes()) {
        Some(number) => {
            tiles.walls_all_else()
                || matches!(tiles.meaning(Sign::Number(number)), None | Some(Tile::Open))
        }
        None => !tiles.walls_all_else() && (cell == "." || is_word(cell)),
    };
    let lines =
        page.lines().map(|line| line.text.trim_end_matches(' ')).filter(|row| !row.is_empty());
    let headings = lines
        .clone()
        .take(LINES_LOOKED_AT)
        .take_while(|row| !row.contains(marks) || row.split(marks).any(is_word));
    let rows = lines.skip(headings.count());
    let all_end_empty = rows.clone().map(|row| row.ends_with(marks)).min() == Some(true);
    // One gap in a table of ones is more likely a lost cell.
    let mut least = if tiles.named().is_some() || tiles.reads_clues { 1 } else { 2 };
    let (mut empty, mut open, mut greatest, mut cols) = (0, 0, 0, 0);
    let (mut has_blank_sign, mut has_gap) = (false, false);
    for row in rows.clone() {
        if !row.contains(marks) {
            return Empties::Missing;
        }
        let cells = row[..row.len() - usize::from(all_end_empty)].split(marks);
        let cells = cells.skip(options.skip_cols.unwrap_or(0));
        cols = 0;
        for cell in cells.map(|cell| cell.trim_matches([' ', '"'])) {
            match cell {
                "" => empty += 1,
                _ if !tiles.reads_clues && is_floor(cell) => return Empties::Missing,
                "1" => {}
                _ => least = 1,
            }
            let is_blank = !cell.is_empty() && cell.trim_matches(['0', '.', '_', '-']).is_empty();
            has_blank_sign |= is_blank && tiles.reads_clues;
            has_gap |= cell.is_empty() && !row.trim_matches(marks).is_empty();
            open += usize::from(!cell.parse().is_ok_and(|sign| tiles.is_wall(sign)) || cell == "1");
            (greatest, cols) = (greatest.max(cell.parse().unwrap_or(0)), cols + 1);
        }
    }
    // A puzzle's last column is cells if its greatest clue needs them, or if they make it square.
    let needs_last = || greatest > open || greatest < open && rows.count() == cols + 1;
    match all_end_empty && options.separator.is_none() && declared.is_none() {
        false if empty < least && !all_end_empty => Empties::Missing,
        _ if has_blank_sign && !has_gap && options.separator.is_none() => Empties::Missing,
        true if empty == 0 && least > 1 => Empties::Missing,
        true if !(tiles.reads_clues && needs_last()) => Empties::CellsOrEnds,
        _ => Empties::Cells,
    }
}
