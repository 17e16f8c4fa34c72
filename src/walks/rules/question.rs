//! A query as it was put, and the checks that make rules of it.

use smallvec::SmallVec;

use super::{
    budget::Budget,
    clearance::{checked_gap, checked_margin},
    length::Length,
    model::{Pin, Rules},
    rule::Rule,
    waypoint::Waypoint,
};
use crate::{
    grid::{Area, Board, Cell, Moves},
    limits::{Fault, MAX_MAGNITUDE, Meter, Result, Setting, hinted},
    notation::Order,
    numbers::Span,
};

const UNITS_A_CELL: u64 = 30;

/// What the caller has asked for. None of it has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) board: Board,
    pub(crate) moves: Moves,
    pub(crate) rule: Rule,
    pub(crate) starts: SmallVec<[Area; 1]>,
    pub(crate) goals: SmallVec<[Area; 1]>,
    pub(crate) first_arrival: bool,
    pub(crate) waypoints: Vec<Waypoint>,
    pub(crate) length: Length,
    pub(crate) turns: Span,
    pub(crate) straight: Span,
    pub(crate) margin: u64,
    pub(crate) gap: Option<u64>,
    pub(crate) cost: Option<Span>,
    pub(crate) sum: Option<Span>,
    pub(crate) order: Order,
}

impl Question {
    /// Whether its walks are written with their starts.
    pub(crate) fn names_starts(&self) -> bool {
        !matches!(self.starts[..], [Area::Cell(_)])
    }

    /// The rules, if the question is within the stated limits and its parts go together.
    pub(crate) fn checked(&self, meter: &Meter) -> Result<Rules> {
        self.check_moves()?;
        let starts = self.cells("start", &self.starts, meter)?;
        if starts.is_empty() {
            return Err(Fault::OffBoard.error("a walk needs a start"));
        }
        let mut goals = self.cells("goal", &self.goals, meter)?;
        if self.goals.contains(&Area::Any) {
            goals.clear();
        }
        let is_tour = starts.len() == 1 && starts[..] == goals[..];
        let waypoints = self.waypoints.iter().filter(|waypoint| waypoint.step().is_none());
        Ok(Rules {
            board: self.board.clone(),
            moves: self.moves.clone(),
            rule: self.rule,
            lengths: self.lengths(is_tour)?,
            first_arrival: self.first_arrival && !goals.is_empty(),
            allows_loops: self.length != Length::All || is_tour,
            starts,
            goals,
            heading: None,
            only_end: None,
            pins: self.pins()?,
            waypoints: waypoints.map(|waypoint| waypoint.cell()).collect(),
            turns: not_empty(self.turns, Setting::Turns)?,
            straight: not_empty(self.straight, Setting::Straight)?,
            margin: checked_margin(self.margin, &self.board)?,
            gap: checked_gap(self.gap, self.rule)?,
            budget: Budget {
                cost: within_limit(self.cost, Setting::Cost)?,
                sum: within_limit(self.sum, Setting::Sum)?,
                places: self.board.decimals(),
            },
            order: self.order,
        })
    }

    /// Fails unless the walks are finite in number, as they must be for `purpose`. Their budget and
    /// moves allow them the `implied` lengths.
    pub(crate) fn ensure_finite(&self, implied: Span, purpose: &str) -> Result<()> {
        let has_top = !matches!(self.length, Length::Within(span) if span.most().is_none());
        if has_top || implied.most <= MAX_MAGNITUDE || self.ensure_fillable("").is_ok() {
            return Ok(());
        }
        let steps = Setting::Steps.to("..20");
        let budget = self.sum.map(|_| Setting::Sum).or(self.cost.map(|_| Setting::Cost));
        Err(Fault::OutOfRange.error(match budget {
            _ if implied.most().is_some() => {
                hinted!("these walks can pass the limit of 10^18 steps; give a top, as in {}", steps)
            }
            Some(_) if self.board.step_costs().lightest == 0 => {
                hinted!("to {purpose}, the length needs a top, as in {}, since some cells weigh 0", steps)
            }
            Some(budget) => {
                hinted!("to {purpose}, {} needs a top, or else the length does, as in {}", budget, steps)
            }
            None => hinted!(
                "to {purpose}, the length needs a top, as in {}, unless the board is finite and the rule forbids revisits",
                steps
            ),
        }))
    }

    /// Fails unless a walk has a place of its own on each cell, as `what` needs.
    pub(crate) fn ensure_fillable(&self, what: &str) -> Result<()> {
        if self.rule.forbids_revisits() && self.board.size().is_some() {
            return Ok(());
        }
        Err(Fault::Malformed.error(hinted!(
            "{what} needs a finite board and a rule that forbids revisits, such as {}",
            Setting::Rule.to(Rule::SelfAvoiding)
        )))
    }

