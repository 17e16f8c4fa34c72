//! The sets of moves that walks are made of.

use std::sync::Arc;

use super::{cell::Cell, jump::Jump, moves::Move};
use crate::limits::{Fault, Result};

/// Where one step can lead. A move lands on an open cell, and jumps whatever lies between.
///
/// It is written and read as a name, such as `king` or `hex-odd-r`, or as a list such as `D,R,[DR]`.
///
/// ```
/// # use exactwalk::{Board, Moves, Query};
/// let board = Board::plane();
/// let returns = |moves| Query::new(&board, (0, 0), 3).to((0, 0)).moves(moves).count();
/// assert_eq!(returns(Moves::KING)?, 24.into());
/// assert_eq!(returns("D,L,[UR]".parse()?)?, 6.into());
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Kind {
    #[default]
    Four,
    King,
    Octile,
    Knight,
    Hex(HexLayout),
    List(Arc<[Jump]>),
}

/// How hexagons are numbered by rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HexLayout {
    /// Each row lies half a cell to the right of the one above.
    Axial,
    /// The rows of this parity are shifted half a cell right.
    ShiftedRows(i64),
    /// The columns of this parity are shifted half a cell down.
    ShiftedCols(i64),
}

/// A move's place in its set. On offset hexes one direction makes different jumps from different cells.
pub(crate) type Direction = u8;

const fn jumps<const N: usize>(changes: [(i8, i8); N]) -> [Jump; N] {
    let (mut jumps, mut place) = ([Jump::of(0, 0); N], 0);
    while place < N {
        jumps[place] = Jump::of(changes[place].0, changes[place].1);
        place += 1;
    }
    jumps
}

