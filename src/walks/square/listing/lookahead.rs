//! Keeps a listing out of dead ends, without counting anything.

use rustc_hash::FxHashSet;

use crate::{
    limits::{Meter, Result},
    walks::square::{
        extent::Extent,
        task::{BasicRule, Position, Task},
    },
};

const UNITS_A_MOVE: u64 = 30;
const BYTES_AN_ENTRY: f64 = 96.0;
/// Between searches, more dead ends than this are forgotten.
const DEAD_ENDS_KEPT: usize = 1 << 20;

/// Tells exactly whether a trail has an ending.
///
/// It searches depth first, but never where the goals are too far, and remembers each state that
/// led nowhere. The ending that it finds is the least, which is the one that a listing asks about
/// next.
pub(super) struct Lookahead {
    task: Task,
    extent: Extent,
    /// The positions of the last ending found that the listing has yet to reach, the next one last.
    ending: Vec<Position>,
    dead_ends: FxHashSet<Position>,
    search: Vec<Frame>,
}

struct Frame {
    at: Position,
    moves_tried: usize,
}

impl Lookahead {
    pub(super) fn new(task: &Task, meter: &Meter) -> Result<Self> {
        Ok(Lookahead {
            task: task.clone(),
            extent: Extent::new(task, meter)?,
            ending: Vec::new(),
            dead_ends: FxHashSet::default(),
            search: Vec::new(),
        })
    }

    pub(super) fn has_ending(&mut self, at: Position, meter: &Meter) -> Result<bool> {
        let is_known = self.ending.pop_if(|next| *next == at).is_some();
        Ok(is_known || self.is_promising(at) && self.find_ending(at, meter)?)
    }

    /// A free walk's future does not depend on its last move.
    fn state(&self, at: Position) -> Position {
        Position { last: at.last.filter(|_| self.task.rule != BasicRule::Free), ..at }
    }

    fn is_promising(&self, at: Position) -> bool {
        let fewest = self.extent.fewest_steps_from(at.cell);
        fewest.is_some_and(|fewest| fewest <= self.task.steps - at.taken)
            && !self.dead_ends.contains(&self.state(at))
    }

    fn find_ending(&mut self, from: Position, meter: &Meter) -> Result<bool> {
        if self.dead_ends.len() > DEAD_ENDS_KEPT {
            self.dead_ends.clear();
        }
        self.search.push(Frame { at: from, moves_tried: 0 });
        while let Some(Frame { at, moves_tried }) = self.search.last_mut() {
            meter.spend(UNITS_A_MOVE)?;
            let (at, step) = (*at, self.task.order.moves().get(*moves_tried).copied());
            *moves_tried += 1;
            if self.task.is_complete(at) {
                self.ending.clear();
                self.ending.extend(self.search.drain(..).skip(1).rev().map(|frame| frame.at));
                return Ok(true);
            }
            match step.map(|step| self.task.advance(at, step, |_| false)) {
                Some(Some(next)) if self.is_promising(next) => {
                    self.search.push(Frame { at: next, moves_tried: 0 });
                }
                Some(_) => {}
                None => {
                    self.dead_ends.insert(self.state(at));
                    self.search.pop();
                }
            }
            meter.hold((self.search.len() + self.dead_ends.len()) as f64 * BYTES_AN_ENTRY)?;
        }
        Ok(false)
    }
}
