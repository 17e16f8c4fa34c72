//! The verbs that give or check walks.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
};

use clap::Args;
use exactwalk::{Answer, Count, Error, NoWalk, Query, Verdict, Walk, pictures::Picture};

use crate::cli::{
    exit::{Exit, Failure, Outcome, note},
    export::ExportArgs,
    files, numbers,
    picture::PictureArgs,
    printer::{Record, Status},
    query::{GoalMarks, Job, QueryArgs},
    spelling::{Spelling, none_exists},
};

#[derive(Args)]
pub struct WalkArgs {
    /// Give a varied walk instead of the least; the same seed gives the same walk
    #[arg(long, value_name = "S", value_parser = numbers::whole)]
    seed: Option<u64>,

    /// Give N varied walks, one a line: those of seeds S, S+1 and so on. --draw makes a sheet of them
    #[arg(short = 'n', value_name = "N", requires = "seed", value_parser = numbers::whole)]
    walks: Option<u64>,

    /// Take the longest length that works. --steps may then be left out, if revisits are forbidden on a finite board
    #[arg(long)]
    longest: bool,

    #[command(flatten)]
    spelling: Spelling,

    /// Print the board as CSV, each cell holding its place in the walk from 1, or 0
    #[arg(long, conflicts_with_all = ["compact", "cells"])]
    grid: bool,

    /// Print the cells, one R,C a line, the start included
    #[arg(long, conflicts_with = "compact")]
    cells: bool,

    #[command(flatten)]
    export: ExportArgs,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

impl WalkArgs {
    pub fn run(&self) -> Outcome {
        self.export.ensure_possible(&self.query)?;
        let most = Picture::MOST_ON_A_SHEET as u64;
        if self.writes_a_file() && self.walks > Some(most) {
            return Err(Failure::BadInput(format!("--draw and --export take at most -n {most}")));
        }
        let verb = |job: &mut Job| {
            if self.grid {
                job.query.ensure_places()?;
            }
            if self.longest { self.give_longest(job) } else { self.give(job) }
        };
        match self.longest {
            true => self.query.run_at_any_length(GoalMarks::Used, verb),
            false => self.query.run(GoalMarks::Used, verb),
        }
    }

    fn give(&self, job: &mut Job) -> Outcome {
        let Some(seed) = self.seed else { return self.present(job.query.walk()?, job) };
        let walks = match job.query.varied_walks(seed)? {
            Answer::Found(walks) => walks,
            Answer::Impossible(why) => return self.present(Answer::Impossible(why), job),
        };
        // A file is written before any line, which a closed pipe could cut short.
        let mut walks = (0..self.walks.unwrap_or(1)).zip(walks);
        let first = walks.by_ref().take(if self.writes_a_file() { usize::MAX } else { 1 });
        self.present_walks(first.map(|(_, walk)| walk).collect::<Result<_, _>>()?, job)?;
        walks.try_for_each(|(nth, walk)| self.print(nth, walk?, job))?;
        Ok(Exit::ANSWER)
    }

    fn writes_a_file(&self) -> bool {
        self.picture.is_drawn() || self.export.is_wanted()
    }

    fn give_longest(&self, job: &mut Job) -> Outcome {
        let longest = match job.query.longest()? {
            Answer::Found(longest) => longest,
            Answer::Impossible(why) => return self.present(Answer::Impossible(why), job),
        };
        let (steps, bound) = (longest.walk().steps(), longest.bound());
        let Some(why) = longest.stopped().cloned() else {
            job.query = job.query.clone().steps(steps);
            return match self.seed {
                Some(_) => self.give(job),
                None => self.present(Answer::Found(longest.into_walk()), job),
            };
        };
        let message = format!(
            "this walk has {steps} steps, and none has more than {bound}: {}",
            why.message()
        );
        job.go_past_the_limit(why.word(), message.clone());
        self.present(Answer::Found(longest.into_walk()), job)?;
        job.printer.flush()?;
        note(format_args!("undecided: {message}"));
        Ok(Exit::UNDECIDED)
    }

    /// Prints the answer, with its picture.
    fn present(&self, answer: Answer<Walk, NoWalk>, job: &mut Job) -> Outcome {
        match answer {
            Answer::Found(walk) => self.present_walks(vec![walk], job).map(|()| Exit::ANSWER),
            Answer::Impossible(why) => {
                job.bar.clear();
                self.picture.present(job.printer, || Picture::of_board(&job.query))?;
                job.printer.impossible(why.word(), why)
            }
        }
    }

    fn present_walks(&self, walks: Vec<Walk>, job: &mut Job) -> Outcome<()> {
        job.bar.clear();
        if !walks.is_empty() {
            walks.iter().try_for_each(|walk| self.picture.ensure_time_for(walk, job))?;
            self.picture.present(job.printer, || Picture::of_walks(&job.query, &walks))?;
            self.export.write(&self.query, &job.query, &walks)?;
        }
        (0..).zip(walks).try_for_each(|(nth, walk)| self.print(nth, walk, job))
    }

