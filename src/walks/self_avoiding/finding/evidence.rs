//! Chooses the plainest true reason for a walk's absence.

use crate::{
    limits::{MAX_MAGNITUDE, Result},
    walks::{reason::NoWalk, task::Task},
};

/// What is known of a task that has been proven to have no walk.
pub(super) struct Evidence {
    /// The fewest steps to each goal that a route may lead to. The least is exact, each has the
    /// right parity, and none that is truly within the task's length is left out or put past it.
    pub(super) distances: Vec<u64>,
    /// No walk has more steps than this.
    pub(super) most: u64,
}

impl Evidence {
    /// The reason. `works` may miss a length that has a walk, but accepts no other.
    pub(super) fn reason(
        &self,
        task: &Task,
        works: impl FnMut(u64) -> Result<bool>,
    ) -> Result<NoWalk> {
        let steps = task.steps;
        if task.goals.is_empty() {
            // With a free end, any longer walk would begin with one of this length.
            return Ok(NoWalk::NoRoom { steps, most: self.most.min(steps - 1) });
        }
        let Some(&distance) = self.distances.iter().min() else { return Ok(NoWalk::WalledOff) };
        let has_colour = |&distance: &u64| distance <= steps && distance % 2 == steps % 2;
        Ok(if distance > steps {
            NoWalk::TooFar { steps, distance }
        } else if self.most < steps {
            NoWalk::NoRoom { steps, most: self.most }
        } else if self.distances.iter().any(has_colour) {
            NoWalk::NoSuchLength { steps, working: working(steps, distance, works)? }
        } else {
            NoWalk::Parity { steps, distance, working: working(steps, distance, works)? }
        })
    }
}

/// A length that works below `steps`, and one above if there is one close by.
fn working(
    steps: u64,
    shortest: u64,
    mut works: impl FnMut(u64) -> Result<bool>,
) -> Result<Vec<u64>> {
    let mut first = |lengths: [u64; 2]| -> Result<Option<u64>> {
        for length in lengths {
            if length == shortest || (length > shortest && works(length)?) {
                return Ok(Some(length));
            }
        }
        Ok(None)
    };
    let below = first([1, 2].map(|less| steps.saturating_sub(less)))?.unwrap_or(shortest);
    let above = first([1, 2].map(|more| steps + more))?;
    Ok([below].into_iter().chain(above.filter(|&length| length <= MAX_MAGNITUDE)).collect())
}
