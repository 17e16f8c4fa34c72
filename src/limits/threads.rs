//! Work shared among threads, where the build has them. No result depends on their number.

use std::ops::Range;

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::{Cost, Meter, Result};

/// Less work than this, in a meter's units, is not shared. On a busy machine a thread can wait a few
/// milliseconds for a core, and the others then wait for it.
const WORTH_SHARING: f64 = 5e6;
/// The most work that one thread does out of the meter's sight.
const UNWATCHED_UNITS: f64 = 5e7;

/// The threads that can work at once. It is 1 if no more could be started.
#[cfg(feature = "threads")]
fn available() -> usize {
    use std::{error::Error, sync::LazyLock};

    // Only a failure to start a thread has a cause. The other error is that the pool was built before.
    static HAS_POOL: LazyLock<bool> = LazyLock::new(|| {
        !rayon::ThreadPoolBuilder::new().build_global().is_err_and(|error| error.source().is_some())
    });
    let has_pool = rayon::current_thread_index().is_some() || *HAS_POOL;
    if has_pool { rayon::current_num_threads() } else { 1 }
}

#[cfg(not(feature = "threads"))]
fn available() -> usize {
    1
}

/// The threads that so many jobs repay.
fn sharing(jobs: usize, units_each: f64) -> usize {
    if jobs > 1 && jobs as f64 * units_each > WORTH_SHARING { available().min(jobs) } else { 1 }
}

/// The result of `work` for each place in turn. One call takes about `units_each`.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub(crate) fn map<T: Send>(
    places: Range<usize>,
    units_each: f64,
    work: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    if sharing(places.len(), units_each) > 1 {
        return places.into_par_iter().map(work).collect();
    }
    places.map(work).collect()
}

/// Does `work` on each item. The caller's thread takes the first, so one item wakes no other.
fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync) {
    #[cfg(feature = "threads")]
    if let [first, rest @ ..] = items
        && !rest.is_empty()
        && available() > 1
    {
        return rayon::in_place_scope(|scope| {
            rest.iter_mut().for_each(|item| scope.spawn(|_| work(item)));
            work(first);
        });
    }
    items.iter_mut().for_each(work);
}

/// Does some jobs that each cost `each`, and hands their results to `take` in turn.
///
/// Short jobs run side by side, if there is room. A long one gets the meter, and may share out its
/// own work. Either way the meter's count does not depend on the threads.
pub(crate) fn run_jobs<J: Send, T: Send>(
    jobs: &mut [J],
    each: Cost,
    meter: &Meter,
    work: impl Fn(&mut J, &Meter) -> Result<T> + Sync,
    mut take: impl FnMut(&J, T) -> Result<()>,
) -> Result<()> {
    if each.units > UNWATCHED_UNITS || jobs.len() == 1 {
        return jobs
            .iter_mut()
            .try_for_each(|job| work(job, meter).and_then(|done| take(job, done)));
    }
    let threads = sharing(jobs.len(), each.units);
    let threads = if meter.has_room(each.bytes * threads as f64) { threads } else { 1 };
    // The results of a batch wait for its end, so they take memory too.
    let in_turn = (UNWATCHED_UNITS / each.units.max(each.bytes * 10.0).max(1.0)).ceil() as usize;
    for batch in jobs.chunks_mut(threads * in_turn) {
        meter.spend(each.units as u64 * batch.len() as u64)?;
        let shares = batch.chunks_mut(batch.len().div_ceil(threads));
        let mut shares: Vec<(&mut [J], Result<Vec<T>>)> =
            shares.map(|jobs| (jobs, Ok(Vec::new()))).collect();
        for_each(&mut shares, |(jobs, results)| {
            let unlimited = Meter::unlimited();
            *results = jobs.iter_mut().map(|job| work(job, &unlimited)).collect();
        });
        for (jobs, results) in shares {
            jobs.iter().zip(results?).try_for_each(|(job, done)| take(job, done))?;
        }
    }
    Ok(())
}

/// Does `other` on another thread while the caller's does `own`.
#[cfg(feature = "geotiff")]
pub(crate) fn alongside<T>(other: impl FnOnce() + Send, own: impl FnOnce() -> T) -> T {
    #[cfg(feature = "threads")]
    return rayon::in_place_scope(|scope| {
        scope.spawn(|_| other());
        own()
    });
    #[cfg(not(feature = "threads"))]
    {
        other();
        own()
    }
}