    fn print(&self, nth: u64, walk: Walk, job: &mut Job) -> Outcome<()> {
        if !self.cells && !self.grid {
            return self.spelling.print(None, walk, job);
        }
        if job.has_printed() {
            job.printer.empty_line()?;
        }
        if self.cells {
            walk.ensure_spellable()?;
            let mut cells = walk.cells(job.query.start_of(&walk).unwrap_or_default());
            return cells.try_for_each(|cell| {
                let record = job.record();
                job.line(cell, || match self.walks {
                    // JSON has no empty line to set one walk off from the next.
                    Some(2..) => record.at(cell).with("walk", nth),
                    _ => record.at(cell),
                })
            });
        }
        let (grid, record) = (Grid(job.query.places(&walk)?), job.record());
        let (start, moves) = (walk.start(), walk.with_start(None));
        job.line(&grid, || record.starting(start).with("moves", moves).with("grid", &grid))
    }
}

/// Rows of numbers as CSV, with no last line end.
struct Grid(Vec<Vec<u32>>);

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for row in &self.0 {
            for place in row {
                write!(out, "{}{place}", std::mem::replace(&mut separator, ","))?;
            }
            separator = "\n";
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct CheckArgs {
    /// Plain or compact text, after the start if there is a choice, as in "2,0 RRD"; the word IMPOSSIBLE; or - for standard input
    #[arg(value_name = "MOVES")]
    text: String,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

impl CheckArgs {
    pub fn run(&self) -> Outcome {
        let text = self.text()?;
        if text.trim().eq_ignore_ascii_case("IMPOSSIBLE") {
            return self.query.run(GoalMarks::Used, |job| check_impossible(job, &self.picture));
        }
        let walk: Walk = text.parse()?;
        self.query.run(GoalMarks::Used, |job| {
            let verdict = job.query.check(&walk)?;
            job.bar.clear();
            self.picture.ensure_time_for(&walk, job)?;
            self.picture.present(job.printer, || Picture::of_walk(&job.query, &walk))?;
            let Verdict::Wrong(mistake) = verdict else { return ok(job) };
            let record = || {
                Record::new(Status::Wrong)
                    .at(mistake.cell())
                    .because(mistake.breach().word(), mistake)
            };
            job.printer.line(format_args!("WRONG: {mistake}"), record)?;
            Ok(Exit::NO)
        })
    }

    fn text(&self) -> Outcome<String> {
        if self.text != "-" {
            return Ok(self.text.clone());
        }
        if self.query.reads_stdin() {
            return Err(Failure::BadInput(
                "the map and the moves cannot both come from standard input".to_owned(),
            ));
        }
        files::stdin_text()
    }
}

fn picture_of<'a>(answer: &'a Answer<Walk, NoWalk>, query: &Query) -> Result<Picture<'a>, Error> {
    match answer {
        Answer::Found(walk) => Picture::of_walk(query, walk),
        Answer::Impossible(_) => Picture::of_board(query),
    }
}

fn check_impossible(job: &mut Job, picture: &PictureArgs) -> Outcome {
    let answer = job.query.walk()?;
    job.bar.clear();
    picture.present(job.printer, || picture_of(&answer, &job.query))?;
    let Answer::Found(walk) = answer else { return ok(job) };
    let moves = walk.clone().with_start(None);
    let record = || {
        Record::new(Status::Wrong)
            .starting(walk.start())
            .with("moves", moves.compact())
            .because("possible", "a walk exists")
    };
    job.printer
        .line(format_args!("WRONG: a walk exists, such as \"{}\"", walk.compact()), record)?;
    Ok(Exit::NO)
}

fn ok(job: &mut Job) -> Outcome {
    job.printer.line("OK", || Record::new(Status::Ok))?;
    Ok(Exit::ANSWER)
}

#[derive(Args)]
pub struct ListArgs {
    /// Jump to walk number N, counted from 0; N may be of any size
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    skip: Count,

    /// Stop after N walks
    #[arg(long, value_name = "N", value_parser = numbers::whole)]
    limit: Option<u64>,

    #[command(flatten)]
    spelling: Spelling,

    #[command(flatten)]
    query: QueryArgs,
}

impl ListArgs {
    pub fn run(&self) -> Outcome {
        self.query.run(GoalMarks::Used, |job| {
            self.spelling.print_all(
                job.query.list_from(&self.skip)?,
                self.limit.unwrap_or(u64::MAX),
                job,
            )
        })
    }
}

#[derive(Args)]
pub struct SampleArgs {
    /// How many walks to draw
    #[arg(short = 'n', value_name = "N", default_value = "1", value_parser = numbers::whole)]
    draws: u64,

    /// Repeat a run [default: a new seed, shown on standard error]
    #[arg(long, value_name = "S", value_parser = numbers::whole)]
    seed: Option<u64>,

    #[command(flatten)]
    spelling: Spelling,

    #[command(flatten)]
    query: QueryArgs,
}

impl SampleArgs {
    pub fn run(&self) -> Outcome {
        self.query.run(GoalMarks::Used, |job| {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
            let draws = job.query.sample(seed)?;
            if self.seed.is_none() {
                job.bar.suspend(|| note(format_args!("--seed {seed} repeats this run")));
            }
            self.spelling.print_all(draws, self.draws, job)
        })
    }
}

#[derive(Args)]
pub struct ReachArgs {
    #[command(flatten)]
    spelling: Spelling,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

impl ReachArgs {
    pub fn run(&self) -> Outcome {
        self.query.run(GoalMarks::Ignored, |job| {
            let mut cells = Vec::new();
            for landing in job.query.reach()? {
                let landing = landing?;
                cells.extend(self.picture.is_wanted().then_some(landing.cell()));
                self.spelling.print(Some(landing.cell()), landing.into_walk(), job)?;
            }
            job.bar.clear();
            self.picture.present(job.printer, || Picture::of_landings(&job.query, cells))?;
            Ok(if job.has_printed() { Exit::ANSWER } else { none_exists(job) })
        })
    }
}
