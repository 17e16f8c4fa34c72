//! The verb `count`.

use clap::{Args, ValueEnum};
use exactwalk::{Error, Walk, pictures::Picture};

use crate::cli::{
    exit::{Exit, Failure, Outcome, note},
    numbers,
    picture::PictureArgs,
    printer::{Record, Status},
    query::{GoalMarks, Job, QueryArgs},
};

#[derive(Args)]
pub struct CountArgs {
    /// Print the remainder modulo M, which is from 1 to 2^63 and need not be prime
    #[arg(long = "mod", value_name = "M", value_parser = numbers::whole, allow_negative_numbers = true)]
    modulus: Option<u64>,

    /// Stop at N: print the count, or N if there are at least that many. With 2 it tests a puzzle, and shows two walks if it has them
    #[arg(long, value_name = "N", value_parser = numbers::whole, allow_negative_numbers = true, conflicts_with_all = ["modulus", "by"])]
    limit: Option<u64>,

    /// Print a table of counts
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    by: Option<Table>,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// "K COUNT" for each length, which is an OEIS b-file
    Steps,
    /// "R,C COUNT" for each cell that a walk ends on. --show and --draw make it a heat map
    Cell,
}

/// A walk with more steps is shown with its repeats counted.
const MOST_SPELT: u64 = 10_000;

/// A line that `check` reads.
fn shown(walk: &Walk) -> String {
    if walk.steps() > MOST_SPELT { format!("{}\n", walk.compact()) } else { format!("{walk}\n") }
}

impl CountArgs {
    pub fn run(&self) -> Outcome {
        if self.picture.is_wanted() && !matches!(self.by, Some(Table::Cell)) {
            return Err(Failure::BadInput(
                "a picture of counts is a heat map, which needs --by cell".to_owned(),
            ));
        }
        match self.by {
            None => self.query.run(GoalMarks::Used, |job| self.in_all(job)),
            Some(Table::Steps) => self.query.run(GoalMarks::Used, |job| self.by_steps(job)),
            Some(Table::Cell) => self.query.run(GoalMarks::Ignored, |job| self.by_cell(job)),
        }
    }

    fn in_all(&self, job: &mut Job) -> Outcome {
        let count = match (self.limit, self.modulus) {
            (Some(limit), _) => {
                let tally = job.query.count_up_to(limit)?;
                if let Some(pair) = tally.pair() {
                    job.printer.add_postscript(pair.iter().map(shown).collect());
                }
                tally.count().into()
            }
            (_, Some(modulus)) => job.query.count_mod(modulus)?.into(),
            _ => job.query.count().inspect_err(|error| {
                if matches!(error, Error::Undecided(_)) && !job.forbids_revisits {
                    job.bar.clear();
                    note("a remainder, with --mod M, takes far less than the exact count");
                }
            })?,
        };
        let count = job.decimal(&count)?;
        job.bar.clear();
        job.line(&count, || Record::new(Status::Found).with("count", &count))?;
        Ok(Exit::ANSWER)
    }

    fn by_steps(&self, job: &mut Job) -> Outcome {
        for row in job.query.count_by_steps(self.modulus)? {
            let row = row?;
            let (steps, count) = (row.steps(), &job.decimal(row.count())?);
            job.line(format_args!("{steps} {count}"), || {
                Record::new(Status::Found).with("steps", steps).with("count", count)
            })?;
        }
        Ok(Exit::ANSWER)
    }

    fn by_cell(&self, job: &mut Job) -> Outcome {
        let rows = job.query.count_by_cell(self.modulus)?;
        job.bar.clear();
        self.picture.present(job.printer, || Picture::of_counts(&job.query, &rows))?;
        for row in rows {
            let (cell, count) = (row.cell(), &job.decimal(row.count())?);
            job.line(format_args!("{cell} {count}"), || {
                Record::new(Status::Found).at(cell).with("count", count)
            })?;
        }
        Ok(Exit::ANSWER)
    }
}
