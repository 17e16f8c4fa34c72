//! Work shared among threads, where the build has them. No result depends on their number.

use std::ops::Range;

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Less work than this, in a meter's units, does not repay waking a thread.
#[cfg(feature = "threads")]
const WORTH_SHARING: f64 = 100_000.0;

pub(crate) fn available() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// The result of `work` for each place in turn. One call takes about `units_each`.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub(crate) fn map<T: Send>(
    places: Range<usize>,
    units_each: f64,
    work: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    if places.len() > 1 && places.len() as f64 * units_each > WORTH_SHARING {
        return places.into_par_iter().map(work).collect();
    }
    places.map(work).collect()
}

/// Does `work` on each item. The caller's thread takes the first, so one item wakes no other.
pub(crate) fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync) {
    #[cfg(feature = "threads")]
    if let [first, rest @ ..] = items
        && !rest.is_empty()
    {
        return rayon::in_place_scope(|scope| {
            rest.iter_mut().for_each(|item| scope.spawn(|_| work(item)));
            work(first);
        });
    }
    items.iter_mut().for_each(work);
}
