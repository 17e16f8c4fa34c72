//! Bad input and reached limits. "Impossible" is not here, since it is an answer.

use std::{fmt, io};

use super::{Message, Setting, hinted};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer.
///
/// ```
/// # use exactwalk::{Board, Error, Fault, Query};
/// let outside = Query::new(&Board::open(2, 2)?, (5, 5), 1).walk();
/// assert!(matches!(outside, Err(Error::Input(bad)) if bad.fault() == Fault::OffBoard));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is at fault, and must be mended.
    #[error(transparent)]
    Input(#[from] BadInput),
    /// The work stopped before it could tell. Wider [`Limits`](crate::Limits) may give an answer.
    #[error(transparent)]
    Undecided(#[from] Undecided),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// What went wrong and how to mend it, for a front end to word in its own option names.
    pub fn message(&self) -> Message {
        match self {
            Error::Input(bad) => bad.message(),
            Error::Undecided(why) => why.message(),
            Error::Io(error) => error.to_string().into(),
        }
    }

    /// Gives bad input its place, unless it has one.
    pub(crate) fn at(mut self, place: Place) -> Error {
        if let Error::Input(bad) = &mut self {
            bad.place.get_or_insert(place);
        }
        self
    }

    /// Says that bad input is a value of `setting`.
    pub(crate) fn about(mut self, setting: Setting) -> Error {
        if let Error::Input(bad) = &mut self {
            bad.setting = Some(setting);
        }
        self
    }
}

/// The kind of thing that is wrong with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// It is not in any form that is read.
    Malformed,
    /// It reads two ways, and an option must say which.
    Ambiguous,
    /// A value or a size is past a stated limit.
    OutOfRange,
    /// A start or a goal is on a wall or outside the board.
    OffBoard,
}

impl Fault {
    /// An error of this kind. `message` says what is wrong and how to mend it.
    #[cold]
    pub(crate) fn error(self, message: impl Into<Message>) -> Error {
        Error::Input(BadInput { fault: self, place: None, setting: None, message: message.into() })
    }
}

/// What is wrong with an input and where. It displays as a message that names the fix.
///
/// ```
/// # use exactwalk::{Error, Walk};
/// let Err(Error::Input(bad)) = "RRX".parse::<Walk>() else { panic!("X is no move") };
/// assert_eq!(bad.place().map(|place| place.column()), Some(3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BadInput {
    fault: Fault,
    place: Option<Place>,
    setting: Option<Setting>,
    message: Message,
}

impl BadInput {
    /// The kind of fault.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Where it is, if the input is text.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The setting whose value it is, if it came from [`Query::set`](crate::Query::set) or its like.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    /// The text that it displays, with its hints kept apart.
    pub fn message(&self) -> Message {
        match self.place {
            Some(place) => hinted!("{place}: {}", self.message.clone()),
            None => self.message.clone(),
        }
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    line: u64,
    column: u64,
}

impl Place {
    pub(crate) fn new(line: u64, column: u64) -> Place {
        Place { line, column }
    }

    /// The place just after `text`.
    pub(crate) fn after(text: &[u8]) -> Place {
        let lines = text.split(|&byte| byte == b'\n');
        let column = lines.clone().next_back().map_or(0, <[u8]>::len) + 1;
        Place::new(lines.count() as u64, column as u64)
    }

    /// The line.
    pub fn line(self) -> u64 {
        self.line
    }

    /// The column: of a table if the text is one, else of characters.
    pub fn column(self) -> u64 {
        self.column
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}, column {}", self.line, self.column)
    }
}

/// What stopped a piece of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// It reached the time limit, or was sure to.
    Time,
    /// It needs more than the memory limit.
    Memory,
    /// The observer cancelled it.
    Cancelled,
    /// A search that proves nothing stopped improving.
    Stalled,
}

/// Work that stopped without an answer. It proves nothing.
///
/// ```
/// # use exactwalk::{Board, Error, Query, Stop};
/// let endless = Query::new(&Board::plane(), (0, 0), 10u64.pow(18)).count();
/// assert!(matches!(endless, Err(Error::Undecided(why)) if why.stop() == Stop::Memory));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Undecided {
    stop: Stop,
    message: Message,
    longest: Option<u64>,
}

impl Undecided {
    pub(crate) fn new(stop: Stop, message: impl Into<Message>) -> Undecided {
        Undecided { stop, message: message.into(), longest: None }
    }

    pub(crate) fn with_longest(self, steps: u64) -> Undecided {
        Undecided { longest: Some(steps), ..self }
    }

    /// What stopped the work.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The steps in the longest walk found, if the work was growing a self-avoiding one.
    pub fn longest(&self) -> Option<u64> {
        self.longest
    }

    /// A stable word for the cause: `time-limit`, `memory-limit`, `cancelled` or `stalled`.
    pub fn word(&self) -> &'static str {
        match self.stop {
            Stop::Time => "time-limit",
            Stop::Memory => "memory-limit",
            Stop::Cancelled => "cancelled",
            Stop::Stalled => "stalled",
        }
    }

    /// The text that it displays, and then the setting that would let the work go on.
    pub fn message(&self) -> Message {
        let cause = self.cause();
        match self.stop {
            Stop::Time => hinted!("{}; raise {}, or lift it with 0", cause, Setting::TimeLimit),
            Stop::Memory => hinted!("{}; raise {}", cause, Setting::MemoryLimit),
            Stop::Cancelled | Stop::Stalled => cause,
        }
    }

    fn cause(&self) -> Message {
        let cause = self.message.clone();
        match self.longest {
            Some(steps) => hinted!("{}; the longest walk found has {steps} steps", cause),
            None => cause,
        }
    }
}

impl fmt::Display for Undecided {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause().fmt(out)
    }
}
