//! Starts and goals by name.

use std::{fmt, str::FromStr};

use super::{board::Board, cell::Cell, rect::Rect};
use crate::limits::{Error, Fault};

/// Cells to start or end on. It is written and read as `ROW,COLUMN`, or as a word such as `left`.
///
/// A word stands for the open cells of a part of the board, so the plane has none.
///
/// ```
/// # use exactwalk::{Area, Board, Query};
/// let board = Board::open(3, 4)?;
/// let crossings = Query::on(&board).starts([Area::Left]).goals([Area::Right]).steps(3);
/// assert_eq!(crossings.count()?, 3.into());
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Area {
    /// One cell.
    Cell(Cell),
    /// The first row.
    Top,
    /// The last row.
    Bottom,
    /// The first column.
    Left,
    /// The last column.
    Right,
    /// All four of those.
    Edge,
    /// The whole board. As a goal, it means that there is none.
    Any,
}

impl Area {
    const WORDS: [Area; 6] =
        [Area::Top, Area::Bottom, Area::Left, Area::Right, Area::Edge, Area::Any];

    /// Rectangles that together are this area of `board`.
    pub(crate) fn rects(self, board: &Board) -> Vec<Rect> {
        let whole @ Rect { last, .. } = Rect::whole(board);
        let first = if board.size().is_some() { board.north_west() } else { whole.first };
        let (top_right, bottom_left) =
            (Cell::new(first.row(), last.col()), Cell::new(last.row(), first.col()));
        match self {
            Area::Cell(cell) => vec![Rect::of(cell)],
            Area::Top => vec![Rect { first, last: top_right }],
            Area::Bottom => vec![Rect { first: bottom_left, last }],
            Area::Left => vec![Rect { first, last: bottom_left }],
            Area::Right => vec![Rect { first: top_right, last }],
            Area::Edge => Area::WORDS[..4].iter().flat_map(|side| side.rects(board)).collect(),
            Area::Any => vec![whole],
        }
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Area {
        Area::Cell(cell)
    }
}

impl From<(i64, i64)> for Area {
    fn from(cell: (i64, i64)) -> Area {
        Area::Cell(cell.into())
    }
}

impl fmt::Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Area::Cell(cell) => return cell.fmt(out),
            Area::Top => "top",
            Area::Bottom => "bottom",
            Area::Left => "left",
            Area::Right => "right",
            Area::Edge => "edge",
            Area::Any => "any",
        })
    }
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Area, Error> {
        let is_named = |area: &Area| area.to_string().eq_ignore_ascii_case(text.trim());
        match Area::WORDS.into_iter().find(is_named) {
            Some(word) => Ok(word),
            None => text.parse().map(Area::Cell).map_err(|error| {
                Fault::Malformed
                    .error(format!("{error}; the words are top, bottom, left, right, edge and any"))
            }),
        }
    }
}
