//! Maps drawn with a character for each cell.

use super::{
    layout::{ArtLayout, Columns},
    lines::Line,
    remarks::{Flaw, Notes},
    sink::{Shape, Sink},
    tiles::{Tile, Tiles},
};
use crate::limits::{Result, cells_in_grid};

/// Gives `tiles` the cells of the art.
pub(super) fn read(art: &ArtLayout<'_>, tiles: &mut Tiles, notes: &mut Notes) -> Result<Shape> {
    let shape = match Enclosure::find(art, tiles) {
        Some(enclosure) => enclosure.read(art, tiles, notes)?,
        None => read_rectangle(art, tiles, notes)?,
    };
    art.sizes.check(shape)?;
    Ok(shape)
}

fn read_rectangle(art: &ArtLayout<'_>, tiles: &mut Tiles, notes: &mut Notes) -> Result<Shape> {
    let mut shape = Shape { rows: 0, cols: usual_len(art) };
    for line in art.page.lines() {
        if art.spacing.is_row(&line, notes)? {
            shape.rows += 1;
            cells_in_grid(shape.rows, shape.cols)?;
            read_row(art, &line, shape.cols, tiles)?;
        }
    }
    Ok(shape)
}

/// The length of most of the first rows, so that an error points at the odd one.
fn usual_len(ArtLayout { page, spacing, .. }: &ArtLayout<'_>) -> usize {
    if let Columns::Alternate(_) = spacing.columns {
        let inked = |row: Line<&str>| spacing.cells(row.text.trim_ascii_end()).count();
        return page.filled().map(inked).max().unwrap_or(0);
    }
    let lens: Vec<_> = page.filled().take(3).map(|row| spacing.cells(row.text).count()).collect();
    match lens[..] {
        [_, second, third] if second == third => second,
        _ => lens.first().copied().unwrap_or(0),
    }
}

fn read_row(art: &ArtLayout<'_>, line: &Line<&str>, cols: usize, tiles: &mut Tiles) -> Result<()> {
    let is_whole =
        art.spacing.columns == Columns::All && art.spacing.width == cols && line.text.len() == cols;
    if is_whole && tiles.takes_row(line.text) {
        return Ok(());
    }
    let place = |flaw: Flaw, column| match line.number == *art.spacing.drawn.start() {
        true => flaw.or_heading(line.number).at(line.number, column),
        false => flaw.at(line.number, column),
    };
    let mut cells = art.spacing.cells(line.text);
    let mut found = 0;
    for (cell, column) in cells.by_ref().take(cols) {
        tiles.character(cell).map_err(|flaw| place(flaw, column))?;
        found += 1;
    }
    if let Some((_, column)) = cells.find(|&(cell, _)| cell != ' ') {
        let found = art.spacing.cells(line.text.trim_ascii_end()).count();
        return Err(place(Flaw::ragged(found, cols), column));
    }
    if found == cols {
        return Ok(());
    }
    let mut flaw = Flaw::ragged(found, cols);
    if art.spacing.is_floor {
        flaw = flaw.hint("if an editor stripped spaces from its end, draw that floor with \".\"");
    }
    Err(place(flaw, line.text.chars().count() + 1))
}

/// Ragged art whose walls enclose all its floor, as a Sokoban level's do. Where its rows end then
/// makes no difference.
struct Enclosure {
    shape: Shape,
    is_outside: Vec<bool>,
}

impl Enclosure {
    fn find(ArtLayout { page, spacing, .. }: &ArtLayout<'_>, tiles: &Tiles) -> Option<Enclosure> {
        let mut widths = page.filled().map(|line| line.text.chars().count().min(spacing.width));
        if spacing.columns != Columns::All || widths.all(|width| width == spacing.width) {
            return None;
        }
        let lines: Vec<_> = page
            .filled()
            .map(|line| spacing.cells(line.text).map(|(cell, _)| cell).collect::<Vec<_>>())
            .collect();
        let (rows, cols) = (lines.len(), lines.iter().map(Vec::len).max()?);
        let mut is_outside = vec![false; cells_in_grid(rows, cols).ok()?];
        let rim = (0..rows)
            .flat_map(|row| [(row, 0), (row, cols - 1)])
            .chain((0..cols).flat_map(|col| [(0, col), (rows - 1, col)]));
        let mut stack: Vec<_> = rim.collect();
        while let Some((row, col)) = stack.pop() {
            if row >= rows || col >= cols || is_outside[row * cols + col] {
                continue;
            }
            match lines[row].get(col) {
                None | Some(' ') => is_outside[row * cols + col] = true,
                Some(&cell) if tiles.is_wall(cell) => continue,
                Some(_) => return None,
            }
            stack.extend([
                (row + 1, col),
                (row, col + 1),
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
            ]);
        }
        let is_floor = |row: usize, col: usize| {
            !is_outside[row * cols + col] && !tiles.is_wall(lines[row][col])
        };
        let has_floor = (0..rows).any(|row| (0..lines[row].len()).any(|col| is_floor(row, col)));
        has_floor.then_some(Enclosure { shape: Shape { rows, cols }, is_outside })
    }

    fn read(&self, art: &ArtLayout<'_>, tiles: &mut Tiles, notes: &mut Notes) -> Result<Shape> {
        for (line, outside) in art.page.filled().zip(self.is_outside.chunks(self.shape.cols)) {
            let mut cells = art.spacing.cells(line.text);
            for &is_outside in outside {
                match cells.next().filter(|_| !is_outside) {
                    Some((cell, column)) => {
                        tiles.character(cell).map_err(|flaw| flaw.at(line.number, column))?
                    }
                    None => tiles.push(Tile::Wall),
                }
            }
        }
        notes.add("the rows differ in length, so read all that lies outside the walls as wall");
        Ok(self.shape)
    }
}
