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
        let cells = |line: Line<&str>| Vec::from_iter(spacing.cells(line.text).map(|it| it.0));
        let lines = Vec::from_iter(page.filled().map(cells));
        let shape = Shape::new(lines.len(), lines.iter().map(Vec::len).max()?).ok()?;
        let Shape { rows, cols } = shape;
        let sign = |index: usize| *lines[index / cols].get(index % cols).unwrap_or(&' ');
        let is_rim = |at: &usize| {
            [0, rows - 1].contains(&(at / cols)) || [0, cols - 1].contains(&(at % cols))
        };
        let mut stack = Vec::from_iter((0..rows * cols).filter(is_rim));
        let mut is_outside = vec![false; rows * cols];
        while let Some(at) = stack.pop() {
            if at < rows * cols && !is_outside[at] && sign(at) == ' ' {
                is_outside[at] = true;
                // A step past a side comes in at the other, which is on the rim anyway.
                stack.extend([at + 1, at + cols, at.wrapping_sub(1), at.wrapping_sub(cols)]);
            } else if at < rows * cols && !is_outside[at] && !tiles.is_wall(sign(at)) {
                return None;
            }
        }
        let has_floor = (0..rows * cols).any(|at| !is_outside[at] && !tiles.is_wall(sign(at)));
        has_floor.then_some(Enclosure { shape, is_outside })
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