/// The first four are in the order of [`Move::ALL`].
static KING: [Jump; 8] =
    jumps([(1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]);
static KNIGHT: [Jump; 8] =
    jumps([(2, -1), (2, 1), (1, -2), (1, 2), (-1, -2), (-1, 2), (-2, -1), (-2, 1)]);
static AXIAL: [Jump; 6] = jumps([(0, -1), (0, 1), (1, -1), (1, 0), (-1, 0), (-1, 1)]);
/// From a line that is not shifted, and from one that is, in the same directions.
static SHIFTED_ROWS: [[Jump; 6]; 2] = [
    jumps([(0, -1), (0, 1), (1, -1), (1, 0), (-1, -1), (-1, 0)]),
    jumps([(0, -1), (0, 1), (1, 0), (1, 1), (-1, 0), (-1, 1)]),
];
static SHIFTED_COLS: [[Jump; 6]; 2] = [
    jumps([(-1, 0), (1, 0), (-1, 1), (0, 1), (-1, -1), (0, -1)]),
    jumps([(-1, 0), (1, 0), (0, 1), (1, 1), (0, -1), (1, -1)]),
];

impl Moves {
    /// To a cell that shares a side. This is the default.
    pub const FOUR: Moves = Moves(Kind::Four);
    /// To any of the eight cells around.
    pub const KING: Moves = Moves(Kind::King);
    /// As [`Moves::KING`], but a diagonal needs both cells beside it open.
    pub const OCTILE: Moves = Moves(Kind::Octile);
    /// To a chess knight's eight cells.
    pub const KNIGHT: Moves = Moves(Kind::Knight);
    /// To a hexagon's neighbours in axial coordinates: the four moves, `[DL]` and `[UR]`.
    pub const HEX: Moves = Moves(Kind::Hex(HexLayout::Axial));
    /// To a hexagon's neighbours, where odd rows are shifted half a cell right.
    pub const HEX_ODD_R: Moves = Moves(Kind::Hex(HexLayout::ShiftedRows(1)));
    /// To a hexagon's neighbours, where even rows are shifted half a cell right.
    pub const HEX_EVEN_R: Moves = Moves(Kind::Hex(HexLayout::ShiftedRows(0)));
    /// To a hexagon's neighbours, where odd columns are shifted half a cell down.
    pub const HEX_ODD_Q: Moves = Moves(Kind::Hex(HexLayout::ShiftedCols(1)));
    /// To a hexagon's neighbours, where even columns are shifted half a cell down.
    pub const HEX_EVEN_Q: Moves = Moves(Kind::Hex(HexLayout::ShiftedCols(0)));

    /// A set of moves fits the bits of a word.
    pub(crate) const MOST: usize = 64;
    pub(crate) const DIAGONALS: [Jump; 4] = jumps([(1, -1), (1, 1), (-1, -1), (-1, 1)]);

    /// Just these moves. One need not have its opposite.
    ///
    /// # Errors
    /// There must be from 1 to 64, all different.
    pub fn from_jumps(jumps: impl IntoIterator<Item = Jump>) -> Result<Moves> {
        let jumps: Vec<Jump> = jumps.into_iter().take(Moves::MOST + 1).collect();
        if !(1..=Moves::MOST).contains(&jumps.len()) {
            return Err(Fault::OutOfRange.error("a list holds from 1 to 64 moves, as in D,R,[DR]"));
        }
        if let Some(place) = (0..jumps.len()).find(|&place| jumps[..place].contains(&jumps[place]))
        {
            let repeated = jumps[place];
            return Err(Fault::Malformed.error(format!(
                "the move {repeated} is listed twice; list each once, as in D,R,[DR]"
            )));
        }
        let is_four = jumps.len() == 4 && jumps.iter().all(|jump| jump.as_move().is_some());
        Ok(if is_four { Moves::FOUR } else { Moves(Kind::List(jumps.into())) })
    }

    /// Which of two tables of [`Moves::jumps`] holds at `cell`. Only offset hexes have a second.
    #[inline]
    pub(crate) fn table_at(&self, cell: Cell) -> usize {
        match self.0 {
            Kind::Hex(HexLayout::ShiftedRows(parity)) => usize::from(cell.row() & 1 == parity),
            Kind::Hex(HexLayout::ShiftedCols(parity)) => usize::from(cell.col() & 1 == parity),
            _ => 0,
        }
    }

    /// The jump that each [`Direction`] makes.
    #[inline]
    pub(crate) fn jumps(&self, table: usize) -> &[Jump] {
        match &self.0 {
            Kind::Four => &KING[..4],
            Kind::King | Kind::Octile => &KING,
            Kind::Knight => &KNIGHT,
            Kind::Hex(HexLayout::Axial) => &AXIAL,
            Kind::Hex(HexLayout::ShiftedRows(_)) => &SHIFTED_ROWS[table],
            Kind::Hex(HexLayout::ShiftedCols(_)) => &SHIFTED_COLS[table],
            Kind::List(jumps) => jumps,
        }
    }

    #[inline]
    pub(crate) fn jumps_at(&self, cell: Cell) -> &[Jump] {
        self.jumps(self.table_at(cell))
    }

    /// The jumps of both tables, some of them twice.
    pub(crate) fn all_jumps(&self) -> impl Iterator<Item = Jump> + Clone {
        self.jumps(0).iter().chain(self.jumps(1)).copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.jumps(0).len()
    }

    /// The direction of `jump` from `cell`, if it is one of these moves.
    #[inline]
    pub(crate) fn direction(&self, cell: Cell, jump: Jump) -> Option<Direction> {
        self.jumps_at(cell).iter().position(|&other| other == jump).map(|place| place as Direction)
    }

    /// Whether a step in direction `next` leads back to where one in direction `last` came from.
    #[inline]
    pub(crate) fn undoes(&self, last: Direction, next: Direction) -> bool {
        // On offset hexes, a step that depends on its table also leads to the other one.
        self.jumps(0)[usize::from(last)] == self.jumps(1)[usize::from(next)].opposite()
    }

    /// Whether every move has its opposite.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.jumps(0).iter().all(|jump| self.jumps(1).contains(&jump.opposite()))
    }

    /// The most that one step gains in the direction of `way`, or 0 if none gains.
    pub(crate) fn stride(&self, way: Move) -> u64 {
        let gain = |jump: Jump| jump.rows() * way.row_change() + jump.cols() * way.col_change();
        self.all_jumps().map(gain).fold(0, i64::max) as u64
    }

    /// The most rows or columns that one step crosses, and at least 1.
    pub(crate) fn longest_stride(&self) -> u64 {
        Move::ALL.into_iter().map(|way| self.stride(way)).fold(1, u64::max)
    }

    /// Whether some line through `from` has `to` behind it, and no move that crosses to that side.
    pub(crate) fn lead_away(&self, from: Cell, to: Cell) -> bool {
        let gap = [to.row() - from.row(), to.col() - from.col()].map(i128::from);
        let changes = || self.all_jumps().map(|jump| [jump.rows(), jump.cols()].map(i128::from));
        // If any line will do, one along a move or across it does.
        let mut normals =
            changes().flat_map(|[rows, cols]| [[rows, cols], [cols, -rows], [-cols, rows]]);
        normals.any(|[a, b]| {
            let ahead = |[rows, cols]: [i128; 2]| a * rows + b * cols;
            ahead(gap) < 0 && changes().all(|change| ahead(change) >= 0)
        })
    }

    /// Weights of a row and a column whose sum every move raises. There are some just if the moves
    /// can never lead back to a cell.
    pub(crate) fn uphill(&self) -> Option<[i64; 2]> {
        let Kind::List(jumps) = &self.0 else { return None };
        // If any will do, then a move does, or what lies square to the gap between the two outermost.
        let mut slopes = jumps.iter().flat_map(|&one| {
            let across = move |other: &Jump| [one.cols() - other.cols(), other.rows() - one.rows()];
            jumps.iter().map(across).chain([[one.rows(), one.cols()]])
        });
        slopes.find(|[a, b]| jumps.iter().all(|jump| a * jump.rows() + b * jump.cols() > 0))
    }

    /// How the cells lie, if they are hexagons.
    pub(crate) fn hex_layout(&self) -> Option<HexLayout> {
        if let Kind::Hex(layout) = self.0 { Some(layout) } else { None }
    }

    /// Whether a diagonal needs both cells beside it open.
    pub(crate) fn needs_open_corners(&self) -> bool {
        matches!(self.0, Kind::Octile)
    }
}
