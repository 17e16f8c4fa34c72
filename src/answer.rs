//! The outcome of a question that may have no solution.

/// What was asked for, or the proven reason `R` that it does not exist.
///
/// Giving up is never an `Answer`: it is [`Error::Undecided`](crate::Error::Undecided).
///
/// ```
/// # use exactwalk::{Answer, Board, Query};
/// match Query::new(&Board::plane(), (0, 0), 3).to((0, 2)).walk()? {
///     Answer::Found(walk) => panic!("{walk} cannot be right"),
///     Answer::Impossible(why) => assert_eq!(why.word(), "parity"),
/// }
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Answer<T, R> {
    /// A solution.
    Found(T),
    /// There is no solution, for this reason.
    Impossible(R),
}

impl<T, R> Answer<T, R> {
    /// Whether there is a solution.
    pub fn is_found(&self) -> bool {
        matches!(self, Answer::Found(_))
    }

    /// The solution, if there is one.
    pub fn found(self) -> Option<T> {
        match self {
            Answer::Found(solution) => Some(solution),
            Answer::Impossible(_) => None,
        }
    }

    /// Changes the solution, and keeps the reason.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U, R> {
        match self {
            Answer::Found(solution) => Answer::Found(change(solution)),
            Answer::Impossible(reason) => Answer::Impossible(reason),
        }
    }
}
