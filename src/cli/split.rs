//! `split`: a staircase border with exact sums.

use std::{fmt::Display, path::PathBuf};

use clap::Args;
use exactwalk::{
    Answer,
    formats::{Export, WeightsFile, write_labels},
    pictures::Picture,
    splits::{Amount, Border, Closest, Split, SplitQuery},
};

use crate::cli::{
    exit::{Exit, Failure, Outcome, note},
    files::{self, WeightsArgs},
    limits::{Bar, LimitArgs},
    output_file,
    picture::PictureArgs,
    printer::{Printer, Record, Status},
};

#[derive(Args)]
pub struct SplitArgs {
    /// The weights: a table, JSON rows, .npy, a grey PNG or PGM, a GeoTIFF, or an ESRI or GRASS grid; - for standard input
    file: PathBuf,

    /// Leave this sum on the north-east side, instead of half
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    target: Option<String>,

    /// Print a border with the least gap, even if none is exact
    #[arg(long)]
    closest: bool,

    /// Judge this border instead of solving: letters S and E, the word IMPOSSIBLE, or - for standard input
    #[arg(long, value_name = "BORDER", conflicts_with = "closest")]
    check: Option<String>,

    /// Also write the grid as CSV, with 1 for north-east cells and 0 for the rest
    #[arg(long, value_name = "FILE", value_parser = output_file::parser())]
    labels: Option<PathBuf>,

    /// Also write the split in the input's coordinates: the labels as .asc or .tif, or its shapes as .geojson
    #[arg(long, value_name = "FILE", value_parser = output_file::parser())]
    export: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: WeightsArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

impl SplitArgs {
    pub fn run(&self) -> Outcome {
        let claim = self.claim()?;
        let export =
            self.export.as_ref().map(Export::for_path).transpose().map_err(about("--export"))?;
        let file = self.reading.read(&self.file)?;
        export.map_or(Ok(()), |form| file.ensure_exportable(form)).map_err(about("--export"))?;
        let (weights, bar) = (file.weights(), Bar::new());
        let mut query = SplitQuery::new(weights).limits(self.limits.limits(&bar, None));
        if let Some(target) = &self.target {
            query = query.target(file.parse_sum(target).map_err(about("--target"))?);
        }
        let (rows, cols, total) = (weights.rows(), weights.cols(), self.amount(weights.total()));
        note(format_args!("read a {rows}x{cols} grid whose weights total {total}"));
        file.rounding_note().into_iter().for_each(note);
        Printer::run(self.json, |printer| {
            let mut job = Job { args: self, file: &file, query, bar, printer };
            match &claim {
                Some(Claim::Border(border)) => job.check(border),
                Some(Claim::Impossible) => job.check_impossible(),
                None if self.closest => job.closest(),
                None => job.exact(),
            }
        })
    }

    fn claim(&self) -> Outcome<Option<Claim>> {
        let text = match self.check.as_deref() {
            None => return Ok(None),
            Some("-") if files::is_stdin(&self.file) => {
                let message = "the weights and the border cannot both come from standard input";
                return Err(Failure::BadInput(message.to_owned()));
            }
            Some("-") => files::stdin_text()?,
            Some(text) => text.to_owned(),
        };
        if text.trim().eq_ignore_ascii_case("IMPOSSIBLE") {
            return Ok(Some(Claim::Impossible));
        }
        Ok(Some(Claim::Border(text.parse().map_err(about("--check"))?)))
    }

    /// A sum in the file's own units.
    fn amount(&self, units: u64) -> Amount {
        Amount::new(units, self.reading.places())
    }
}

/// Names the flag whose value an error is about.
fn about(flag: &str) -> impl FnOnce(exactwalk::Error) -> Failure {
    move |error| Failure::BadInput(format!("{flag}: {error}"))
}

/// An answer that is to be judged.
enum Claim {
    Border(Border),
    Impossible,
}

/// All that the command works with.
struct Job<'a> {
    args: &'a SplitArgs,
    file: &'a WeightsFile,
    query: SplitQuery<'a>,
    bar: Bar,
    printer: &'a mut Printer,
}

