//! The letters that walks are spelt in, and how they rank.

use std::{cmp::Ordering, fmt, str::FromStr};

use crate::{
    grid::{Jump, Move},
    limits::{Error, Fault},
};

/// The letter of each move, in the order of [`Move::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Alphabet([u8; 4]);

impl Alphabet {
    pub(crate) const ARROWS: Alphabet = Alphabet(*b"DLRU");
    pub(crate) const COMPASS: Alphabet = Alphabet(*b"SWEN");
    const SMALL_ARROWS: Alphabet = Alphabet(*b"dlru");
    const ALL: [Alphabet; 4] =
        [Alphabet::ARROWS, Alphabet::SMALL_ARROWS, Alphabet::COMPASS, Alphabet(*b"swen")];

    /// The alphabet that `letter` belongs to. No letter is in two.
    pub(crate) fn containing(letter: u8) -> Option<Alphabet> {
        Alphabet::ALL.into_iter().find(|alphabet| alphabet.0.contains(&letter))
    }

    pub(crate) fn letter(self, step: Move) -> u8 {
        self.0[step.index()]
    }

    pub(crate) fn read(self, letter: u8) -> Option<Move> {
        Move::ALL.into_iter().find(|&step| self.letter(step) == letter)
    }
}

/// The four letters in rising order. It says which walk is the least, and how walks are spelt.
///
/// An order is read from any arrangement of `UDLR` or `NSWE`, in upper or in lower case. The
/// default is `DLRU`.
///
/// ```
/// # use exactwalk::{Board, Query};
/// let board = Board::plane();
/// let query = Query::new(&board, (0, 0), 2).to((1, 1)).order("nesw".parse()?);
/// assert_eq!(query.walk()?.found().unwrap().to_string(), "es");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    moves: [Move; 4],
    alphabet: Alphabet,
}

impl Order {
    /// The order `dlru`.
    pub(crate) const LOWER_CASE: Order =
        Order { moves: Move::ALL, alphabet: Alphabet::SMALL_ARROWS };

    /// The moves, least first.
    pub(crate) fn moves(self) -> [Move; 4] {
        self.moves
    }

    /// Ranks jumps as a dictionary would, once they are spelt out.
    pub(crate) fn compare(self, a: Jump, b: Jump) -> Ordering {
        let rank = |step| self.moves.iter().position(|&other| other == step);
        a.spelt_out().map(rank).cmp(b.spelt_out().map(rank))
    }

    pub(crate) fn alphabet(self) -> Alphabet {
        self.alphabet
    }

    fn read(letters: [u8; 4]) -> Option<Order> {
        let alphabet = Alphabet::containing(letters[0])?;
        let mut moves = Move::ALL;
        for step in Move::ALL {
            moves[letters.iter().position(|&letter| letter == alphabet.letter(step))?] = step;
        }
        Some(Order { moves, alphabet })
    }
}

impl Default for Order {
    fn default() -> Order {
        Order { moves: Move::ALL, alphabet: Alphabet::ARROWS }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves
            .iter()
            .try_for_each(|&step| write!(out, "{}", char::from(self.alphabet.letter(step))))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Order, Error> {
        text.as_bytes().try_into().ok().and_then(Order::read).ok_or_else(|| {
            Fault::Malformed.error(
                "an order is the letters UDLR or NSWE, each once and all in one case, such as RDLU",
            )
        })
    }
}
