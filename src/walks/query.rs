//! Putting a question about walks.

use super::rules::{Length, Question, Rule, Rules, Waypoint, cost_of};
use crate::{
    grid::{Area, Board, Cell, Clue, ClueKind, Moves},
    limits::{Fault, Limits, Meter, Result},
    notation::{Order, Run, Walk},
    numbers::{Amount, Span},
};

/// A question about walks: on what board, from where, how long, and under what rules.
///
/// Build it with [`Query::new`] or [`Query::on`], and the methods that return `Self`, then ask any number of
/// questions. Every question takes every combination of these. A query shares its board's cells, so
/// it is cheap to make, and may outlive the board or go to another thread.
///
/// # Errors
/// Each question fails with [`Error::Input`](crate::Error::Input) if a start, goal or waypoint is not an
/// open cell, a coordinate or the length is past 10^18, or two settings rule each other out. It fails with
/// [`Error::Undecided`](crate::Error::Undecided) if it cannot be answered within the [`Limits`].
///
/// ```
/// # use exactwalk::{Board, Query};
/// let board = Board::open(3, 4)?;
/// let query = Query::new(&board, (1, 2), 5).to((2, 0));
/// assert_eq!(query.walk()?.found().unwrap().to_string(), "DLLRL");
/// assert_eq!(query.count()?.to_u64(), Some(query.list()?.count() as u64));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    pub(super) question: Question,
    limits: Limits,
    /// The numbers that the waypoints came from, for pictures.
    clues: Vec<Clue>,
}

impl Query {
    /// The walks of exactly `steps` steps from `start`: free, and ending anywhere.
    pub fn new(board: &Board, start: impl Into<Cell>, steps: u64) -> Self {
        let question = Question {
            board: board.clone(),
            moves: Moves::FOUR,
            rule: Rule::Free,
            starts: [Area::Cell(start.into())].into(),
            goals: Default::default(),
            first_arrival: false,
            waypoints: Vec::new(),
            length: steps.into(),
            turns: Span::ANY,
            straight: Span::ANY,
            margin: 0,
            gap: None,
            cost: None,
            sum: None,
            order: Order::default(),
        };
        Query { question, limits: Limits::default(), clues: Vec::new() }
    }

