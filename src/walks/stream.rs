//! Answers that are made one at a time.

use std::fmt;

use crate::limits::{Meter, Result};

/// Makes the items of a [`Stream`].
pub(crate) trait Source<T>: Send {
    /// The next item, or `None` when there are no more.
    fn next(&mut self, meter: &Meter) -> Result<Option<T>>;
}

impl<T, F: FnMut(&Meter) -> Result<Option<T>> + Send> Source<T> for F {
    #[inline]
    fn next(&mut self, meter: &Meter) -> Result<Option<T>> {
        self(meter)
    }
}

pub(crate) type BoxedSource<T> = Box<dyn Source<T>>;

pub(crate) fn nothing<T>() -> BoxedSource<T> {
    Box::new(|_: &Meter| Ok(None))
}

/// The source of items that are made already.
pub(crate) fn ready<T>(
    items: impl IntoIterator<Item = T, IntoIter: Send + 'static>,
) -> BoxedSource<T> {
    let mut items = items.into_iter();
    Box::new(move |meter: &Meter| meter.spend(10).map(|()| items.next()))
}

/// The items of `source`, as an iterator.
pub(crate) fn drained<T>(
    mut source: BoxedSource<T>,
    meter: &Meter,
) -> impl Iterator<Item = Result<T>> {
    std::iter::from_fn(move || source.next(meter).transpose())
}

/// An iterator over walks, landings or counts, each made when it is asked for.
///
/// The time limit covers the work for all of them together, but not the time between them. If a
/// limit is reached, that error is the last item. A stream may go to another thread.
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
pub struct Stream<T> {
    items: Items<T>,
}

enum Items<T> {
    Working {
        source: BoxedSource<T>,
        meter: Meter,
    },
    /// These need no clock, which would cost more than they do.
    Ready(std::vec::IntoIter<T>),
}

impl<T: 'static> Stream<T> {
    /// The items of `source`, each after `finish` has been over it.
    pub(crate) fn new(
        mut source: BoxedSource<T>,
        finish: impl Fn(&mut T) + Send + 'static,
        meter: Meter,
    ) -> Self {
        let finished = move |meter: &Meter| {
            let mut item = source.next(meter)?;
            item.iter_mut().for_each(&finish);
            Ok(item)
        };
        meter.pause();
        Stream { items: Items::Working { source: Box::new(finished), meter } }
    }

    pub(crate) fn ready(items: Vec<T>) -> Self {
        Stream { items: Items::Ready(items.into_iter()) }
    }
}

impl<T> Iterator for Stream<T> {
    type Item = Result<T>;

    #[inline]
    fn next(&mut self) -> Option<Result<T>> {
        let (source, meter) = match &mut self.items {
            Items::Ready(items) => return items.next().map(Ok),
            Items::Working { source, meter } => (source, meter),
        };
        meter.resume();
        let item = source.next(meter).transpose();
        meter.pause();
        if !matches!(item, Some(Ok(_))) {
            self.items = Items::Ready(Vec::new().into_iter());
        }
        item
    }
}

impl<T> std::iter::FusedIterator for Stream<T> {}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Stream").finish_non_exhaustive()
    }
}
