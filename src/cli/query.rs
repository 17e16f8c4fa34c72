//! The flags that all six verbs share.

use std::{
    cell::OnceCell,
    fmt::Display,
    io::Read,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Args;
use exactwalk::{
    Board, Count, Limits, MarkedBoard, Query, Rule, Setting,
    formats::{TiledLevel, WeightsReader},
};

use crate::cli::{
    exit::{Failure, InFile, Outcome},
    files::{self, MapArgs, is_stdin},
    flags::{self, Given},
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

    /// An open box. With none of this, --map and --weights, the board is the endless plane
    #[arg(long, value_name = "ROWSxCOLS", value_parser = numbers::open_box, conflicts_with_all = ["map", "weights"], help_heading = "The walks")]
    size: Option<Board>,

    /// A map with walls: text art, a maze drawn with thin walls, a table, a Moving AI or Tiled map, JSON, a raster or an image; - for standard input
    #[arg(long, value_name = "FILE", group = "file", help_heading = "The walks")]
    pub map: Option<PathBuf>,

    /// The map's file, if that is to be written back.
    #[arg(skip)]
    map_bytes: OnceCell<Vec<u8>>,

    /// A weight for each cell, in any form that split reads; - for standard input. A cell with no data is a wall
    #[arg(long, value_name = "FILE", group = "file", help_heading = "The walks")]
    #[arg(conflicts_with_all = ["walls", "floor", "tile-costs", "arrows", "start-mark", "goal-mark", "no-marks", "clues"])]
    weights: Option<PathBuf>,

    /// Round the weights to N places, halves to even. Without it they must be whole
    #[arg(long, value_name = "N", requires = "weights", conflicts_with_all = ["map", "size"], help_heading = "Reading the file")]
    decimals: Option<u32>,

    #[command(flatten)]
    walks: Given<flags::Walks>,

    #[command(flatten)]
    reading: MapArgs,

    #[command(flatten)]
    limits: LimitArgs,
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
        self.map.as_deref().or(self.weights.as_deref()).is_some_and(is_stdin)
    }

    /// The map as a Tiled level. Once that is asked for, queries are made from the same bytes.
    pub fn level(&self) -> Outcome<TiledLevel<'_>> {
        let (path, mut bytes) = (self.map.clone().unwrap_or_default(), Vec::new());
        if self.map_bytes.get().is_none() {
            files::open(&path)?.read_to_end(&mut bytes).in_file(&path)?;
        }
        let bytes = self.map_bytes.get_or_init(|| bytes);
        TiledLevel::new(bytes, self.reading.layout.get(Setting::Layer)).in_file(&path)
    }

    pub fn run(&self, marks: GoalMarks, verb: impl FnOnce(&mut Job) -> Outcome) -> Outcome {
        self.run_at_any_length(marks, |job| {
            if self.walks.get(Setting::Steps).is_none() && !self.is_puzzle() && !job.query.implies_length() {
                return Err(Failure::BadInput(
                    "the length is missing: give --steps K, a range such as --steps 10..16, or --steps all".to_owned(),
                ));
            }
            verb(job)
        })
    }

    /// As `run`, but a missing `--steps` means any length.
    pub fn run_at_any_length(
        &self,
        marks: GoalMarks,
        verb: impl FnOnce(&mut Job) -> Outcome,
    ) -> Outcome {
        let query = self.query(marks)?;
        let rule = self.walks.get(Setting::Rule).map(str::parse).transpose()?;
        let (bar, started, deadline) = (Bar::new(), Instant::now(), self.limits.deadline());
        let time_limit = self.limits.limits(&bar, deadline);
        Printer::run(self.json, |printer| {
            printer.deadline = deadline;
            let mut job = Job {
                query: query.limits(time_limit.clone()),
                forbids_revisits: rule.map_or(self.is_puzzle(), Rule::forbids_revisits),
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

    fn is_puzzle(&self) -> bool {
        self.walks.get(Setting::Clues).is_some()
    }

    fn query(&self, marks: GoalMarks) -> Outcome<Query> {
        if let Some(path) = &self.weights {
            let reader =
                self.decimals.into_iter().fold(WeightsReader::new(), WeightsReader::decimals);
            let reader = self.reading.layout.set_on(reader, WeightsReader::set)?.path(path);
            let map = files::board(path, reader.read_board(files::open(path)?))?;
            return Ok(Query::on_map(&map, &self.walks.settings)?);
        }
        let Some(path) = &self.map else {
            let board = self.size.clone().unwrap_or(Board::plane());
            return Ok(Query::on_map(&board, &self.walks.settings)?);
        };
        let mut reader = self.reading.reader(path)?;
        for setting in [Setting::Clues, Setting::Moves] {
            if let Some(text) = self.walks.get(setting) {
                reader = reader.set(setting, text)?;
            }
        }
        let file = match self.map_bytes.get() {
            Some(bytes) => files::board(path, reader.read(&bytes[..]))?,
            None => files::board(path, reader.read(files::open(path)?))?,
        };
        let mut map = MarkedBoard::from(&file);
        if marks == GoalMarks::Ignored {
            map.goals.clear();
        }
        Query::on_map(map, &self.walks.settings).in_file(path)
    }
}
