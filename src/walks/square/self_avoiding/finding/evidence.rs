//! Chooses the plainest true reason for a walk's absence.

use crate::walks::{reason::NoWalk, square::task::Task};

/// What is known of a task that has been proven to have no walk.
pub(super) struct Evidence {
    /// The fewest steps to each goal that a route may lead to. The least is exact, each has the
    /// right parity, and none that is truly within the task's length is left out or put past it.
    pub(super) distances: Vec<u64>,
    /// No walk has more steps than this.
    pub(super) most: u64,
}

impl Evidence {
    /// The reason. The planner adds the lengths that would work.
    pub(super) fn reason(&self, task: &Task) -> NoWalk {
        let (steps, working) = (task.steps, Vec::new());
        if task.goals.is_empty() {
            // With a free end, any longer walk would begin with one of this length.
            return NoWalk::NoRoom { steps, most: self.most.min(steps - 1), shortage: None };
        }
        let Some(&distance) = self.distances.iter().min() else { return NoWalk::WalledOff };
        let has_colour = |&distance: &u64| distance <= steps && distance % 2 == steps % 2;
        if distance > steps {
            NoWalk::TooFar { steps, distance }
        } else if self.most < steps {
            NoWalk::NoRoom { steps, most: self.most, shortage: None }
        } else if self.distances.iter().any(has_colour) {
            NoWalk::NoSuchLength { steps, working }
        } else {
            NoWalk::Parity { steps, distance, working }
        }
    }
}
