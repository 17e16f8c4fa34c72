//! A walk as it is drawn: each bounce or circuit once, and long repeats as straight lines.

use std::{borrow::Cow, collections::BTreeSet};

use crate::{
    grid::{Cell, Jump, Rect},
    notation::{Run, Walk},
};

/// A repeat that drifts for more steps than this is too fine to see.
const LONGEST_DRAWN_REPEAT: u64 = 1 << 12;
/// No picture can label more.
const KEPT_BOUNCES: usize = 16;
const KEPT_STAYS: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct Trace<'a> {
    walk: Cow<'a, Walk>,
    pub(super) start: Cell,
    /// How many of the walk's steps are shown.
    steps: u64,
    pub(super) extent: Rect,
    pub(super) bounces: Vec<Bounce>,
    /// The cells on which it takes the move `[]`.
    pub(super) stays: BTreeSet<Cell>,
    /// Whether some step is diagonal, or longer.
    pub(super) has_jumps: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounce {
    pub(super) cell: Cell,
    pub(super) times: u64,
}

impl<'a> Trace<'a> {
    pub(super) fn new(walk: Cow<'a, Walk>, start: Cell, steps: u64) -> Self {
        let is_jump = |jump: &Jump| jump.as_move().is_none() && *jump != Jump::default();
        let has_jumps = walk.runs().any(|run| run.pattern.iter().any(is_jump));
        let (mut extent, bounces, stays) = (Rect::of(start), Vec::new(), BTreeSet::new());
        let trace = Trace { walk, start, steps, extent, bounces, stays, has_jumps };
        let Pen { bounces, stays, .. } = trace.draw(|cell| extent = extent.including(cell));
        Trace { extent, bounces, stays, ..trace }
    }

    /// The steps that are shown.
    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// Every cell in turn, with no repeat left out.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..=self.steps).zip(self.walk.cells(self.start)).map(|(_, cell)| cell)
    }

    /// Calls `line_to` with each cell that the line goes straight to.
    pub(super) fn follow(&self, line_to: impl FnMut(Cell)) {
        self.draw(line_to);
    }

    fn draw<F: FnMut(Cell)>(&self, line_to: F) -> Pen<F> {
        let (bounces, stays) = (Vec::new(), BTreeSet::new());
        let mut pen = Pen { at: self.start, line_to, swing: None, bounces, stays };
        let mut left = self.steps;
        for Run { pattern, times } in self.walk.runs() {
            let whole = Run { pattern, times: times.min(left / pattern.len() as u64) };
            pen.run(whole);
            left -= whole.steps();
            if whole.times < times {
                pattern[..left as usize].iter().for_each(|&step| pen.step(step));
                break;
            }
        }
        pen.settle();
        pen
    }
}

struct Pen<F> {
    at: Cell,
    line_to: F,
    /// Steps back and forth from `at` that are not drawn yet.
    swing: Option<Swing>,
    bounces: Vec<Bounce>,
    stays: BTreeSet<Cell>,
}

#[derive(Clone, Copy)]
struct Swing {
    first: Jump,
    steps: u64,
}

impl<F: FnMut(Cell)> Pen<F> {
    fn run(&mut self, run: Run) {
        let lap = |pen: &mut Self| run.pattern.iter().for_each(|&step| pen.step(step));
        if run.times < 2 {
            return (0..run.times).for_each(|_| lap(self));
        }
        let is_circuit = run.after(Cell::default(), 1) == Cell::default();
        if !is_circuit && run.steps() <= LONGEST_DRAWN_REPEAT {
            return (0..run.times).for_each(|_| lap(self));
        }
        self.settle();
        let start = self.at;
        lap(self);
        self.settle();
        if is_circuit {
            self.note(Bounce { cell: start, times: run.times });
        } else {
            self.go_to(run.after(start, run.times));
        }
    }

    /// Plain text stores no repeats, so bounces are also spotted step by step.
    fn step(&mut self, step: Jump) {
        match &mut self.swing {
            _ if step == Jump::default() => {
                self.settle();
                self.stays.extend((self.stays.len() < KEPT_STAYS).then_some(self.at));
            }
            Some(Swing { first, steps })
                if step == [*first, first.opposite()][*steps as usize % 2] =>
            {
                *steps += 1
            }
            _ => {
                self.settle();
                self.swing = Some(Swing { first: step, steps: 1 });
            }
        }
    }

    fn settle(&mut self) {
        let Some(Swing { first, steps }) = self.swing.take() else { return };
        if steps >= 4 {
            self.note(Bounce { cell: self.at, times: steps / 2 });
        }
        let drawn = steps.min(2 + steps % 2) as usize;
        [first, first.opposite(), first][..drawn]
            .iter()
            .for_each(|&step| self.go_to(self.at.jump(step)));
    }

    fn go_to(&mut self, cell: Cell) {
        self.at = cell;
        (self.line_to)(cell);
    }

    fn note(&mut self, bounce: Bounce) {
        if self.bounces.len() < KEPT_BOUNCES {
            self.bounces.push(bounce);
        }
    }
}
