//! Cells that a walk must pass.

use std::{fmt, str::FromStr};

use crate::{
    grid::Cell,
    limits::{Error, Fault},
    numbers::whole,
};

/// A cell that a walk must be on, perhaps at one step. It is written and read as `R,C` or `R,C@N`.
///
/// ```
/// # use exactwalk::{Board, Query, Waypoint};
/// let board = Board::plane();
/// let query = Query::new(&board, (0, 0), 4).to((0, 0)).via(Waypoint::at_step((-1, 0), 3));
/// assert_eq!(query.walk()?.found().unwrap().to_string(), "DUUD");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waypoint {
    cell: Cell,
    step: Option<u64>,
}

impl Waypoint {
    /// The walk is on `cell` after exactly `step` steps. This has no part in the order of the others.
    pub fn at_step(cell: impl Into<Cell>, step: u64) -> Waypoint {
        Waypoint { cell: cell.into(), step: Some(step) }
    }

    /// The cell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The step after which the walk is on it, if one is set.
    pub fn step(self) -> Option<u64> {
        self.step
    }
}

impl From<Cell> for Waypoint {
    fn from(cell: Cell) -> Waypoint {
        Waypoint { cell, step: None }
    }
}

impl From<(i64, i64)> for Waypoint {
    fn from(cell: (i64, i64)) -> Waypoint {
        Cell::from(cell).into()
    }
}

impl fmt::Display for Waypoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(out)?;
        self.step.map_or(Ok(()), |step| write!(out, "@{step}"))
    }
}

impl FromStr for Waypoint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Waypoint, Error> {
        let waypoint = match text.split_once('@') {
            Some((cell, step)) => (cell.parse::<Cell>().ok().zip(whole(step.trim())))
                .map(|(cell, step)| Waypoint::at_step(cell, step)),
            None => text.parse::<Cell>().ok().map(Waypoint::from),
        };
        waypoint.ok_or_else(|| {
            Fault::Malformed.error(
                "a waypoint is ROW,COLUMN, such as 2,5, or with the step that lands on it, 2,5@12",
            )
        })
    }
}
