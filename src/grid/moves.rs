//! Single steps, and sets of them.

/// One step to a neighbouring cell. Rows grow downward and columns rightward.
///
/// ```
/// # use exactwalk::{Cell, Move};
/// assert_eq!(Cell::new(0, 0).step(Move::Up), Cell::new(-1, 0));
/// assert_eq!(Move::Up.opposite(), Move::Down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// To the next row: `D`, or `S` for south.
    Down,
    /// To the previous column: `L`, or `W` for west.
    Left,
    /// To the next column: `R`, or `E` for east.
    Right,
    /// To the previous row: `U`, or `N` for north.
    Up,
}

impl Move {
    pub(crate) const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// The move that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Move {
        Move::ALL[3 - self.index()]
    }

    /// The moves that may come next to this one, before or after, in a walk with no U-turn.
    pub(crate) fn without_u_turn(self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |&step| step != self.opposite())
    }

    /// The move's place in [`Move::ALL`].
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn row_change(self) -> i64 {
        [1, 0, 0, -1][self.index()]
    }

    pub(crate) const fn col_change(self) -> i64 {
        [0, -1, 1, 0][self.index()]
    }
}

/// Some of the four moves, such as those that lead out of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exits(u8);

impl Exits {
    /// Takes bit `i` to mean `Move::ALL[i]`, and ignores the higher bits.
    pub(crate) const fn from_bits(bits: u8) -> Exits {
        Exits(bits & 0b1111)
    }

    pub(crate) const fn contains(self, step: Move) -> bool {
        self.0 >> step.index() & 1 == 1
    }

    pub(crate) const fn insert(&mut self, step: Move) {
        self.0 |= 1 << step.index();
    }
}

impl Iterator for Exits {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let step = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(step)
    }
}
