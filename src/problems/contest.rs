//! What a problem must say about itself. Solving files and all judging follow from it.

use std::fmt::Display;

use super::{
    arguments::{Arguments, Signature},
    scanner::Scanner,
};
use crate::{
    answer::Answer, grid::Weights, limits::Result, notation::Walk, numbers::Random, walks::Query,
};

/// A problem whose answer to each case is a row of letters, or a word for "impossible".
pub(super) trait Contest: Sync + 'static {
    /// One case. It displays in the contest's strict form, with its last line end.
    type Case: Clone + Display;
    type Reason: Display;

    const NAME: &str;
    const LETTERS: &str;
    const IMPOSSIBLE: &str;
    /// Whether a file begins with its number of cases. If not, a strict file holds just one.
    const IS_COUNTED: bool;
    /// `None` if the site takes only whole programs.
    const SIGNATURE: Option<Signature>;

    /// Hands each case of a file to `each`, as soon as it is read.
    fn read(
        input: &mut Scanner,
        scope: Scope,
        each: impl FnMut(Self::Case) -> Result<()>,
    ) -> Result<()>;

    fn solve(case: &Self::Case) -> Result<Answer<Walk, Self::Reason>>;

    /// What a picture of the case shows.
    fn grid(case: &Self::Case) -> Result<CaseGrid>;

    fn with_arguments<T>(case: &Self::Case, call: impl FnOnce(Arguments) -> T) -> T;

    /// The number of letters in a right answer.
    fn steps(case: &Self::Case) -> u64;

    /// What is wrong with an answer that has the right number of letters, if anything.
    fn check(case: &Self::Case, answer: &Walk) -> Result<Option<String>>;

    /// A limit of the contest that a case is past, though it was read as legal or shrunk from such.
    fn broken_limit(case: &Self::Case) -> Option<String>;

    /// Cases that expose common mistakes. Those whose name begins with `largest` are run last.
    fn traps(random: &mut Random) -> Vec<Trap<Self::Case>>;

    /// A random case of about this `size`, which is 1 or more.
    fn random(size: u64, random: &mut Random) -> Self::Case;

    /// Simpler cases, boldest first. Those past the contest's limits are passed over.
    fn shrink(case: Self::Case) -> impl Iterator<Item = Self::Case>;
}

/// What an answer is drawn on.
pub(crate) enum CaseGrid {
    Walks { query: Box<Query>, counts_from: i64 },
    Weights(Weights),
}

/// The values that a reader takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those within the contest's limits.
    Legal,
    /// All that can be solved.
    Solvable,
}

/// Cases named for the mistake that they expose.
pub(super) struct Trap<Case> {
    pub(super) name: &'static str,
    pub(super) cases: Vec<Case>,
    /// Whether they go in one file. Else each has its own.
    pub(super) together: bool,
}

impl<Case> Trap<Case> {
    pub(super) fn new(name: &'static str, cases: impl IntoIterator<Item = Case>) -> Self {
        Trap { name, cases: cases.into_iter().collect(), together: false }
    }

    pub(super) fn in_one_file(self) -> Self {
        Trap { together: true, ..self }
    }
}
