//! Answers that are made one at a time.

use std::fmt;

use crate::limits::{Meter, Result};

/// Makes the items of a [`Stream`].
pub(crate) trait Source<T>: Send {
    /// The next item, or `None` when there are no more.
    fn next(&mut self, meter: &Meter) -> Result<Option<T>>;
}

impl<T, F: FnMut(&Meter) -> Result<Option<T>> + Send> Source<T> for F {
    fn next(&mut self, meter: &Meter) -> Result<Option<T>> {
        self(meter)
    }
}

pub(crate) type BoxedSource<'a, T> = Box<dyn Source<T> + 'a>;

/// An iterator over walks or landings, each made when it is asked for.
///
/// The time limit covers all of them together, from the call that made the stream. If a limit is
/// reached, that error is the last item.
///
/// ```
/// # use exactwalk::{Board, Query, Walk};
/// let board = Board::plane();
/// let first_two = Query::new(&board, (0, 0), 3).list()?.take(2);
/// let walks = first_two.collect::<Result<Vec<Walk>, _>>()?;
/// assert_eq!(walks, ["DDD".parse()?, "DDL".parse()?]);
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[must_use = "a stream does nothing until it is iterated"]
pub struct Stream<'a, T> {
    /// `None` once the stream has ended.
    source: Option<BoxedSource<'a, T>>,
    meter: Meter,
}

impl<'a, T: 'a> Stream<'a, T> {
    /// The items of `source`, each after `finish` has been over it.
    pub(crate) fn new(
        mut source: BoxedSource<'a, T>,
        finish: impl Fn(T) -> T + Send + 'a,
        meter: Meter,
    ) -> Self {
        let finished = move |meter: &Meter| Ok(source.next(meter)?.map(&finish));
        Stream { source: Some(Box::new(finished)), meter }
    }
}

impl<T> Iterator for Stream<'_, T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        let item = self.source.as_mut()?.next(&self.meter).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.source = None;
        }
        item
    }
}

impl<T> std::iter::FusedIterator for Stream<'_, T> {}

impl<T> fmt::Debug for Stream<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Stream").finish_non_exhaustive()
    }
}
