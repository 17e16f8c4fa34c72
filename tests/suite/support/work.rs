//! Bounds a query by counted work, which is the same on any machine.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU32, Ordering},
};

use exactwalk::{Limits, Query};

/// The query, cancelled after about `millis` of work as the meter counts it, not the clock.
pub fn within_work(query: &Query, millis: u32) -> Query {
    let reports = AtomicU32::new(0);
    query.clone().limits(Limits::default().time(None).observer(move |_| {
        let is_over = reports.fetch_add(1, Ordering::Relaxed) >= millis;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }))
}
