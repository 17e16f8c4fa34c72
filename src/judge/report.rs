//! What a stress test found.

use std::{fmt, time::Duration};

use super::test_set::Test;
use crate::problems::ruling::Ruling;

const SHOWN_LINES: usize = 10;
const SHOWN_WIDTH: usize = 80;

/// The outcome of [`Stress::run`](super::Stress::run).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Trial {
    /// The solution was right on this many inputs.
    Passed(usize),
    /// It failed on one.
    Failed(Box<Failure>),
}

/// How a solution failed. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It ended normally, but its output got this ruling.
    Rejected(Ruling),
    /// It ended without reading any of its input, and its output is not right.
    IgnoredInput,
    /// It ended with an error code, a signal, an error or a panic, as described.
    Crashed(String),
    /// It was still running after this long.
    TimedOut(Duration),
    /// It wrote far more than any answer has.
    EndlessOutput,
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Flaw::Rejected(ruling) => ruling.fmt(out),
            Flaw::IgnoredInput => out
                .write_str("input never read: the program must take its case from standard input"),
            Flaw::Crashed(status) => write!(out, "crash: the program ended with {status}"),
            Flaw::TimedOut(limit) => write!(
                out,
                "timeout: the program was still running after {} s",
                limit.as_secs_f64()
            ),
            Flaw::EndlessOutput => {
                out.write_str("endless output: the program wrote far more than any answer has")
            }
        }
    }
}

/// A legal input that a solution fails on, shrunk as far as it would go. It displays as a short
/// report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub(super) test: Test,
    pub(super) flaw: Flaw,
    pub(super) output: String,
    pub(super) printed: String,
    pub(super) errors: String,
}

impl Failure {
    /// The input and a right answer, under the name of the test that it was shrunk from.
    pub fn test(&self) -> &Test {
        &self.test
    }

    /// How the solution failed.
    pub fn flaw(&self) -> &Flaw {
        &self.flaw
    }

    /// What a program printed, or what a function returned, with a line end after each case.
    pub fn output(&self) -> &str {
        &self.output
    }

    /// The end of what a [`Submission`](super::Submission)'s function printed. It is never judged.
    pub fn printed(&self) -> &str {
        &self.printed
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "FAILED, first on the test {}\n{}", self.test.name(), self.flaw)?;
        excerpt(out, "Input", self.test.input().lines(), 0)?;
        // Long answers are shown from just before they part.
        let pairs = self.output.chars().zip(self.test.answer().chars());
        let same = pairs.take_while(|&(ours, right)| ours == right && ours != '\n').count();
        let from = if same < SHOWN_WIDTH { 0 } else { same - SHOWN_WIDTH / 2 };
        excerpt(out, "Its output", self.output.lines(), from)?;
        excerpt(out, "A right answer", self.test.answer().lines(), from)?;
        ending(out, "The end of what it printed", &self.printed, SHOWN_LINES)?;
        ending(out, "The end of its standard error", &self.errors, SHOWN_LINES / 2)
    }
}

/// The last lines of `text`, if it has any. Messages say the most at their end, so they are wrapped.
fn ending(out: &mut fmt::Formatter<'_>, title: &str, text: &str, most: usize) -> fmt::Result {
    if text.trim_end().is_empty() {
        return Ok(());
    }
    let lines = textwrap::wrap(text.trim_end(), SHOWN_WIDTH);
    excerpt(out, title, lines[lines.len().saturating_sub(most)..].iter().map(AsRef::as_ref), 0)
}

/// The first few of `lines`, each from its character number `from` if it is long.
fn excerpt<'a>(
    out: &mut fmt::Formatter<'_>,
    title: &str,
    mut lines: impl Iterator<Item = &'a str>,
    from: usize,
) -> fmt::Result {
    write!(out, "\n\n{title}:")?;
    let shown: Vec<&str> = lines.by_ref().take(SHOWN_LINES).collect();
    match shown[..] {
        [] => out.write_str(" nothing")?,
        [""] => out.write_str(" an empty line")?,
        _ => shown.iter().try_for_each(|line| write!(out, "\n  {}", harmless(line, from)))?,
    }
    match lines.count() {
        0 => Ok(()),
        more => write!(out, "\n  ... and {more} more"),
    }
}

/// A short part of `line`, with nothing in it that a terminal would act on.
fn harmless(line: &str, from: usize) -> String {
    let len = line.chars().count();
    if len <= SHOWN_WIDTH {
        return printable(line);
    }
    let from = from.min(len - 1);
    let part = printable(&String::from_iter(line.chars().skip(from).take(SHOWN_WIDTH)));
    format!("{part} (characters {} to {} of {len})", from + 1, len.min(from + SHOWN_WIDTH))
}

/// `line` with its control characters escaped.
pub(super) fn printable(line: &str) -> String {
    let show = |letter: char| {
        if letter.is_control() { letter.escape_default().to_string() } else { letter.to_string() }
    };
    line.chars().map(show).collect()
}
