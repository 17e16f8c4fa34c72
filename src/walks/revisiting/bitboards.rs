//! The least free walk for any moves that have their opposites: a flood of 64 cells at a time.
//!
//! Such a walk can bounce two spare steps away. So it can end in exactly so many steps just when some
//! walk of the same parity ends in no more, and a flood from the goals for each parity tells all.

use super::walker::{self, Feasibility, Stepper};
use crate::{
    grid::{Cell, Ground, Jump, Rect},
    limits::{Cost, Lease, Meter, Result},
    notation::Walk,
    walks::{
        ground::Graph,
        method::{Bid, Endings, Lister, Method, Offer, Position, Walks, Wish},
        rules::Rules,
    },
};

/// A tile is a square of this side, with a bit for each cell, row by row.
const SIDE: i64 = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const UNITS_A_START: u64 = 50;
/// On open ground, a flood of more cells takes longer than the tables do near the start.
const MOST_CELLS_TO_VARY: f64 = 1e7;
const UNITS_A_TILE: f64 = 30.0;
/// With the ten or so waves that cross it.
const BYTES_A_TILE: f64 = (size_of::<Tile>() + 10 * size_of::<Wave>()) as f64;

/// Takes time linear in the cells that are no farther from the ends than the walk goes.
pub(crate) struct Bitboards;

impl Method for Bitboards {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        // A random walk strays by only the root of its length, and the tables store no more than that.
        let is_sparse = wish.seed.is_some() && Graph::window(rules).area() > MOST_CELLS_TO_VARY;
        (!is_sparse || matches!(rules.board.ground(), Ground::Map(_)))
            .then(|| Bid::at_once(|meter| shortest(rules, wish, meter)))
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        Some(Bid::at_once(move |meter| {
            Lister::walks(
                Box::new(Waves::new(rules, meter)?),
                origins(rules, rules.steps()),
                after,
                meter,
            )
        }))
    }
}

fn origins(rules: &Rules, steps: u64) -> impl Iterator<Item = Position> {
    rules.starts.iter().map(move |&start| Stepper::origin(rules, start, steps))
}

fn shortest(rules: &Rules, wish: &Wish, meter: &Meter) -> Result<Option<Walk>> {
    let mut waves = Waves::new(rules, meter)?;
    for steps in rules.lengths.least..=rules.lengths.most {
        meter.spend(UNITS_A_START * rules.starts.len() as u64)?;
        if let Some(walk) = walker::walk(rules, &mut waves, origins(rules, steps), wish, meter)? {
            return Ok(Some(walk));
        }
        // Past the last wave, one length of each parity stands for all.
        let is_spent = waves.front.is_empty() || steps > waves.level + 2;
        if is_spent && steps > (waves.level + 2).max(rules.lengths.least) {
            break;
        }
    }
    Ok(None)
}

impl Endings for Waves {
    fn choices(&self, _: Position) -> usize {
        self.stepper.choices()
    }

    #[inline]
    fn step(&mut self, from: Position, choice: usize) -> Option<(Jump, Position)> {
        self.stepper.step(from, choice)
    }

    #[inline]
    fn fits(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        Ok(self.allows(at, meter)? && !self.stepper.is_trapped(at))
    }
}

impl Feasibility for Waves {
    fn distance(&mut self, at: Position, _: &Meter) -> Result<u64> {
        Ok(self.arrival(at).unwrap_or(0))
    }

    fn steady_from(&self) -> u64 {
        // The goals open for the last step.
        self.stepper.rules.first_arrival.into()
    }

    fn period(&self) -> u64 {
        2
    }
}

#[derive(Clone, Copy, Default)]
struct Tile {
    open: u64,
    /// The cells that an even walk has come to, and an odd one. Those that none may pass count as both.
    met: [u64; 2],
    /// Where the next wave arrives.
    next: u64,
    /// The place of the latest wave here, from 1.
    latest: usize,
}

/// The cells of one tile that walks of some length are the first of their parity to come to.
#[derive(Clone, Copy)]
struct Wave {
    cells: u64,
    level: u64,
    earlier: usize,
}

