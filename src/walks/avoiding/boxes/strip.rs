//! Dividing a subgrid in two, by a line past both its ends that the walk crosses and crosses back.

use super::subgrid::Subgrid;
use crate::{
    grid::{Cell, Move, Rect},
    limits::Result,
    notation::Walk,
};

/// A subgrid whose rectangle has lost a strip from one side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub(super) inner: Subgrid,
    pub(super) side: Move,
    pub(super) outer: Rect,
}

/// A step of the inner walk that runs beside the strip.
pub(super) struct Opening {
    run: usize,
    lap: u64,
    place: usize,
    /// What takes the step's place, between a move into the strip and a move out.
    pub(super) detour: Subgrid,
}

impl Strip {
    /// The strips on `side`, deepest first, that allow a walk of `steps` as far as room goes.
    pub(super) fn all(subgrid: Subgrid, steps: u64, side: Move) -> impl Iterator<Item = Strip> {
        let outermost =
            if subgrid.from.progress(side, subgrid.to) > 0 { subgrid.to } else { subgrid.from };
        let margins = 0..subgrid.rect.room(outermost, side).min(4);
        let strips = margins.map(move |margin| {
            let edge = outermost.ahead(side, margin);
            let inner = Subgrid { rect: subgrid.rect.up_to(edge, side), ..subgrid };
            Strip { inner, side, outer: subgrid.rect.beyond(edge, side) }
        });
        strips.filter(move |strip| u128::from(steps) <= strip.most())
    }

    fn most(self) -> u128 {
        let area = self.outer.cell_count();
        u128::from(self.inner.longest()) + if self.outer.width() > 1 { area } else { area.min(2) }
    }

    /// Where `inner`, a walk of the inner subgrid, can turn off into the strip.
    pub(super) fn opening(self, inner: &Walk) -> Option<Opening> {
        let mut start = self.inner.from;
        for (index, run) in inner.runs().enumerate() {
            // A run drifts steadily, so it is outermost in its first lap or its last.
            for lap in [0, run.times - 1] {
                let mut cell = run.after(start, lap);
                for (place, &step) in run.pattern.iter().enumerate() {
                    if let Some(detour) = self.detour(cell, cell.jump(step)) {
                        return Some(Opening { run: index, lap, place, detour });
                    }
                    cell = cell.jump(step);
                }
            }
            start = run.after(start, run.times);
        }
        None
    }

    fn detour(self, before: Cell, after: Cell) -> Option<Subgrid> {
        let (from, to) = (before.step(self.side), after.step(self.side));
        let rect = self.outer;
        (rect.contains(from) && rect.contains(to)).then_some(Subgrid { rect, from, to })
    }

    /// Adds `inner` to `out`, with what `lay_detour` adds at the opening.
    pub(super) fn splice(
        self,
        inner: &Walk,
        opening: &Opening,
        out: &mut Walk,
        mut lay_detour: impl FnMut(&mut Walk) -> Result<()>,
    ) -> Result<()> {
        for (index, run) in inner.runs().enumerate() {
            if index != opening.run {
                out.repeat(run.pattern, run.times);
                continue;
            }
            out.repeat(run.pattern, opening.lap);
            out.repeat(&run.pattern[..opening.place], 1);
            out.push(self.side);
            lay_detour(out)?;
            out.push(self.side.opposite());
            out.repeat(&run.pattern[opening.place + 1..], 1);
            out.repeat(run.pattern, run.times - opening.lap - 1);
        }
        Ok(())
    }
}
