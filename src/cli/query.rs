//! The flags that all six verbs share.

use std::{
    fmt::Display,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use exactwalk::{
    Area, Board, ClueKind, Count, Length, Limits, Moves, Order, Query, Rule, Span, Waypoint,
    formats::MapReader,
};

use crate::cli::{
    exit::{Failure, InFile, Outcome},
    files::{MapArgs, is_stdin},
    limits::{Bar, LimitArgs},
    numbers,
    printer::{Printer, Record, Status},
};

/// The clock is read once for so many lines of output.
const LINES_BETWEEN_CHECKS: u64 = 256;

#[derive(Args)]
pub struct QueryArgs {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// The exact length, 0 to 10^18; or a range such as 10..16, 10.. or ..5; or "all" to enter every cell
    #[arg(long, value_name = "K", allow_negative_numbers = true, help_heading = "The walks")]
    steps: Option<Length>,

    /// An open box. With neither this nor --map, the board is the endless plane
    #[arg(long, value_name = "ROWSxCOLS", value_parser = numbers::open_box, conflicts_with = "map", help_heading = "The walks")]
    size: Option<Board>,

    /// A map with walls: text art, a maze drawn with thin walls, a table, a Moving AI or Tiled map, JSON, a raster or an image; - for standard input
    #[arg(long, value_name = "FILE", help_heading = "The walks")]
    map: Option<PathBuf>,

    /// The start, row first, from 0; or top, bottom, left, right, edge or any. Repeat it for "any of these" [default: the map's start mark, else 0,0]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, help_heading = "The walks")]
    from: Vec<Area>,

    /// A goal, as a cell or one of those words, where any means no goal; repeat it for "any of these" [default: the map's goal marks, else anywhere]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, help_heading = "The walks")]
    to: Vec<Area>,

    /// A waypoint; repeat it for several, in order. With @N the walk is there after exactly N steps
    #[arg(long, value_name = "R,C[@N]", allow_hyphen_values = true, help_heading = "The walks")]
    via: Vec<Waypoint>,

    /// Where a step can lead: four, king, octile, knight, hex, hex-odd-r, hex-even-r, hex-odd-q, hex-even-q, or a list such as D,R,[DR]
    #[arg(long, value_name = "MOVES", default_value = "four", help_heading = "The walks")]
    moves: Moves,

    /// What a walk may not do [default: free]
    #[arg(long, ignore_case = true, value_parser = rule(), help_heading = "The walks")]
    rule: Option<Rule>,

    /// How many steps go in another direction than the step before: N, A..B, A.. or ..B
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true, help_heading = "The walks")]
    turns: Option<Span>,

    /// How many steps each straight run has, the first and last too
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true, help_heading = "The walks")]
    straight: Option<Span>,

    /// Read the map's numbers as a puzzle: "order" (Zip) or "steps" (Numbrix). Implies --rule self-avoiding --steps all
    #[arg(long, value_name = "KIND", requires = "map", help_heading = "The walks")]
    clues: Option<ClueKind>,

    /// Stay off the goals until the last step
    #[arg(long, help_heading = "The walks")]
    first_arrival: bool,

    /// The letters of the answer, least first: an arrangement of UDLR or NSWE, in either case
    #[arg(long, value_name = "LETTERS", default_value = "DLRU", help_heading = "The walks")]
    order: Order,

    #[command(flatten)]
    reading: MapArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

fn rule() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new([
        "free",
        "no-u-turn",
        "self-avoiding",
        "no-touching",
        "no-touching-corners",
    ])
    .try_map(|name| name.parse::<Rule>())
}

/// Whether a map's goal marks stand in for a missing `--to`.
#[derive(Clone, Copy, PartialEq)]
pub enum GoalMarks {
    Used,
    Ignored,
}

/// All that a verb works with.
pub struct Job<'a> {
    pub query: Query,
    pub forbids_revisits: bool,
    pub limits: &'a LimitArgs,
    pub bar: Bar,
    pub printer: &'a mut Printer,
    time_limit: Limits,
    /// The word and the sentence for a limit that left the answer unproven.
    doubt: Option<(&'static str, String)>,
    started: Instant,
    lines: u64,
}