    /// The free walks of any length from 0,0, for the other methods to narrow down.
    ///
    /// ```
    /// # use exactwalk::{Area, Board, Query, Rule};
    /// let board = Board::open(12, 20)?;
    /// let tracks = Query::on(&board).starts([Area::Left]).goals([Area::Right]).steps(61);
    /// let track = tracks.rule(Rule::NoTouching).varied_walk(1)?.found().unwrap();
    /// assert_eq!(track.start().map(|start| start.col()), Some(0));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn on(board: &Board) -> Self {
        Query::new(board, Cell::default(), 0).steps(..)
    }

    /// Sets where a walk may start. Unless that is one cell, each walk names its [start](crate::Walk::start).
    pub fn starts(mut self, starts: impl IntoIterator<Item = impl Into<Area>>) -> Self {
        self.question.starts = starts.into_iter().map(Into::into).collect();
        self
    }

    /// Adds a goal. A walk must end on one of the goals, if there are any.
    pub fn to(mut self, goal: impl Into<Cell>) -> Self {
        self.question.goals.push(Area::Cell(goal.into()));
        self
    }

    /// Sets the goals. With none, or with [`Area::Any`], a walk may end anywhere.
    pub fn goals(mut self, goals: impl IntoIterator<Item = impl Into<Area>>) -> Self {
        self.question.goals = goals.into_iter().map(Into::into).collect();
        self
    }

    /// Adds a waypoint. Those without a step occur in the order given, the walk's ends included.
    pub fn via(mut self, waypoint: impl Into<Waypoint>) -> Self {
        self.question.waypoints.push(waypoint.into());
        self
    }

    /// Sets the length: a number, a range such as `..=5`, or [`Length::All`].
    ///
    /// Each length of a range is judged as if it were asked alone. A range with no top serves only to
    /// find or check a walk, unless the walks are plainly finite in number: on a finite board under a
    /// rule or moves that never lead back to a cell, or where a cost or a sum has a top and no cell weighs 0.
    pub fn steps(mut self, length: impl Into<Length>) -> Self {
        self.question.length = length.into();
        self
    }

    /// Sets the rule of movement.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.question.rule = rule;
        self
    }

    /// Sets where one step can lead.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.question.moves = moves;
        self
    }

    /// Sets how many steps may go in another direction than the step before.
    pub fn turns(mut self, turns: impl Into<Span>) -> Self {
        self.question.turns = turns.into();
        self
    }

    /// Sets how long each longest run of steps in one direction may be, the first and last too.
    pub fn straight(mut self, steps: impl Into<Span>) -> Self {
        self.question.straight = steps.into();
        self
    }

    /// Keeps walks off the edge of a finite board: a cell in its outer `cells` rows or columns may only
    /// be among a walk's first `cells` or its last. It is at most 65,535.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let across = Query::new(&Board::open(3, 3)?, (0, 1), 2).to((1, 2)).margin(1);
    /// assert_eq!(across.count()?, 1.into()); // By the middle, and not by the corner.
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn margin(mut self, cells: u64) -> Self {
        self.question.margin = cells;
        self
    }

    /// Leaves `cells` free cells, from 2 to 40, between the stretches of a [`Rule::NoTouchingCorners`] walk.
    ///
    /// Two cells more than twice so many steps apart, the shorter way round in a loop, are then more
    /// than so many rows or columns apart, whatever stands between.
    pub fn gap(mut self, cells: u64) -> Self {
        self.question.gap = Some(cells);
        self
    }

    /// Sets what the cells that a walk enters may weigh together, each as often as it is entered. The
    /// start is not entered. This is a game's movement points.
    ///
    /// It is in the units of the board's [weights](Board::with_weights). Without any, each cell weighs 1.
    pub fn cost(mut self, cost: impl Into<Span>) -> Self {
        self.question.cost = Some(cost.into());
        self
    }

    /// As [`Query::cost`], but the start's weight counts too. This is a contest's path sum.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, Weights};
    /// let weights = Weights::from_rows(&[[1u8, 2, 3], [4, 6, 5], [3, 2, 1]])?;
    /// let board = Board::open(3, 3)?.with_weights(weights, 0)?;
    /// assert_eq!(Query::on(&board).moves("D,R".parse()?).to((2, 2)).sum(12).count()?, 2.into());
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn sum(mut self, sum: impl Into<Span>) -> Self {
        self.question.sum = Some(sum.into());
        self
    }

    /// Whether it is a whole question without a length: it has a cost or a sum, or its board is finite
    /// and its rule or its moves never lead back to a cell.
    pub fn implies_length(&self) -> bool {
        let Question { board, moves, rule, cost, sum, .. } = &self.question;
        cost.or(*sum).is_some()
            || board.size().is_some() && (rule.forbids_revisits() || moves.uphill().is_some())
    }

    /// What the cells that `walk` enters weigh together, if the board has weights and the walk stays on it.
    ///
    /// Takes time linear in its text and the board's sides.
    pub fn cost_of(&self, walk: &Walk) -> Option<Amount> {
        let (board, start) = (self.board(), self.board().weights().and(self.start_of(walk))?);
        let stays =
            |cell, run: Run| Some(run.after(cell, run.times)).filter(|&end| board.contains(end));
        walk.runs().try_fold(start, stays)?;
        Some(Amount { units: cost_of(board, start, walk), places: board.decimals() })
    }

    /// Sets whether a walk must stay off the goals until its last step. It may still start on one.
    pub fn first_arrival(mut self, required: bool) -> Self {
        self.question.first_arrival = required;
        self
    }

    /// Makes it a puzzle: a self-avoiding walk through every cell, which keeps these clues.
    ///
    /// It sets the starts, goals, waypoints, rule and length, which later calls may change. A count of
    /// 1 proves a puzzle sound.
    ///
    /// # Errors
    /// The numbers must be 1 or more, and differ. Clues that give an order need at least one.
    ///
    /// ```
    /// # use exactwalk::{Board, Clue, ClueKind, Query};
    /// let (board, clues) = (Board::open(3, 3)?, [Clue::new((1, 1), 1), Clue::new((0, 2), 3), Clue::new((2, 2), 5)]);
    /// let numbrix = Query::on(&board).clues(ClueKind::Steps, &clues)?;
    /// assert_eq!(numbrix.count()?, 1.into());
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn clues(mut self, kind: ClueKind, clues: &[Clue]) -> Result<Self> {
        let mut clues = clues.to_vec();
        clues.sort_by_key(|clue| clue.number());
        if let Some([a, b]) = clues.windows(2).find(|pair| pair[0].number() == pair[1].number()) {
            let (number, a, b) = (a.number(), a.cell(), b.cell());
            return Err(Fault::Malformed.error(format!(
                "the clue {number} is at both {a} and {b}; each number may stand once"
            )));
        }
        let (start, goal) = match (kind, clues.first(), clues.last()) {
            (_, Some(first), _) if first.number() == 0 => {
                return Err(Fault::OutOfRange
                    .error(format!("the clue at {} is 0; clues count from 1", first.cell())));
            }
            (ClueKind::Order, Some(first), Some(last)) => (first.cell().into(), last.cell().into()),
            (ClueKind::Order, ..) => {
                return Err(Fault::Malformed
                    .error("there are no clues to give an order; number some cells from 1"));
            }
            (ClueKind::Steps, Some(first), _) if first.number() == 1 => {
                (first.cell().into(), Area::Any)
            }
            (ClueKind::Steps, ..) => (Area::Any, Area::Any),
        };
        let waypoint = |clue: &Clue| match kind {
            ClueKind::Order => Waypoint::from(clue.cell()),
            ClueKind::Steps => Waypoint::at_step(clue.cell(), clue.number() - 1),
        };
        self.question.waypoints = clues.iter().map(waypoint).collect();
        self.clues = clues;
        Ok(self.starts([start]).goals([goal]).rule(Rule::SelfAvoiding).steps(Length::All))
    }

    /// Sets which walk is the least, and the letters that walks are spelt in.
    pub fn order(mut self, order: Order) -> Self {
        self.question.order = order;
        self
    }

    /// Sets the time and memory that each question may take.
    pub fn limits(self, limits: Limits) -> Self {
        Query { limits, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.question.board
    }

    /// Where `walk` begins: on the start that it names, or else on the query's only one.
    pub fn start_of(&self, walk: &Walk) -> Option<Cell> {
        match self.question.starts[..] {
            [Area::Cell(start)] => walk.start().or(Some(start)),
            _ => walk.start(),
        }
    }

    pub(crate) fn question(&self) -> &Question {
        &self.question
    }

    pub(crate) fn clue_list(&self) -> &[Clue] {
        &self.clues
    }

    /// The rules, if the query is sound.
    pub(crate) fn rules(&self) -> Result<Rules> {
        self.question.checked(&self.meter())
    }

    pub(super) fn meter(&self) -> Meter {
        Meter::new(&self.limits)
    }
}
