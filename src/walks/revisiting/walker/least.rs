//! The least walk: take the least move that fits, and jump over whatever repeats.

use smallvec::SmallVec;

use super::feasibility::Feasibility;
use crate::{
    grid::{Cell, Jump, Rect},
    limits::{Meter, Result},
    notation::Walk,
    walks::method::Position,
};

const UNITS_A_CHOICE: u64 = 50;
/// A drifting lap is spelt out once, so a longer one is not worth storing as a repeat.
const LONGEST_DRIFTING_LAP: u64 = 1 << 20;
/// A zigzag has this many segments, and no least walk drifts by a lap of more.
const MOST_DRIFTING_SEGMENTS: usize = 4;

/// Carries `walk`, which has led to `from`, on to the last step or a waypoint. `None` if no move fits.
pub(crate) fn finish(
    feasibility: &mut (impl Feasibility + ?Sized),
    walk: Walk,
    from: Position,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let (period, recent) = (feasibility.period(), Vec::with_capacity(8));
    let mut walker = Walker { feasibility, meter, period, walk, recent, at: from, alike: 0 };
    while walker.at.left > 0 {
        if !walker.take_least_step()? {
            return Ok(None);
        } else if walker.feasibility.has_arrived(walker.at) {
            break;
        }
        walker.jump_over_repeats()?;
    }
    walker.store(walker.recent.len());
    Ok(Some(walker.walk))
}

/// A straight piece of the walk.
#[derive(Clone, Copy)]
struct Segment {
    jump: Jump,
    len: u64,
    end: Position,
}

struct Walker<'a, F: ?Sized> {
    feasibility: &'a mut F,
    meter: &'a Meter,
    period: u64,
    walk: Walk,
    /// What follows `walk`, and may yet turn out to repeat.
    recent: Vec<Segment>,
    at: Position,
    /// How many of the last steps have made one jump, and left the memory as it was.
    alike: u64,
}

impl<F: Feasibility + ?Sized> Walker<'_, F> {
    fn take_least_step(&mut self) -> Result<bool> {
        self.meter.spend(UNITS_A_CHOICE)?;
        let Some((_, jump, to)) = self.feasibility.next_fit(self.at, 0, self.meter)? else {
            return Ok(false);
        };
        let goes_straight = self.recent.last().is_some_and(|last| last.jump == jump);
        self.alike =
            (self.alike * u64::from(goes_straight) + 1) * u64::from(to.memory == self.at.memory);
        self.go_straight(jump, to).map(|()| true)
    }

    #[inline(always)]
    fn go_straight(&mut self, jump: Jump, end: Position) -> Result<()> {
        let len = self.at.left - end.left;
        self.at = end;
        match self.recent.last_mut() {
            Some(last) if last.jump == jump => *last = Segment { jump, len: last.len + len, end },
            _ => {
                if self.recent.len() == self.recent.capacity() {
                    // Room for the vector to double, and for the walk made from it.
                    self.meter.hold((3 * self.recent.len() * size_of::<Segment>()) as f64)?;
                }
                self.recent.push(Segment { jump, len, end });
            }
        }
        Ok(())
    }

    fn jump_over_repeats(&mut self) -> Result<()> {
        let newest = self.recent.len() - 1;
        let jump = self.recent[newest].jump;
        if self.alike >= self.period {
            let back = -(self.period as i64);
            let cell = self.at.cell.shifted(back * jump.rows(), back * jump.cols());
            let lap_start = Position { cell, left: self.at.left + self.period, ..self.at };
            let laps = self.further_laps(lap_start, Rect::of(cell).including(self.at.cell))?;
            self.go_straight(jump, after_laps(lap_start, self.at, laps))?;
        }
        // A bounce has two segments; a square or a zigzag four. Brent's method finds the rest.
        for segments in [2, 4, newest - (newest + 1).next_power_of_two() / 2] {
            if (2..=newest).contains(&segments) && self.repeat_last(segments)? {
                break;
            }
        }
        Ok(())
    }

    /// Stores the last `segments` as a repeat, if the walk would go on repeating them.
    fn repeat_last(&mut self, segments: usize) -> Result<bool> {
        let first = self.recent.len() - segments;
        let (before, lap) = (self.recent[first - 1], &self.recent[first..]);
        let (lap_start, steps) = (before.end, before.end.left - self.at.left);
        let is_circuit = lap_start.cell == self.at.cell;
        if (before.jump, lap_start.memory) != (lap[segments - 1].jump, self.at.memory)
            || !is_circuit && (segments > MOST_DRIFTING_SEGMENTS || steps > LONGEST_DRIFTING_LAP)
            || !steps.is_multiple_of(self.period)
        {
            return Ok(false);
        }
        let corners = lap.iter().take(MOST_DRIFTING_SEGMENTS).map(|segment| segment.end.cell);
        let laps =
            self.further_laps(lap_start, corners.fold(Rect::of(lap_start.cell), Rect::including))?;
        if laps == 0 {
            return Ok(false);
        }
        self.meter.hold(3.0 * steps as f64)?;
        let mut pattern = SmallVec::<[Jump; 16]>::new();
        for segment in &self.recent[first..] {
            (0..segment.len).for_each(|_| pattern.push(segment.jump));
        }
        self.store(first);
        self.walk.repeat(&pattern[..], laps + 1);
        self.at = after_laps(lap_start, self.at, laps);
        Ok(true)
    }

    /// How many more times the walk would take the lap that it has just taken from `lap_start`.
    ///
    /// No lesser move comes to fit on the way, so that is as long as the lap's end still fits. If
    /// the lap drifts, `bounds` must hold it.
    #[inline(always)]
    fn further_laps(&mut self, lap_start: Position, bounds: Rect) -> Result<u64> {
        let drift = self.at.cell.shifted(-lap_start.cell.row(), -lap_start.cell.col());
        // After a circuit the whole way to an end is still to go, which mostly settles the number.
        let (clear, to_go) = match drift == Cell::default() {
            true => (u64::MAX, self.feasibility.distance(self.at, self.meter)?),
            false => (self.feasibility.clear_laps(bounds, drift), 0),
        };
        if clear == 0 {
            return Ok(0);
        }
        let steady_steps = self.at.left.saturating_sub(self.feasibility.steady_from().max(to_go));
        let mut most = clear.min(steady_steps / (lap_start.left - self.at.left));
        let (mut least, mut probe) = (0, most);
        while least < most {
            if self.feasibility.fits(after_laps(lap_start, self.at, probe), self.meter)? {
                least = probe;
            } else {
                most = probe - 1;
            }
            probe = least + (most - least).div_ceil(2);
        }
        Ok(least)
    }

    /// Moves the first `segments` of the recent ones into the walk, and forgets the rest.
    fn store(&mut self, segments: usize) {
        for segment in &self.recent[..segments] {
            self.walk.repeat(&[segment.jump], segment.len);
        }
        self.recent.clear();
    }
}

/// Where `laps` more of the lap from `start` to `end` lead. They stay on the board.
fn after_laps(start: Position, end: Position, laps: u64) -> Position {
    let [rows, cols] = [end.cell.row() - start.cell.row(), end.cell.col() - start.cell.col()];
    Position {
        cell: end.cell.shifted(rows * laps as i64, cols * laps as i64),
        memory: end.memory,
        left: end.left - (start.left - end.left) * laps,
    }
}
