//! `judge check` and `judge validate`: the conventions of testlib and Kattis.

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use exactwalk::judge::{self, Ruling};

use crate::cli::{
    exit::{Exit, Failure, InFile, Outcome, note},
    files::{is_stdin, open},
    output_file::save,
    solve::ProblemArg,
};

const TESTLIB_MALFORMED: Exit = Exit(2);
/// Whatever is not the contestant's fault.
pub const TESTLIB_FAIL: Exit = Exit(3);
const KATTIS_ACCEPTED: Exit = Exit(42);
const KATTIS_REJECTED: Exit = Exit(43);

/// What testlib's programs are told of a test's place in its set.
#[derive(Args)]
struct TestPlace {
    /// As testlib takes it; every test is judged alike
    #[arg(long, value_name = "NAME", overrides_with = "testset")]
    testset: Option<OsString>,

    /// As testlib takes it; every test is judged alike
    #[arg(long, value_name = "NAME", overrides_with = "group")]
    group: Option<OsString>,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Be an ICPC output validator: read the output from standard input, and write the reason to
    /// judgemessage.txt in FEEDBACK_DIR
    #[arg(long)]
    kattis: bool,

    #[command(flatten)]
    which: ProblemArg,

    /// The test's input
    input: PathBuf,

    /// The solution's output; with --kattis, the jury's answer
    output: PathBuf,

    /// The jury's answer, which is judged too; with --kattis, the feedback folder
    #[arg(required_if_eq("kattis", "true"))]
    answer: Option<PathBuf>,

    /// Also write the reason to this file
    #[arg(allow_hyphen_values = true)]
    report: Option<PathBuf>,

    /// Write the report as testlib's XML
    #[arg(value_name = "-appes", allow_hyphen_values = true)]
    appes: Option<OsString>,

    /// With --kattis, all after the feedback folder is a package's arguments, which change nothing
    #[arg(requires = "kattis", allow_hyphen_values = true)]
    arguments: Vec<OsString>,

    #[command(flatten)]
    place: TestPlace,
}

impl CheckArgs {
    pub fn run(&self) -> Outcome {
        match (self.kattis, &self.answer) {
            (true, Some(feedback)) => self.as_kattis(feedback),
            _ => self.as_testlib(),
        }
    }

    fn as_kattis(&self, feedback: &Path) -> Outcome {
        let ruling = self.ruling(Path::new("-"), Some(&self.output))?;
        save(&feedback.join("judgemessage.txt"), &format!("{ruling}\n"))?;
        // A solution that is still writing must not be killed by a closed pipe.
        io::copy(&mut io::stdin().lock(), &mut io::sink())?;
        Ok(if ruling == Ruling::Accepted { KATTIS_ACCEPTED } else { KATTIS_REJECTED })
    }

    fn as_testlib(&self) -> Outcome {
        if self.report.as_ref().is_some_and(|path| path.to_string_lossy().starts_with('-'))
            || self.appes.as_ref().is_some_and(|word| !word.eq_ignore_ascii_case("-appes"))
        {
            let message = "only a report file, and then -appes, may follow ANSWER";
            return Err(Failure::BadInput(message.to_owned()));
        }
        let ruling = self.ruling(&self.output, self.answer.as_deref());
        match &ruling {
            Ok(ruling) => note(ruling),
            Err(failure) => drop(failure.report()),
        }
        let (exit, outcome, reason) = match &ruling {
            Ok(Ruling::Accepted) => (Exit::ANSWER, "accepted", "accepted"),
            Ok(Ruling::Wrong(reason)) => (Exit::NO, "wrong-answer", &**reason),
            Ok(Ruling::Malformed(reason)) => (TESTLIB_MALFORMED, "presentation-error", &**reason),
            Err(Failure::BadInput(reason)) => (TESTLIB_FAIL, "fail", &**reason),
            _ => (TESTLIB_FAIL, "fail", "the output could not be judged"),
        };
        match &self.report {
            Some(path) if self.appes.is_some() => save(path, &appes_report(outcome, reason))?,
            Some(path) => save(path, reason)?,
            None => {}
        }
        Ok(exit)
    }

    fn ruling(&self, output: &Path, answer: Option<&Path>) -> Outcome<Ruling> {
        if [&self.input, output].into_iter().chain(answer).filter(|path| is_stdin(path)).count() > 1
        {
            return Err(Failure::BadInput(
                "only one of the files can be standard input".to_owned(),
            ));
        }
        let input = open(&self.input)?;
        let output = match open(output) {
            // To testlib, that is the contestant's fault.
            Err(Failure::BadInput(reason)) => return Ok(Ruling::Malformed(reason)),
            opened => opened?,
        };
        let answer = answer.map(open).transpose()?;
        let (ruling, read) = judge::check_with_notes(self.which.problem, input, output, answer)
            .in_file(&self.input)?;
        read.notes().iter().for_each(note);
        Ok(ruling)
    }
}

/// It declares the encoding that testlib does, and holds only ASCII, which reads the same in any.
fn appes_report(outcome: &str, reason: &str) -> String {
    let escape = |letter| match letter {
        '&' | '<' | '>' | '\u{80}'..='\u{FFFD}' | '\u{10000}'.. => {
            format!("&#{};", u32::from(letter))
        }
        ' '..='~' => letter.to_string(),
        _ => ".".to_owned(),
    };
    let (head, reason) =
        (r#"<?xml version="1.0" encoding="windows-1251"?>"#, reason.chars().map(escape));
    format!("{head}<result outcome = \"{outcome}\">{}</result>\n", String::from_iter(reason))
}

#[derive(Args)]
pub struct ValidateArgs {
    /// Be an ICPC input validator
    #[arg(long)]
    kattis: bool,

    #[command(flatten)]
    which: ProblemArg,

    /// With --kattis, a package's arguments, which change nothing
    #[arg(requires = "kattis", allow_hyphen_values = true)]
    arguments: Vec<OsString>,

    /// As testlib takes it; the log is left empty
    #[arg(long = "testOverviewLogFileName", value_name = "FILE")]
    overview: Option<PathBuf>,

    /// What testlib ignores too, in a validator that marks no cases
    #[arg(long = "testMarkupFileName", aliases = ["testCase", "testCaseFileName"], hide = true)]
    markup: Vec<OsString>,

    #[command(flatten)]
    place: TestPlace,
}

impl ValidateArgs {
    pub fn run(&self) -> Outcome {
        // To testlib, these two names mean the streams.
        let is_file = |path: &&PathBuf| !matches!(path.to_str(), Some("stdout" | "stderr"));
        self.overview.iter().filter(is_file).try_for_each(|path| save(path, ""))?;
        match judge::validate(self.which.problem, io::stdin().lock()) {
            Ok(()) => Ok(if self.kattis { KATTIS_ACCEPTED } else { Exit::ANSWER }),
            Err(exactwalk::Error::Input(bad)) => {
                note(format_args!("not legal: {bad}"));
                Ok(if self.kattis { KATTIS_REJECTED } else { TESTLIB_FAIL })
            }
            Err(other) => Err(other.into()),
        }
    }
}
