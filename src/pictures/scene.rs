//! What a picture shows, in cells. Every form of picture is made from this.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{
    lattice::Lattice,
    marks::{Mark, Role, Sign},
    trace::Trace,
};
use crate::{
    formats::WeightsFile,
    grid::{Board, Cell, Rect, Weights},
    splits::{Border, Parts},
    walks::CellCount,
};

/// A side of the board no longer than this is always shown whole.
const SMALL_SIDE: i64 = 40;

#[derive(Clone, Debug)]
pub(super) struct Scene<'a> {
    pub(super) title: String,
    /// The cells in view.
    pub(super) frame: Rect,
    /// The cells that must stay in view, if the frame is cropped to fit.
    pub(super) subject: Rect,
    pub(super) lattice: Lattice,
    /// The number that the key gives to row 0 and column 0.
    pub(super) counts_from: i64,
    pub(super) backdrop: Backdrop<'a>,
    pub(super) line: Option<Line<'a>>,
    /// Later ones lie on top.
    pub(super) marks: Vec<Mark>,
    /// If there are any, it is a sheet, and shows these in place of all else.
    pub(super) panels: Vec<Scene<'a>>,
}

#[derive(Clone, Debug)]
pub(super) enum Backdrop<'a> {
    Board {
        board: Board,
        roles: Vec<(Cell, Role)>,
        shading: Shading,
    },
    /// The file, if there is one, gives the cells with no data and the place on earth.
    Weights {
        weights: Cow<'a, Weights>,
        decimals: u32,
        parts: Option<Parts>,
        file: Option<&'a WeightsFile>,
    },
}

#[derive(Clone, Debug)]
pub(super) enum Shading {
    None,
    Landings(Vec<Cell>),
    Counts(Vec<CellCount>),
}

#[derive(Clone, Debug)]
pub(super) enum Line<'a> {
    /// Runs through the middles of cells.
    Walk(Trace<'a>),
    /// Runs along their edges.
    Border(Border),
}

impl<'a> Scene<'a> {
    /// Just the backdrop, in squares.
    pub(super) fn new(title: String, frame: Rect, backdrop: Backdrop<'a>) -> Self {
        let (lattice, line, marks, panels) = (Lattice::Square, None, Vec::new(), Vec::new());
        Scene {
            title,
            frame,
            subject: frame,
            lattice,
            counts_from: 0,
            backdrop,
            line,
            marks,
            panels,
        }
    }

    pub(super) fn trace(&self) -> Option<&Trace<'a>> {
        if let Some(Line::Walk(trace)) = &self.line { Some(trace) } else { None }
    }

    /// `subject` with some ground around it, or all of `board` if that is not much more.
    pub(super) fn frame(subject: Rect, board: &Board) -> Rect {
        let span = |first: i64, last: i64, side: Option<u64>| -> RangeInclusive<i64> {
            let margin = 1 + (last - first) / 16 + if side.is_some() { 3 } else { 0 };
            match side.map(|side| side as i64) {
                None => first - margin..=last + margin,
                // A bad step may lie just off the board.
                Some(side) if side <= SMALL_SIDE || side / 3 <= last - first => {
                    first.min(0)..=last.max(side - 1)
                }
                Some(side) => {
                    (first - margin).max(first.min(0))..=(last + margin).min(last.max(side - 1))
                }
            }
        };
        let rows =
            span(subject.first.row(), subject.last.row(), board.size().map(|size| size.rows()));
        let cols =
            span(subject.first.col(), subject.last.col(), board.size().map(|size| size.cols()));
        Rect {
            first: Cell::new(*rows.start(), *cols.start()),
            last: Cell::new(*rows.end(), *cols.end()),
        }
    }

    /// The frame, or just this many rows and columns of it if they can hold the subject.
    pub(super) fn frame_within(&self, rows: usize, cols: usize) -> Rect {
        let (frame, subject) = (self.frame, self.subject);
        let (rows, cols) = (frame.rows().min(rows as u64), frame.cols().min(cols as u64));
        if subject.rows() > rows || subject.cols() > cols {
            return frame;
        }
        let centred = subject
            .first
            .shifted(-((rows - subject.rows()) as i64) / 2, -((cols - subject.cols()) as i64) / 2);
        let (down, across) = (rows as i64 - 1, cols as i64 - 1);
        let first = Cell::new(
            centred.row().clamp(frame.first.row(), frame.last.row() - down),
            centred.col().clamp(frame.first.col(), frame.last.col() - across),
        );
        Rect { first, last: first.shifted(down, across) }
    }

    /// What each letter in the picture stands for.
    pub(super) fn key(&self) -> Vec<String> {
        let mut signs: Vec<Sign> = self.marks.iter().map(|mark| mark.sign).collect();
        signs.sort_by_key(|sign| "SGEX*+@".find(sign.letter()));
        signs.dedup();
        let mut key: Vec<String> = signs.into_iter().map(Sign::meaning).collect();
        let stays = self.trace().is_some_and(|trace| !trace.stays.is_empty());
        key.extend(stays.then(|| "o stays put".to_owned()));
        key
    }
}
