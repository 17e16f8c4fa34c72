//! A path along cell edges that cuts a grid in two.

use std::{fmt, iter, str::FromStr};

use super::{direction::Direction, region::Region};
use crate::{
    grid::{Move, Weights},
    limits::{Error, Fault, MAX_CELLS, Place, Result},
};

/// A path along cell edges that crosses each row of a grid once, or from west to east each column.
///
/// A staircase is written as its moves, such as `SEES`. Any other border starts with the row and
/// column of its first corner, as in `0,3 SSESWS`. Parsing takes either case, passes over white
/// space, and tells the direction from the text.
///
/// ```
/// # use exactwalk::splits::Border;
/// let border: Border = "sees".parse()?;
/// assert_eq!((border.rows(), border.cols()), (2, 2));
/// assert!(border.is_first_side(0, 0) && !border.is_first_side(1, 1));
/// assert_eq!(border.to_string(), "SEES");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Border {
    pub(super) direction: Direction,
    /// The cells in a line.
    pub(super) width: usize,
    /// How many cells of each line lie to its west or north, in the order that it crosses them. A
    /// staircase's never fall.
    pub(super) crossings: Vec<u32>,
}

impl Border {
    /// How it runs.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The rows of its grid. One that was parsed from west to east knows only those north of it.
    pub fn rows(&self) -> usize {
        self.direction.axis().orient([self.crossings.len(), self.width])[0]
    }

    /// The columns of its grid. One that was parsed from north to south knows only those west of it.
    pub fn cols(&self) -> usize {
        self.direction.axis().orient([self.crossings.len(), self.width])[1]
    }

    /// Whether this is a cell of the grid on the direction's first side. Takes constant time.
    pub fn is_first_side(&self, row: usize, col: usize) -> bool {
        let is_before = |line: usize, position| position < self.crossings[line] as usize;
        (row < self.rows() && col < self.cols())
            && match self.direction {
                Direction::NwSe => !is_before(row, col),
                Direction::SwNe => is_before(self.rows() - 1 - row, col),
                Direction::NorthSouth => is_before(row, col),
                Direction::WestEast => is_before(col, row),
            }
    }

    /// [`is_first_side`](Self::is_first_side), by its name in the default direction.
    pub fn is_north_east(&self, row: usize, col: usize) -> bool {
        self.is_first_side(row, col)
    }

    /// The row and column of the corner where it starts.
    pub fn start(&self) -> [usize; 2] {
        match self.direction {
            Direction::NwSe => [0, 0],
            Direction::SwNe => [self.rows(), 0],
            _ => self.direction.axis().orient([0, *self.crossings.first().unwrap_or(&0) as usize]),
        }
    }

    /// Its steps from there: [`Move::Down`] for `S`, [`Move::Right`] for `E`, and so on.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let [across, along] = self.direction.moves();
        let mut at = self.direction.axis().orient(self.start())[1] as u32;
        let to_last_line = self.crossings.iter().flat_map(move |&crossing| {
            let from = std::mem::replace(&mut at, crossing);
            let step = if crossing < from { along.opposite() } else { along };
            iter::repeat_n(step, crossing.abs_diff(from) as usize).chain([across])
        });
        let last = self.crossings.last().map_or(0, |&crossing| crossing as usize);
        let to_corner = if self.direction.is_staircase() { self.width - last } else { 0 };
        to_last_line.chain(iter::repeat_n(along, to_corner))
    }

    /// How far apart its furthest crossings are.
    pub fn band(&self) -> usize {
        let crossings = self.crossings.iter();
        (crossings.clone().max().unwrap_or(&0) - crossings.min().unwrap_or(&0)) as usize
    }

    /// The first side, and the other.
    pub(super) fn sides(&self) -> [Region; 2] {
        let (grid, mut crossings) =
            (Region::whole(self.rows(), self.cols()), self.crossings.clone());
        if self.direction == Direction::SwNe {
            crossings.reverse();
        }
        let [before, after] = grid.divided(self.direction.axis(), 0, &crossings);
        if self.direction == Direction::NwSe { [after, before] } else { [before, after] }
    }

    /// The same border on the grid of `weights`, if it fits that.
    pub(super) fn fitted(&self, weights: &Weights) -> Result<Border> {
        let (rows, cols) = (weights.rows(), weights.cols());
        let [lines, width] = self.direction.axis().orient([rows, cols]);
        let [across, along] = self.direction.moves().map(letter);
        let (own_lines, own_width) = (self.crossings.len(), self.width);
        let needs = match self.direction.is_staircase() {
            true if (own_lines, own_width) != (lines, width) => format!(
                "{lines} {across} and {width} {along}, not {own_lines} {across} and {own_width} {along}"
            ),
            false if own_lines != lines => format!("{lines} {across}, not {own_lines}"),
            false if own_width > width => format!("crossings up to {width}, not {own_width}"),
            _ => return Ok(Border { width, ..self.clone() }),
        };
        Err(Fault::Malformed.error(format!("a border of this {rows}x{cols} grid needs {needs}")))
    }
}