    fn check_moves(&self) -> Result<()> {
        let (moves, rule) = (&self.moves, self.rule);
        let conflict = if *moves == Moves::FOUR {
            return Ok(());
        } else if self.board.has_thin_walls() {
            hinted!("thin walls go with four moves only, not {}", Setting::Moves.to(moves))
        } else if self.board.has_arrows() {
            hinted!("arrows go with four moves only, not {}", Setting::Moves.to(moves))
        } else if rule == Rule::NoTouchingCorners {
            let (rule, moves) = (Setting::Rule.to(rule), Setting::Moves.to(moves));
            hinted!("{} goes with four moves only, not {}", rule, moves)
        } else if rule != Rule::Free && moves.all_jumps().any(|jump| jump == jump.opposite()) {
            hinted!("the move [] stays put, so it needs {}", Setting::Rule.to(Rule::Free))
        } else {
            return Ok(());
        };
        Err(Fault::Malformed.error(conflict))
    }

    fn lengths(&self, is_tour: bool) -> Result<Span> {
        let past_limit = |steps: u128| {
            Fault::OutOfRange.error(format!("{steps} steps are past the limit of 10^18"))
        };
        let span = match self.length {
            Length::Within(span) => not_empty(span, Setting::Steps)?,
            Length::All => {
                self.ensure_fillable("a walk through every cell")?;
                let steps = self.board.open_cells().unwrap_or(1) - u128::from(!is_tour);
                u64::try_from(steps).map_err(|_| past_limit(steps))?.into()
            }
        };
        match span.most().unwrap_or(span.least) {
            0..=MAX_MAGNITUDE => Ok(Span { most: span.most.min(MAX_MAGNITUDE), ..span }),
            steps => Err(past_limit(steps.into())),
        }
    }

    fn pins(&self) -> Result<Vec<Pin>> {
        let mut pins = Vec::new();
        for waypoint in &self.waypoints {
            self.check_cell("waypoint", waypoint.cell())?;
            pins.extend(waypoint.step().map(|step| Pin { step, cell: waypoint.cell() }));
        }
        pins.sort_unstable();
        pins.dedup();
        if let Some([a, b]) = pins.windows(2).find(|pair| pair[0].step == pair[1].step) {
            return Err(Fault::Malformed.error(format!(
                "both {} and {} are set for step {}; a walk is on one cell at a time",
                a.cell, b.cell, a.step
            )));
        }
        match pins.last() {
            Some(Pin { step, cell }) if *step > MAX_MAGNITUDE => Err(Fault::OutOfRange
                .error(format!("the waypoint {cell}@{step} is past the limit of 10^18 steps"))),
            _ => Ok(pins),
        }
    }

    /// The open cells of `areas`, sorted and distinct.
    fn cells(&self, role: &str, areas: &[Area], meter: &Meter) -> Result<SmallVec<[Cell; 1]>> {
        if let [Area::Cell(cell)] = *areas {
            return self.check_cell(role, cell).map(|()| SmallVec::from_buf([cell]));
        }
        let mut cells = SmallVec::new();
        for &area in areas {
            match area {
                Area::Cell(cell) => self.check_cell(role, cell).map(|()| cells.push(cell))?,
                Area::Any if role == "goal" && self.board.size().is_some() => {}
                _ if self.board.size().is_none() => {
                    return Err(Fault::OffBoard.error(format!(
                        "the {role} \"{area}\" needs a finite board; on the plane, name a cell"
                    )));
                }
                word => self.add_open_cells(role, word, &mut cells, meter)?,
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    fn add_open_cells(
        &self,
        role: &str,
        word: Area,
        cells: &mut SmallVec<[Cell; 1]>,
        meter: &Meter,
    ) -> Result<()> {
        let before = cells.len();
        for rect in word.rects(&self.board) {
            // A list that grows holds up to twice what it needs.
            meter.hold(2.0 * (cells.len() as f64 + rect.area()) * size_of::<Cell>() as f64)?;
            for cell in rect.cells() {
                meter.spend(UNITS_A_CELL)?;
                cells.extend(self.board.is_open(cell).then_some(cell));
            }
        }
        if cells.len() > before {
            return Ok(());
        }
        Err(Fault::OffBoard
            .error(format!("the {role} \"{word}\" is all wall; choose an open cell")))
    }

    fn check_cell(&self, role: &str, cell: Cell) -> Result<()> {
        match self.board.size() {
            None if cell.row().unsigned_abs().max(cell.col().unsigned_abs()) > MAX_MAGNITUDE => {
                Err(Fault::OutOfRange.error(format!("the {role} {cell} is past the limit of 10^18 for a coordinate")))
            }
            Some(size) if !self.board.contains(cell) => Err(Fault::OffBoard.error(format!(
                "the {role} {cell} is outside the {size} board, whose cells run from 0,0 to {},{} (row first)",
                size.rows() - 1,
                size.cols() - 1
            ))),
            _ if !self.board.is_open(cell) => Err(Fault::OffBoard.error(format!(
                "the {role} {cell} is on a wall; choose an open cell (row first, from 0)"
            ))),
            _ => Ok(()),
        }
    }
}

fn within_limit(total: Option<Span>, setting: Setting) -> Result<Span> {
    match total.unwrap_or_default() {
        Span { least: u64::MAX, .. } => {
            Err(Fault::OutOfRange.error(hinted!("{} must be below 2^64 - 1", setting)))
        }
        total => not_empty(total, setting),
    }
}

fn not_empty(span: Span, setting: Setting) -> Result<Span> {
    if !span.is_empty() {
        return Ok(span);
    }
    Err(Fault::Malformed
        .error(hinted!("the range {span} for {} is empty; put its lower end first", setting)))
}