impl Job<'_> {
    fn exact(&mut self) -> Outcome {
        let answer = self.query.exact()?;
        self.bar.clear();
        match answer {
            Answer::Found(split) => self.found(&split),
            Answer::Impossible(why) => {
                self.present(None)?;
                let reason = why.in_decimals(self.args.reading.places());
                let message = format!("{reason}; --closest gives the border with the least gap");
                self.printer.impossible(why.word(), message)
            }
        }
    }

    fn closest(&mut self) -> Outcome {
        let closest = self.query.closest()?;
        self.bar.clear();
        let Closest::Unproven(split, why) = &closest else { return self.found(closest.split()) };
        let message = format!("a border with a smaller gap may exist: {}", why.message());
        let record = Record::new(Status::Undecided).because(why.word(), &message);
        self.print(split, split.border(), record)?;
        note(format_args!("undecided: {message}"));
        Ok(Exit::UNDECIDED)
    }

    fn check(&mut self, border: &Border) -> Outcome {
        let split = match self.query.measure(border) {
            Ok(split) => split,
            Err(why) => return self.wrong("wrong-shape", why),
        };
        if split.gap() == 0 {
            self.print(&split, "OK", Record::new(Status::Ok))?;
            return Ok(Exit::ANSWER);
        }
        let sums = self.sums(&split);
        let record = Record::new(Status::Wrong).because("wrong-sum", &sums);
        self.print(&split, format_args!("WRONG: {sums}"), record)?;
        Ok(Exit::NO)
    }

    fn check_impossible(&mut self) -> Outcome {
        let answer = self.query.exact()?;
        self.bar.clear();
        let Answer::Found(split) = answer else {
            self.present(None)?;
            self.printer.line("OK", || Record::new(Status::Ok))?;
            return Ok(Exit::ANSWER);
        };
        let message = format!("a border exists, such as {}", split.border());
        let record = Record::new(Status::Wrong).because("possible", "a border exists");
        self.print(&split, format_args!("WRONG: {message}"), record)?;
        Ok(Exit::NO)
    }

    fn found(&mut self, split: &Split) -> Outcome {
        self.print(split, split.border(), Record::new(Status::Found))?;
        Ok(Exit::ANSWER)
    }

    fn wrong(&mut self, word: &'static str, message: impl Display) -> Outcome {
        let record = || Record::new(Status::Wrong).because(word, &message);
        self.printer.line(format_args!("WRONG: {message}"), record)?;
        Ok(Exit::NO)
    }

    /// Gives out all that is asked about a border: its labels, its picture, the answer, and its sums.
    fn print<'r>(
        &mut self,
        split: &'r Split,
        plain: impl Display,
        record: Record<'r>,
    ) -> Outcome<()> {
        if let Some(path) = &self.args.labels {
            output_file::write(path, |out| Ok(write_labels(split.border(), out)?))?;
        }
        if let Some(path) = &self.args.export {
            output_file::write(path, |out| {
                Ok(self.file.export(split, Export::for_path(path)?, out)?)
            })?;
        }
        self.present(Some(split))?;
        let record = record
            .with("border", split.border())
            .with("north_east", self.args.amount(split.north_east()))
            .with("south_west", self.args.amount(split.south_west()))
            .with("gap", self.args.amount(split.gap()));
        self.printer.line(plain, || record)?;
        self.printer.flush()?;
        note(self.sums(split));
        Ok(())
    }

    fn present(&mut self, split: Option<&Split>) -> Outcome<()> {
        let (weights, places) = (self.file.weights(), self.args.reading.places());
        self.args.picture.present(self.printer, || Ok(Picture::of_weights(weights, split, places)))
    }

    fn sums(&self, split: &Split) -> String {
        let [north_east, south_west, gap] =
            [split.north_east(), split.south_west(), split.gap()].map(|sum| self.args.amount(sum));
        let from = if self.args.target.is_some() { " from the target" } else { "" };
        format!("north-east {north_east}, south-west {south_west}, gap {gap}{from}")
    }
}