/// Takes some cells of a tile through one move, into one tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shift {
    /// What that adds to the tile's place, with wrapping.
    tiles: usize,
    bits: u32,
    /// Which of [`Waves::corners`] must be open.
    corner: usize,
    cells: u64,
}

/// The flood from the ends, which spreads only as far as it is asked to.
struct Waves {
    stepper: Stepper,
    window: Rect,
    /// The first cell of the first tile. A rim of shut tiles takes the moves that leave the window.
    origin: Cell,
    tiles_across: usize,
    tiles: Vec<Tile>,
    shifts: Vec<Shift>,
    has_corners: bool,
    ends_anywhere: bool,
    waves: Vec<Wave>,
    /// The tiles of the waves at `level`.
    front: Vec<usize>,
    level: u64,
    _memory: Lease,
}

impl Waves {
    fn new(rules: &Rules, meter: &Meter) -> Result<Waves> {
        let window = Graph::window(rules);
        let stride = rules.moves.longest_stride();
        let framed = window.widened(stride.next_multiple_of(SIDE as u64));
        let [down, across] =
            [framed.rows(), framed.cols()].map(|lines| lines.div_ceil(SIDE as u64));
        let tiles = down as f64 * across as f64;
        Cost { units: tiles * UNITS_A_TILE, bytes: tiles * BYTES_A_TILE }.announce(meter)?;
        let mut flood = Waves {
            stepper: Stepper::new(rules),
            window,
            origin: framed.first,
            tiles_across: across as usize,
            _memory: meter.keep(tiles * size_of::<Tile>() as f64)?,
            tiles: vec![Tile::default(); (down * across) as usize],
            shifts: shifts(rules, framed.first, across as i64),
            has_corners: rules.moves.needs_open_corners(),
            ends_anywhere: rules.ends().is_empty(),
            waves: Vec::new(),
            front: Vec::new(),
            level: 0,
        };
        for row in window.first.row()..=window.last.row() {
            meter.spend(window.cols() / 4 + 10)?;
            flood.open_row(rules.board.ground(), Cell::new(row, window.first.col()));
        }
        for (tile, bit) in Vec::from_iter(rules.ends().iter().filter_map(|&end| flood.place(end))) {
            flood.front.extend((flood.tiles[tile].next == 0).then_some(tile));
            flood.tiles[tile].next |= bit;
        }
        flood.settle();
        for (tile, bit) in
            Vec::from_iter(rules.barred().iter().filter_map(|&goal| flood.place(goal)))
        {
            flood.tiles[tile].met = flood.tiles[tile].met.map(|met| met | bit);
        }
        Ok(flood)
    }

    fn open_row(&mut self, ground: &Ground, first: Cell) {
        let (Some((tile, bit)), cols) = (self.place(first), self.window.cols() as usize) else {
            return;
        };
        let on_map = if let Ground::Map(map) = ground {
            map.index(first).map(|index| (map, index))
        } else {
            None
        };
        for (tile, col) in self.tiles[tile..].iter_mut().zip((0..cols).step_by(SIDE as usize)) {
            let inside = u8::MAX >> (col + SIDE as usize).saturating_sub(cols);
            let open = on_map.map_or(u8::MAX, |(map, index)| map.eight_open(index + col));
            tile.open |= bit * u64::from(open & inside);
        }
    }

    /// The tile of `cell` and its bit there, if it is in the window.
    fn place(&self, cell: Cell) -> Option<(usize, u64)> {
        let (row, col) = (cell.row() - self.origin.row(), cell.col() - self.origin.col());
        let tile = || (row / SIDE) as usize * self.tiles_across + (col / SIDE) as usize;
        self.window.contains(cell).then(|| (tile(), 1 << (row % SIDE * SIDE + col % SIDE)))
    }

    /// Whether a walk that can bounce leads from `at` to an end.
    fn allows(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        let Some((tile, bit)) = self.place(at.cell).filter(|_| !self.ends_anywhere) else {
            return Ok(self.ends_anywhere);
        };
        while self.tiles[tile].met[at.left as usize % 2] & bit == 0 {
            if self.level >= at.left || self.front.is_empty() {
                return Ok(false);
            }
            meter.spend(10 + self.front.len() as u64 * self.shifts.len() as u64)?;
            meter.hold((self.waves.capacity() * size_of::<Wave>()) as f64)?;
            self.spread();
        }
        Ok(at.left > self.level || self.arrival(at).is_some_and(|level| level <= at.left))
    }

