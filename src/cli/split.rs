//! `split`: a border with exact sums, or equal parts.

use std::{fmt::Display, path::PathBuf};

use clap::Args;
use exactwalk::{
    Answer, Setting, SplitRequest, Undecided,
    formats::{Export, WeightsFile, write_labels},
    pictures::Picture,
    splits::{Amount, Border, Closest, NoSplit, Parts, Split, SplitQuery},
};

use crate::cli::{
    exit::{Exit, Failure, Outcome, note},
    files::{self, WeightsArgs},
    flags::{self, Given},
    limits::{Bar, LimitArgs},
    output_file,
    picture::PictureArgs,
    printer::{Printer, Record, Status},
};

#[derive(Args)]
pub struct SplitArgs {
    /// The weights: a table, JSON rows, .npy, a grey PNG or PGM, a GeoTIFF, or an ESRI or GRASS grid; - for standard input
    file: PathBuf,

    #[command(flatten)]
    question: Given<flags::Splits>,

    /// Print the border or the parts with the least gap, even if that is too great
    #[arg(long)]
    closest: bool,

    /// Judge this border instead of solving: as it is printed, the word IMPOSSIBLE, or - for standard input
    #[arg(long, value_name = "BORDER", conflicts_with_all = ["closest", "parts"])]
    check: Option<String>,

    /// Also write the grid as CSV: 1 for the first side and 0 for the other, or each cell's part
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
        let request = file.request(&self.question.settings).map_err(|error| match &error {
            exactwalk::Error::Input(bad) if bad.setting().is_some() => {
                about(&format!("--{}", bad.setting().map_or("", Setting::name)))(error)
            }
            _ => error.into(),
        });
        let (SplitRequest { query, parts, .. }, weights, bar) =
            (request?, file.weights(), Bar::new());
        let query = query.limits(self.limits.limits(&bar, None));
        let (rows, cols) = (weights.rows(), weights.cols());
        let total = Amount::new(weights.total(), file.decimals());
        note(format_args!("read a {rows}x{cols} grid whose weights total {total}"));
        file.rounding_note().into_iter().for_each(note);
        Printer::run(self.json, |printer| {
            let mut job = Job { args: self, file: &file, query, bar, printer };
            match (&claim, parts) {
                (Some(Claim::Border(border)), _) => job.check(border),
                (Some(Claim::Impossible), _) => job.check_impossible(),
                (None, Some(count)) => job.parts(count),
                (None, None) => job.border(),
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
    fn border(&mut self) -> Outcome {
        let answer = match self.args.closest {
            true => Answer::Found(self.query.closest()?),
            false => self.query.exact()?.map(Closest::Proven),
        };
        self.report(answer, "the border", |job, split, record| {
            job.print(split, split.border(), record)
        })
    }

    fn parts(&mut self, count: usize) -> Outcome {
        let answer = match self.args.closest {
            true => Answer::Found(self.query.closest_parts(count)?),
            false => self.query.parts(count)?.map(Closest::Proven),
        };
        self.report(answer, "the parts", Job::print_parts)
    }

    fn report<T>(
        &mut self,
        answer: Answer<Closest<T>, NoSplit>,
        noun: &str,
        print: impl for<'r> Fn(&mut Self, &'r T, Record<'r>) -> Outcome<()>,
    ) -> Outcome {
        self.bar.clear();
        match answer {
            Answer::Found(Closest::Proven(best)) => {
                print(self, &best, Record::new(Status::Found)).map(|()| Exit::ANSWER)
            }
            Answer::Found(Closest::Unproven(best, why)) => {
                let message = self.unproven(&why);
                print(self, &best, Record::new(Status::Undecided).because(why.word(), &message))?;
                note(format_args!("undecided: {message}"));
                Ok(Exit::UNDECIDED)
            }
            Answer::Impossible(why) => {
                self.present(|| None)?;
                let reason = why.in_decimals(self.file.decimals());
                let message = format!("{reason}; --closest gives {noun} with the least gap");
                self.printer.impossible(why.word(), message)
            }
        }
    }

    fn unproven(&self, why: &Undecided) -> String {
        match self.args.question.get(Setting::Parts) {
            Some(_) => why.message().to_string(),
            None => format!("a border with a smaller gap may exist: {}", why.message()),
        }
    }

    fn check(&mut self, border: &Border) -> Outcome {
        let split = match self.query.measure(border) {
            Ok(split) => split,
            Err(why) => {
                let record = || Record::new(Status::Wrong).because("wrong-shape", &why);
                return self.printer.line(format_args!("WRONG: {why}"), record).map(|()| Exit::NO);
            }
        };
        if self.query.accepts(&split) {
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
            self.present(|| None)?;
            self.printer.line("OK", || Record::new(Status::Ok))?;
            return Ok(Exit::ANSWER);
        };
        let message = format!("a border exists, such as {}", split.border());
        let record = Record::new(Status::Wrong).because("possible", "a border exists");
        self.print(&split, format_args!("WRONG: {message}"), record)?;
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
        self.export_and_present(|| split.into())?;
        let (record, sums) =
            (record.with("border", split.border()), split.sums().map(|it| self.amount(it)));
        let record = match self.args.question.get(Setting::Direction) {
            Some(_) => record.with_sums(&sums),
            None => record.with("north_east", sums[0]).with("south_west", sums[1]),
        };
        let record = record.with("gap", self.amount(split.gap()));
        self.printer.line(plain, || record)?;
        self.printer.flush()?;
        note(self.sums(split));
        Ok(())
    }

    fn print_parts<'r>(&mut self, parts: &'r Parts, record: Record<'r>) -> Outcome<()> {
        if let Some(path) = &self.args.labels {
            output_file::write(path, |out| Ok(writeln!(out, "{parts}")?))?;
        }
        self.export_and_present(|| parts.clone())?;
        let (sums, gap) = (
            Vec::from_iter(parts.sums().iter().map(|&it| self.amount(it))),
            self.amount(parts.gap()),
        );
        self.printer
            .line(parts, || record.with("grid", parts).with_sums(&sums).with("gap", gap))?;
        self.printer.flush()?;
        let each: String =
            (1..).zip(sums).map(|(part, sum)| format!("part {part} {sum}, ")).collect();
        note(format_args!("{each}gap {gap}"));
        Ok(())
    }

    fn export_and_present(&mut self, parts: impl Fn() -> Parts) -> Outcome<()> {
        if let Some(path) = &self.args.export {
            output_file::write(path, |out| {
                Ok(self.file.export(parts(), Export::for_path(path)?, out)?)
            })?;
        }
        self.present(|| Some(parts()))
    }

    fn present(&mut self, parts: impl FnOnce() -> Option<Parts>) -> Outcome<()> {
        self.args.picture.present(self.printer, || Ok(Picture::of_file(self.file, parts())))
    }

    /// A sum in the file's own units.
    fn amount(&self, units: u64) -> Amount {
        Amount::new(units, self.file.decimals())
    }

    fn sums(&self, split: &Split) -> String {
        let ([first, second], gap) = (split.border().direction().sides(), self.amount(split.gap()));
        let [one, other] = split.sums().map(|sum| self.amount(sum));
        let from = self.args.question.get(Setting::Target).map_or("", |_| " from the target");
        format!("{first} {one}, {second} {other}, gap {gap}{from}")
    }
}
