//! Builds a walk of any length that fits a subgrid, by dividing the subgrid until its parts are plain.
//!
//! [`Subgrid::fits`] tells beforehand whether a division will work, so next to nothing is undone.

use super::{
    cut::Cut,
    fingers::{BYTES_A_FINGER, Fingers, lay_direct},
    rect_sides::sideways,
    stir::stir,
    strip::Strip,
    subgrid::Subgrid,
    winding::random_cut,
};
use crate::{
    grid::{Cell, Move},
    limits::{Meter, Result, Stop, Undecided},
    notation::Walk,
    numbers::Random,
};

const UNITS_A_PART: u64 = 100;
const UNITS_A_VARIED_STEP: f64 = 200.0;
/// A growing list may hold twice what it needs, and a strip copies it.
const BYTES_HELD_A_BYTE: f64 = 3.0;
const RANDOM_CUTS_TRIED: usize = 8;
/// Random cuts may shave off little at a time. Plain ones halve, which keeps the stack shallow.
const DEEPEST_RANDOM_CUT: usize = 100;
/// Two sides of 10^18 can be halved 120 times. No subgrid is known to come near this guard.
const DEEPEST: usize = 500;
/// A crowded part of fewer steps than `SMALL`, within more divisions than `SHALLOW`, is filled plainly.
const SMALL: u64 = 20;
const SHALLOW: usize = 8;

/// A walk of `steps`, which must fit `subgrid`. It looks random if `random` is given.
pub(super) fn build(
    subgrid: Subgrid,
    steps: u64,
    mut random: Option<&mut Random>,
    meter: &Meter,
) -> Result<Walk> {
    if random.is_some() {
        meter.hold(steps as f64 * BYTES_HELD_A_BYTE)?;
        meter.plan(steps as f64 * UNITS_A_VARIED_STEP)?;
    } else {
        meter.hold(compact_bytes(subgrid, steps) as f64)?;
    }
    let mut walk = Walk::default();
    Builder { random: random.as_deref_mut(), meter, bytes: 0, depth: 0 }
        .lay(subgrid, steps, &mut walk)?;
    match random {
        Some(random) => stir(walk, random, meter),
        None => Ok(walk),
    }
}

/// What a compact walk may take to store: a few runs for each time that it spans the rectangle.
fn compact_bytes(subgrid: Subgrid, steps: u64) -> u64 {
    // A subgrid that fits has no more spans than its rectangle is wide, so at most 10^9.
    (steps / subgrid.rect.length() + 2) * 2 * BYTES_A_FINGER
}

struct Builder<'a> {
    random: Option<&'a mut Random>,
    meter: &'a Meter,
    /// About what the fingers so far take to store.
    bytes: u64,
    /// How many divisions the present subgrid lies within.
    depth: usize,
}