impl Job<'_> {
    /// Prints a line of the answer. Printing counts against the time limit too.
    pub fn line<'r>(
        &mut self,
        plain: impl Display,
        record: impl FnOnce() -> Record<'r>,
    ) -> Outcome<()> {
        if self.lines == 0 {
            self.bar.make_way();
        }
        self.lines += 1;
        if self.lines.is_multiple_of(LINES_BETWEEN_CHECKS) {
            self.ensure_time_for(Duration::ZERO)?;
        }
        self.printer.line(plain, record)
    }

    /// The digits of `count`, which must be ready within the time limit too.
    pub fn decimal(&self, count: &Count) -> Outcome<String> {
        Ok(count.to_decimal(&self.time_limit, self.started.elapsed())?)
    }

    pub fn has_printed(&self) -> bool {
        self.lines > 0
    }

    /// The beginning of an answer's JSON.
    pub fn record(&self) -> Record<'static> {
        match &self.doubt {
            Some((word, message)) => Record::new(Status::Undecided).because(word, message.clone()),
            None => Record::new(Status::Found),
        }
    }

    /// Lets the best answer so far be checked, drawn and printed, once a limit has been reached.
    pub fn go_past_the_limit(&mut self, word: &'static str, message: String) {
        (self.doubt, self.printer.deadline) = (Some((word, message)), None);
        self.time_limit = Limits::default().time(None);
        self.query = self.query.clone().limits(self.time_limit.clone());
    }

    /// Fails if the time limit will have passed after `more`.
    pub fn ensure_time_for(&self, more: Duration) -> Outcome<()> {
        Ok(self.time_limit.check_time(self.started.elapsed().saturating_add(more))?)
    }
}

impl QueryArgs {
    pub fn reads_stdin(&self) -> bool {
        self.map.as_deref().is_some_and(is_stdin)
    }

    pub fn run(&self, marks: GoalMarks, verb: impl FnOnce(&mut Job) -> Outcome) -> Outcome {
        if self.steps.is_none() && self.clues.is_none() {
            return Err(Failure::BadInput(
                "the length is missing: give --steps K, a range such as --steps 10..16, or --steps all".to_owned(),
            ));
        }
        self.run_at_any_length(marks, verb)
    }

    /// As `run`, but a missing `--steps` means any length.
    pub fn run_at_any_length(
        &self,
        marks: GoalMarks,
        verb: impl FnOnce(&mut Job) -> Outcome,
    ) -> Outcome {
        let mut query = self.on_board(marks)?;
        if !self.from.is_empty() {
            query = query.starts(self.from.iter().copied());
        }
        if !self.to.is_empty() {
            query = query.goals(self.to.iter().copied());
        }
        query = self.via.iter().copied().fold(query, Query::via);
        query = self.steps.into_iter().fold(query, Query::steps);
        query = self.rule.into_iter().fold(query, Query::rule);
        query = self.turns.into_iter().fold(query, Query::turns);
        query = self.straight.into_iter().fold(query, Query::straight);
        query = query.moves(self.moves.clone()).first_arrival(self.first_arrival).order(self.order);
        let (bar, started, deadline) = (Bar::new(), Instant::now(), self.limits.deadline());
        let time_limit = self.limits.limits(&bar, deadline);
        Printer::run(self.json, |printer| {
            printer.deadline = deadline;
            let mut job = Job {
                query: query.limits(time_limit.clone()),
                forbids_revisits: self.rule.map_or(self.clues.is_some(), Rule::forbids_revisits),
                limits: &self.limits,
                bar,
                printer,
                time_limit,
                doubt: None,
                started,
                lines: 0,
            };
            let outcome = verb(&mut job);
            // Work that is cancelled, or a line that is cut short, has met the deadline.
            if matches!(outcome, Err(Failure::Undecided(_) | Failure::BadInput(_)))
                && deadline.is_some_and(|deadline| Instant::now() > deadline)
            {
                job.ensure_time_for(Duration::ZERO)?;
            }
            outcome
        })
    }

    /// The query that the board sets by itself, with its marks or clues.
    fn on_board(&self, marks: GoalMarks) -> Outcome<Query> {
        let Some(path) = &self.map else {
            return Ok(Query::on(&self.size.clone().unwrap_or(Board::plane())));
        };
        if let Some(kind) = self.clues {
            let map = self.reading.read(MapReader::new().clues(), path)?;
            return Query::on(map.board()).clues(kind, map.clues()).in_file(path);
        }
        let map = self.reading.read(MapReader::new(), path)?;
        let mut query = Query::on(map.board());
        if self.from.is_empty() {
            query = query.starts([map.start().in_file(path)?.unwrap_or_default()]);
        }
        if marks == GoalMarks::Used {
            query = query.goals(map.goals().iter().copied());
        }
        Ok(query)
    }
}
