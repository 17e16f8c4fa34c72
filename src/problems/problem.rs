//! The list of problems.

use std::{
    fmt,
    io::{Read, Write},
    str::FromStr,
};

use super::{
    division::Division,
    go_there_exactly::GoThereExactly,
    maze_escape::MazeEscape,
    whole_files::{Solved, WholeFiles},
};
use crate::limits::{Error, Fault, Result};

const ALL: &[&dyn WholeFiles] = &[&GoThereExactly, &MazeEscape, &Division];

/// A contest problem. It is written and read as its name.
///
/// ```
/// # use exactwalk::problems::Problem;
/// let names: Vec<&str> = Problem::all().map(Problem::name).collect();
/// assert_eq!(names, ["go-there-exactly", "maze-escape", "division"]);
/// ```
#[derive(Clone, Copy)]
pub struct Problem(pub(crate) &'static dyn WholeFiles);

impl Problem {
    /// Every problem.
    pub fn all() -> impl Iterator<Item = Problem> {
        ALL.iter().copied().map(Problem)
    }

    /// The problem's name, such as `maze-escape`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Reads cases in the contest's form, or as its site prints examples, and writes a line for
    /// each. Holds one case at a time.
    ///
    /// # Errors
    /// Bad input, with its place. The answers to the cases before it have been written.
    ///
    /// ```
    /// let mut output = Vec::new();
    /// let problem: exactwalk::problems::Problem = "maze-escape".parse()?;
    /// problem.solve("2 2 1 1 2 2 2\n3 3 1 2 3 3 4".as_bytes(), &mut output)?;
    /// assert_eq!(output, b"dr\nimpossible\n");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn solve(self, input: impl Read, output: impl Write) -> Result<Solved> {
        self.solve_within(u64::MAX, input, output)
    }

    /// As [`solve`](Problem::solve), for an `output` that has room for only so many `letters`.
    ///
    /// # Errors
    /// Also a case that takes the moves of all answers past that. None of its answer is written.
    pub fn solve_within(
        self,
        letters: u64,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<Solved> {
        self.0.solve(&mut input, &mut output, letters)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Problem({self})")
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Problem) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Problem {}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Problem> {
        Problem::all().find(|problem| problem.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = Problem::all().map(Problem::name).collect();
            Fault::Malformed.error(format!("the problems are {}", names.join(", ")))
        })
    }
}
