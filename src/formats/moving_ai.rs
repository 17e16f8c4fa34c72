//! The `.map` files of the Moving AI benchmarks: a type, a height, a width, `map`, then the rows.

use super::{
    lines::Line,
    page::Page,
    remarks::{Flaw, Notes},
    sink::{Shape, Sink},
    tiles::Tiles,
};
use crate::{
    limits::{Fault, Result},
    text::counted,
};

const KEYS: [&str; 3] = ["type", "height", "width"];
/// The header has four lines, and a title may stand above it.
const MOST_HEADER_LINES: usize = 8;

pub(super) struct MovingAiMap<'a> {
    /// The lines above the word `map`.
    header: Vec<Line<&'a str>>,
    rows: Page<'a>,
}

impl<'a> MovingAiMap<'a> {
    /// The map on `page`, if that starts with the header of one.
    pub(super) fn find(page: Page<'a>) -> Option<MovingAiMap<'a>> {
        let is_last = |line: &Line<&str>| line.text.trim().eq_ignore_ascii_case("map");
        let last = page.filled().take(MOST_HEADER_LINES).find(is_last)?.number;
        let header: Vec<_> = page.filled().take_while(|line| line.number < last).collect();
        header.iter().any(has_key).then(|| MovingAiMap { header, rows: page.below(last) })
    }

    pub(super) fn read(&self, tiles: &mut Tiles, notes: &mut Notes) -> Result<Shape> {
        let Shape { rows, cols } = Shape::new(self.side("height")?, self.side("width")?)?;
        let found = self.rows.filled().count();
        if found != rows {
            let found = counted(found, "row");
            return Err(Fault::Malformed
                .error(format!("the header gives a height of {rows}, but the map has {found}")));
        }
        for title in self.header.iter().filter(|line| !has_key(line)) {
            notes.skipped(title.number, "a heading", title.text);
        }
        tiles.is_moving_ai = true;
        self.rows.filled().try_for_each(|line| read_row(line, cols, tiles))?;
        Ok(Shape { rows, cols })
    }

    fn side(&self, key: &str) -> Result<usize> {
        self.header.iter().find_map(|line| value(line, key)?.parse().ok()).ok_or_else(|| {
            Fault::Malformed
                .error(format!("a Moving AI map's header needs a line such as \"{key} 32\""))
        })
    }
}

fn read_row(line: Line<&str>, cols: usize, tiles: &mut Tiles) -> Result<()> {
    let row = line.text.trim_end();
    let found = row.chars().count();
    if found != cols {
        return Err(Flaw::ragged(found, cols).at(line.number, found.min(cols) + 1));
    }
    let mut cells = row.chars().zip(1..);
    cells.try_for_each(|(cell, at)| tiles.character(cell).map_err(|flaw| flaw.at(line.number, at)))
}

fn has_key(line: &Line<&str>) -> bool {
    KEYS.iter().any(|key| value(line, key).is_some())
}

fn value<'a>(line: &Line<&'a str>, key: &str) -> Option<&'a str> {
    let (found, value) = line.text.trim().split_once([' ', '\t'])?;
    found.eq_ignore_ascii_case(key).then(|| value.trim())
}
