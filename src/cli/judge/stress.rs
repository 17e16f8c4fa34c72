//! `judge stress`.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    ops::ControlFlow,
    path::PathBuf,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use clap::{ArgGroup, Args};
use exactwalk::judge::{Flaw, Stress, Submission, Trial};

use crate::cli::{
    exit::{Exit, InFile, Outcome, note},
    limits::Bar,
    numbers, output_file,
    output_file::save,
    printer,
    signals::Deferral,
    solve::ProblemArg,
};

const INTERRUPTED: Exit = Exit(130);
const SECONDS_BETWEEN_REPORTS: u64 = 3;

#[derive(Args)]
#[command(
    group = ArgGroup::new("solution").required(true).args(["file", "command"]),
    override_usage = "exactwalk judge stress [OPTIONS] PROBLEM FILE\n       \
                      exactwalk judge stress [OPTIONS] PROBLEM -- COMMAND..."
)]
pub struct StressArgs {
    #[command(flatten)]
    which: ProblemArg,

    /// A .py, .c, .cpp, .java or .js file, as the site takes it: a function, or a whole program
    file: Option<PathBuf>,

    /// Chooses the random inputs
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = numbers::whole)]
    seed: u64,

    /// Keep the failing input in this file
    #[arg(long, value_name = "FILE", value_parser = output_file::parser())]
    save: Option<PathBuf>,

    /// The longest that one run may take; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = numbers::seconds)]
    timeout: Duration,

    /// Instead of a file, a program and its arguments; no shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl StressArgs {
    pub fn run(&self) -> Outcome {
        let stress = match &self.file {
            Some(file) => {
                let submission = Submission::read(self.which.problem, file).in_file(file)?;
                note(format_args!("judging {submission}"));
                Stress::of_submission(submission)
            }
            None => Stress::new(self.which.problem, &self.command),
        };
        // The solution has a process group of its own, which a signal to ours would miss.
        let (deferral, bar) = (Deferral::with_hang_ups()?, Bar::new());
        let timeout = if self.timeout.is_zero() { Duration::MAX } else { self.timeout };
        let (started, reports, is_built) =
            (Instant::now(), AtomicU64::new(0), AtomicBool::new(false));
        let watch = |progress: exactwalk::Progress| {
            let fraction = progress.fraction();
            bar.set(fraction);
            let was_built = is_built.fetch_or(fraction.is_some(), Relaxed);
            // Where no bar can be drawn, as in an editor's pane or a log, lines stand in for it.
            let seconds = started.elapsed().as_secs();
            let due = seconds / SECONDS_BETWEEN_REPORTS;
            if reports.swap(due, Relaxed) < due && !io::stderr().is_terminal() {
                match fraction {
                    Some(done) => {
                        note(format_args!("{seconds} s: passed {:.0}% of the inputs", 100.0 * done))
                    }
                    None if was_built => {
                        note(format_args!("{seconds} s: shrinking an input that fails"))
                    }
                    None => note(format_args!("{seconds} s: compiling")),
                }
            }
            if deferral.is_interrupted() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let trial = stress.seed(self.seed).timeout(timeout).observer(watch).run();
        bar.clear();
        if deferral.finish() {
            return Ok(INTERRUPTED);
        }
        let trial = match &self.file {
            Some(file) => trial.in_file(file)?,
            None => trial?,
        };
        match trial {
            Trial::Passed(inputs) => {
                printer::print(|out| writeln!(out, "PASSED on all {inputs} inputs"))
            }
            Trial::Failed(failure) => {
                // Nobody may be reading, and the verdict still stands.
                let _ = printer::print(|out| writeln!(out, "{failure}"));
                if self.file.is_none() && *failure.flaw() == Flaw::IgnoredInput {
                    note("for a solution that is a function, give just its file, without --");
                }
                self.save.iter().try_for_each(|path| save(path, failure.test().input()))?;
                Ok(Exit::NO)
            }
        }
    }
}
