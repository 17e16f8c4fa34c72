//! A walk as it is drawn: each bounce or circuit once, and long repeats as straight lines.

use crate::{
    grid::{Cell, Jump, Rect},
    notation::{Run, Walk},
};

/// A repeat that drifts for more steps than this is too fine to see.
const LONGEST_DRAWN_REPEAT: u64 = 1 << 12;
/// No picture can label more.
const KEPT_BOUNCES: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Trace<'a> {
    walk: &'a Walk,
    pub(super) start: Cell,
    /// How many of the walk's steps are shown.
    steps: u64,
    pub(super) extent: Rect,
    pub(super) bounces: Vec<Bounce>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounce {
    pub(super) cell: Cell,
    pub(super) times: u64,
}

impl<'a> Trace<'a> {
    pub(super) fn new(walk: &'a Walk, start: Cell, steps: u64) -> Self {
        let trace = Trace { walk, start, steps, extent: Rect::of(start), bounces: Vec::new() };
        let mut extent = trace.extent;
        let bounces = trace.follow(|cell| extent = extent.including(cell));
        Trace { extent, bounces, ..trace }
    }

    /// Calls `line_to` with each cell that the line goes straight to, and returns the bounces.
    pub(super) fn follow(&self, line_to: impl FnMut(Cell)) -> Vec<Bounce> {
        let mut pen = Pen { at: self.start, line_to, swing: None, bounces: Vec::new() };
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
        pen.bounces
    }
}

struct Pen<F> {
    at: Cell,
    line_to: F,
    /// Steps back and forth from `at` that are not drawn yet.
    swing: Option<Swing>,
    bounces: Vec<Bounce>,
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