    /// The level of the wave that came to `at` with the parity of its steps left.
    fn arrival(&self, at: Position) -> Option<u64> {
        let (tile, bit) = self.place(at.cell)?;
        let wave_at = |place: usize| self.waves.get(place.checked_sub(1)?);
        let mut waves =
            std::iter::successors(wave_at(self.tiles[tile].latest), |wave| wave_at(wave.earlier));
        waves
            .find(|wave| wave.cells & bit != 0 && wave.level % 2 == at.left % 2)
            .map(|wave| wave.level)
    }

    fn spread(&mut self) {
        self.level += 1;
        let parity = self.level as usize % 2;
        for from in std::mem::take(&mut self.front) {
            let cells = self.waves[self.tiles[from].latest - 1].cells;
            let by_corner = if self.has_corners {
                self.corners(from).map(|open| cells & open)
            } else {
                [cells; 5]
            };
            for shifts in self.shifts.chunk_by(|a, b| a.tiles == b.tiles) {
                let moved =
                    |shift: &Shift| (by_corner[shift.corner] & shift.cells).rotate_left(shift.bits);
                let to = from.wrapping_add(shifts[0].tiles);
                let tile = &mut self.tiles[to];
                let arrivals = shifts.iter().map(moved).fold(0, |all, cells| all | cells)
                    & tile.open
                    & !tile.met[parity];
                if tile.next == 0 && arrivals != 0 {
                    self.front.push(to);
                }
                tile.next |= arrivals;
            }
        }
        self.settle();
    }

    fn settle(&mut self) {
        for &place in &self.front {
            let tile = &mut self.tiles[place];
            let cells = std::mem::take(&mut tile.next);
            tile.met[self.level as usize % 2] |= cells;
            self.waves.push(Wave { cells, level: self.level, earlier: tile.latest });
            tile.latest = self.waves.len();
        }
    }

    /// Every cell of a tile, and then those with both cells open beside each diagonal: `[DL]`, `[DR]`, `[UL]`, `[UR]`.
    fn corners(&self, tile: usize) -> [u64; 5] {
        let (open, last_column) = (|tile: usize| self.tiles[tile].open, FIRST_COLUMN << 7);
        let down = open(tile) >> 8 | open(tile + self.tiles_across) << 56;
        let up = open(tile) << 8 | open(tile - self.tiles_across) >> 56;
        let left = open(tile) << 1 & !FIRST_COLUMN | (open(tile - 1) & last_column) >> 7;
        let right = open(tile) >> 1 & !last_column | (open(tile + 1) & FIRST_COLUMN) << 7;
        [u64::MAX, down & left, down & right, up & left, up & right]
    }
}

/// All the moves from all the cells of a tile, sorted by the tile that they lead to.
fn shifts(rules: &Rules, origin: Cell, tiles_across: i64) -> Vec<Shift> {
    let mut shifts = Vec::new();
    for cell in Rect::sized(SIDE as usize, SIDE as usize).cells() {
        for jump in rules.moves.jumps_at(origin.shifted(cell.row(), cell.col())) {
            let (from, to) = (cell.row() * SIDE + cell.col(), cell.jump(*jump));
            let is_diagonal = rules.moves.needs_open_corners() && jump.as_move().is_none();
            shifts.push(Shift {
                tiles: (to.row().div_euclid(SIDE) * tiles_across + to.col().div_euclid(SIDE))
                    as usize,
                bits: (to.row().rem_euclid(SIDE) * SIDE + to.col().rem_euclid(SIDE) - from)
                    .rem_euclid(64) as u32,
                corner: if is_diagonal {
                    1 + 2 * usize::from(jump.rows() < 0) + usize::from(jump.cols() > 0)
                } else {
                    0
                },
                cells: 1 << from,
            });
        }
    }
    shifts.sort_unstable();
    shifts.dedup_by(|next, kept| {
        let is_alike = Shift { cells: kept.cells, ..*next } == *kept;
        kept.cells |= if is_alike { next.cells } else { 0 };
        is_alike
    });
    shifts
}