fn letter(step: Move) -> char {
    ['S', 'W', 'E', 'N'][step.index()]
}

impl fmt::Display for Border {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.direction.is_staircase() {
            write!(out, "{},{} ", self.start()[0], self.start()[1])?;
        }
        out.write_str(&String::from_iter(self.moves().map(letter)))
    }
}

impl FromStr for Border {
    type Err = Error;

    fn from_str(text: &str) -> Result<Border> {
        let direction = direction_of(text);
        let start =
            text.split(char::is_alphabetic).next().filter(|it| it.contains(',')).unwrap_or("");
        let mut at = start.split(',').filter_map(|it| it.trim().parse().ok()).fold(0, usize::max);
        let mut border = Border { direction, width: at, crossings: Vec::new() };
        for (before, letter) in text.char_indices().skip_while(|&(before, _)| before < start.len())
        {
            let place = || Place::after(&text.as_bytes()[..before]);
            border.push(letter, &mut at).map_err(|error| error.at(place()))?;
        }
        let bare = |text: &str| text.to_uppercase().replace(char::is_whitespace, "");
        if !direction.is_staircase() && bare(text) != bare(&border.to_string()) {
            let rule =
                "starts on the north or west edge, and steps sideways only between crossings";
            return Err(Fault::Malformed.error(format!("a border such as 0,3 SSESWS {rule}")));
        }
        Ok(border)
    }
}

fn direction_of(text: &str) -> Direction {
    let first_of = |letters: &str| text.matches(|it| letters.contains(it)).next();
    match (text.contains(','), first_of("SEse"), first_of("SNsn")) {
        (true, Some("E" | "e"), _) => Direction::WestEast,
        (true, ..) => Direction::NorthSouth,
        (false, _, Some("N" | "n")) => Direction::SwNe,
        (false, ..) => Direction::NwSe,
    }
}

impl Border {
    /// Takes a step from the position `at`.
    fn push(&mut self, step: char, at: &mut usize) -> Result<()> {
        let [across, along] = self.direction.moves();
        let [back, across, along] = [along.opposite(), across, along].map(letter);
        match step.to_ascii_uppercase() {
            step if step == across => self.crossings.push(*at as u32),
            step if step == along => *at = at.saturating_add(1),
            step if step == back && !self.direction.is_staircase() => *at = at.saturating_sub(1),
            step if step.is_whitespace() => {}
            _ => {
                let or_back =
                    if self.direction.is_staircase() { "" } else { &format!(" or {back}") };
                let message =
                    format!("{step:?} is not a step of a border; use {across} and {along}");
                return Err(Fault::Malformed.error(message + or_back));
            }
        }
        self.width = self.width.max(*at);
        if self.rows().max(self.cols()) > MAX_CELLS {
            return Err(Fault::OutOfRange.error("the border is past the limit of 2^28 cells"));
        }
        Ok(())
    }
}