impl Builder<'_> {
    fn lay(&mut self, subgrid: Subgrid, steps: u64, out: &mut Walk) -> Result<()> {
        self.meter.spend(UNITS_A_PART)?;
        let is_straight =
            subgrid.from.row() == subgrid.to.row() || subgrid.from.col() == subgrid.to.col();
        if steps == subgrid.shortest() && (is_straight || self.random.is_none()) {
            lay_direct(subgrid.from, subgrid.to, out);
            return Ok(());
        }
        if self.depth == DEEPEST {
            let message = "this walk needs more nested divisions than the stack allows";
            return Err(Undecided::new(Stop::Memory, message.to_owned()).into());
        }
        self.depth += 1;
        let laid = self.lay_winding(subgrid, steps, out);
        self.depth -= 1;
        laid
    }

    fn lay_winding(&mut self, subgrid: Subgrid, steps: u64, out: &mut Walk) -> Result<()> {
        // Stirring hides how the small crowded parts of a large walk were filled.
        let is_hidden = self.depth > SHALLOW
            && steps < SMALL
            && subgrid.rect.cell_count() < u128::from(steps) * 3 / 2;
        let random = self.random.as_mut().filter(|_| self.depth < DEEPEST_RANDOM_CUT && !is_hidden);
        let is_varied = random.is_some() && subgrid.rect.width() > 2;
        if let Some(random) = random
            && let Some(cut) =
                (0..RANDOM_CUTS_TRIED).find_map(|_| random_cut(subgrid, steps, random))
        {
            return self.lay_cut(cut, out);
        }
        if !is_varied
            && steps > subgrid.shortest()
            && let Some(fingers) = Fingers::best(subgrid, steps)
            && fingers.bytes() <= compact_bytes(subgrid, steps)
        {
            return self.lay_fingers(fingers, out);
        }
        self.divide(subgrid, steps, out)
    }

    /// Lines along the rectangle come first, as they keep its parts long and their runs few.
    fn divide(&mut self, subgrid: Subgrid, steps: u64, out: &mut Walk) -> Result<()> {
        let along = subgrid.rect.long_way();
        // Strips beside neighbouring ends would peel off one line at a time.
        if subgrid.shortest() == 1
            && let Some(cut) = Cut::plain(subgrid, steps, along)
        {
            return self.lay_cut(cut, out);
        }
        for way in [sideways(along)[0], along] {
            if let Some(cut) = Cut::plain(subgrid, steps, way) {
                return self.lay_cut(cut, out);
            }
            for strip in
                Strip::all(subgrid, steps, way).chain(Strip::all(subgrid, steps, way.opposite()))
            {
                if self.try_strip(strip, steps, out)? {
                    return Ok(());
                }
            }
        }
        // A few subgrids in small rectangles do not divide.
        debug_assert!(
            subgrid.rect.cell_count() <= 20,
            "{subgrid:?} does not divide for {steps} steps"
        );
        let mut cells = vec![subgrid.from];
        assert!(self.search(subgrid, steps, &mut cells), "a length that fits has a walk");
        cells.windows(2).for_each(|pair| out.push(pair[0].jump_to(pair[1])));
        Ok(())
    }

    fn lay_fingers(&mut self, fingers: Fingers, out: &mut Walk) -> Result<()> {
        self.bytes += fingers.bytes() + 2 * BYTES_A_FINGER;
        self.meter.hold(self.bytes as f64 * BYTES_HELD_A_BYTE)?;
        self.meter.spend(fingers.bytes())?;
        fingers.lay(out);
        Ok(())
    }

    fn lay_cut(&mut self, cut: Cut, out: &mut Walk) -> Result<()> {
        self.lay(cut.near.subgrid, cut.near.steps, out)?;
        out.push(cut.crossing);
        self.lay(cut.far.subgrid, cut.far.steps, out)
    }

    /// Fills the inner subgrid and leaves the rest to the strip, if the inner walk runs beside it.
    fn try_strip(&mut self, strip: Strip, steps: u64, out: &mut Walk) -> Result<bool> {
        let inner_steps = strip.inner.longest();
        if steps <= inner_steps {
            return self.lay(strip.inner, steps, out).map(|()| true);
        }
        let mut inner = Walk::default();
        self.lay(strip.inner, inner_steps, &mut inner)?;
        let Some(opening) = strip.opening(&inner) else { return Ok(false) };
        let lay_detour = |out: &mut Walk| self.lay(opening.detour, steps - inner_steps - 1, out);
        strip.splice(&inner, &opening, out, lay_detour).map(|()| true)
    }

    /// Tries every way to carry `cells` on to the subgrid's end in `left` more steps.
    fn search(&mut self, subgrid: Subgrid, left: u64, cells: &mut Vec<Cell>) -> bool {
        let (here, mut ways) = (cells[cells.len() - 1], Move::ALL);
        if here == subgrid.to || here.distance(subgrid.to) > left {
            return here == subgrid.to && left == 0;
        }
        self.random.iter_mut().for_each(|random| random.shuffle(&mut ways));
        for next in ways.map(|way| here.step(way)) {
            if subgrid.rect.contains(next) && !cells.contains(&next) {
                cells.push(next);
                if self.search(subgrid, left - 1, cells) {
                    return true;
                }
                cells.pop();
            }
        }
        false
    }
}
