//! Printing walks.

use std::{
    fmt::{self, Display},
    time::Duration,
};

use clap::Args;
use exactwalk::{Answer, Cell, Stream, Walk};

use crate::cli::{
    exit::{Exit, Outcome, note},
    printer::Record,
    query::Job,
};

/// Letters go out at about this rate, at best.
const LETTERS_A_SECOND: u64 = 2_000_000_000;

#[derive(Args)]
pub struct Spelling {
    /// Print repeats with counts, as in "D3 L2 (RL)499997 R4"
    #[arg(long)]
    compact: bool,
}

impl Spelling {
    /// Prints `walk`, after the cell that it lands on if that is given.
    pub fn print(&self, landing: Option<Cell>, walk: Walk, job: &mut Job) -> Outcome<()> {
        if !self.compact {
            walk.ensure_spellable()?;
        }
        if !self.compact && walk.steps() > LETTERS_A_SECOND / 1000 {
            job.ensure_time_for(Duration::from_secs(walk.steps() / LETTERS_A_SECOND))?;
        }
        let cost = job.query.cost_of(&walk);
        let (start, walk) = (walk.start(), walk.with_start(None));
        let moves = Spelt { cells: [None; 2], walk: &walk, compact: self.compact };
        let record = job.record();
        job.line(Spelt { cells: [landing, start], ..moves }, || {
            let record =
                landing.into_iter().fold(record, Record::at).starting(start).with("moves", moves);
            cost.into_iter().fold(record, |record, cost| record.with("cost", cost))
        })
    }

    /// Prints the first `most` of `walks`.
    pub fn print_all(&self, walks: Stream<Walk>, most: u64, job: &mut Job) -> Outcome {
        for (_, walk) in (0..most).zip(walks) {
            self.print(None, walk?, job)?;
        }
        // Printing nothing is an answer if walks were only skipped.
        if job.has_printed() || job.query.list()?.next().transpose()?.is_some() {
            Ok(Exit::ANSWER)
        } else {
            Ok(none_exists(job))
        }
    }
}

/// Some cells, and then some moves.
#[derive(Clone, Copy)]
struct Spelt<'a> {
    cells: [Option<Cell>; 2],
    walk: &'a Walk,
    compact: bool,
}

impl Display for Spelt<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().flatten().try_for_each(|cell| write!(out, "{cell} "))?;
        if self.compact { self.walk.compact().fmt(out) } else { self.walk.fmt(out) }
    }
}

/// Says on standard error why a verb that has proved there is no walk prints nothing.
pub fn none_exists(job: &Job) -> Exit {
    job.bar.clear();
    match job.query.clone().limits(job.limits.brief(job.printer.deadline)).walk() {
        Ok(Answer::Impossible(why)) => note(why),
        _ => note("no walk meets the query"),
    }
    Exit::NO
}
