//! Work that runs without the GIL, and that Ctrl-C still stops.

use std::{
    cell::{Cell, RefCell},
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use exactwalk::{Error, Progress};
use pyo3::prelude::*;

use crate::errors::exception;

/// A look for signals takes the GIL, for which it may have to wait 5 ms.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// Work that is linear in fewer items than this is over in some milliseconds.
const MANY: usize = 1 << 20;
const STACK_BYTES: usize = 8 << 20;

static IS_FORKED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// What Python raised during this thread's work.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
}

/// Runs `work`, which must report to [`observe`].
pub fn watched<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    leave_a_dead_pool();
    let outcome = py.detach(work);
    // Cancelled work may still give its best answer, but the exception comes first.
    RAISED.take().map_or_else(|| outcome.map_err(exception), Err)
}

/// The observer of [`watched`] work. It runs Python's signal handlers now and then.
pub fn observe(_: Progress) -> ControlFlow<()> {
    let is_raised = || RAISED.with_borrow(Option::is_some);
    if !is_raised() && LAST_LOOK.get().elapsed() > BETWEEN_LOOKS {
        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
            cancel(error);
        }
        LAST_LOOK.set(Instant::now());
    }
    if is_raised() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Ends this thread's [`watched`] work with `error`.
pub fn cancel(error: PyErr) {
    RAISED.set(Some(error));
}

/// Runs `work`, which is linear in `items` and reports to no observer.
pub fn linear<T: Send + 'static>(
    py: Python<'_>,
    items: usize,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    if items < MANY { watched(py, work) } else { aside(py, |_| work(), || Ok(())) }
}

/// What work on a thread of its own tells the one that waits.
pub enum Event {
    Request,
    End,
}

/// Runs `work` on a thread of its own, and calls `serve` for each of its requests.
///
/// After an exception nobody waits for that thread. It never calls Python, so it can run out alone.
pub fn aside<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Sender<Event>) -> Result<T, Error> + Send + 'static,
    mut serve: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let (tell, mut events) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        leave_a_dead_pool();
        let outcome = catch_unwind(AssertUnwindSafe(|| work(tell.clone())));
        let _ = tell.send(Event::End);
        outcome
    })?;
    loop {
        let events = &mut events;
        let event = py.detach(move || events.recv_timeout(BETWEEN_LOOKS));
        py.check_signals()?;
        match event {
            Ok(Event::Request) => serve()?,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Ok(Event::End) | Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    let outcome = py.detach(|| worker.join()).flatten();
    outcome.unwrap_or_else(|panic| resume_unwind(panic)).map_err(exception)
}

#[pyfunction]
pub fn after_fork() {
    IS_FORKED.store(true, Relaxed);
}

/// A forked process has its parent's pool but not its threads, so work sent there would never end.
/// This makes the calling thread a pool of one, for good.
fn leave_a_dead_pool() {
    if IS_FORKED.load(Relaxed) && rayon::current_thread_index().is_none() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        std::mem::forget(pool);
    }
}
