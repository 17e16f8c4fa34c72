//! Exit codes, and how errors turn into them.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use exactwalk::{Error, Undecided};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub u8);

impl Exit {
    pub const ANSWER: Exit = Exit(0);
    /// Proven impossible, or wrong.
    pub const NO: Exit = Exit(1);
    pub const BAD_INPUT: Exit = Exit(2);
    pub const UNDECIDED: Exit = Exit(3);
}

/// Why a command ended without an answer.
#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    Undecided(Undecided),
    /// Nobody reads standard output any more.
    ClosedPipe,
}

pub type Outcome<T = Exit> = Result<T, Failure>;

impl Failure {
    /// Names the file that the fault is in.
    pub fn in_file(self, path: &Path) -> Failure {
        match self {
            Failure::BadInput(message) if path == Path::new("-") => {
                Failure::BadInput(format!("standard input: {message}"))
            }
            Failure::BadInput(message) => {
                Failure::BadInput(format!("{}: {message}", path.to_string_lossy().escape_debug()))
            }
            other => other,
        }
    }

    /// Says what happened on standard error.
    pub fn report(&self) -> Exit {
        match self {
            Failure::BadInput(message) => {
                note(format_args!("error: {message}"));
                Exit::BAD_INPUT
            }
            Failure::Undecided(why) => {
                note(format_args!("undecided: {}", why.message()));
                Exit::UNDECIDED
            }
            Failure::ClosedPipe => Exit::ANSWER,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Undecided(why) => Failure::Undecided(why),
            Error::Io(error) => error.into(),
            other => Failure::BadInput(other.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::BadInput(error.to_string()),
        }
    }
}

/// Gives an error the name of the file that it is about.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Outcome<T>;
}

impl<T, E: Into<Failure>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Outcome<T> {
        self.map_err(|error| error.into().in_file(path))
    }
}

/// Writes a line to standard error. If that is closed, the answer still matters.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{line}");
}
