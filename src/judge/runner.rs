//! Runs a solution of any kind on one test, and rules on what it gives.

use std::{
    ffi::OsString,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    time::{Duration, Instant},
};

use super::{
    checker::check,
    process::{self, End, Output, Ran, RunLimits},
    report::{Failure, Flaw},
    submission::Built,
    test_set::Test,
};
use crate::{
    limits::{Fault, Result},
    problems::{Problem, arguments::Arguments, ruling::Ruling},
    text::quoted,
};

/// A solution may give this much more than the right answer before it is stopped.
const SPARE_OUTPUT: usize = 1 << 20;

pub(super) type Function<'a> = dyn Fn(Arguments) -> Result<String, String> + Send + Sync + 'a;

/// A solution that is ready to run.
pub(super) enum Runner<'a> {
    Command(&'a [OsString]),
    Built(Built),
    Function(&'a Function<'a>),
}

/// One run of a solution.
pub(super) struct Attempt<'a> {
    pub(super) problem: Problem,
    pub(super) test: Test,
    pub(super) timeout: Duration,
    pub(super) keep_going: &'a dyn Fn() -> Result<()>,
}

/// What a run gave, and its flaw if it has one.
#[derive(Default)]
struct Behaviour {
    flaw: Option<Flaw>,
    output: String,
    printed: String,
    errors: String,
}

impl Attempt<'_> {
    pub(super) fn by(self, runner: &Runner) -> Result<Option<Failure>> {
        let Behaviour { flaw, output, printed, errors } = match runner {
            Runner::Command(command) => self.program(command, None)?,
            Runner::Built(built) => match &built.result {
                Some(result) => self.driver(built, result)?,
                None => self.program(&built.command, Some(built))?,
            },
            Runner::Function(function) => self.function(function)?,
        };
        Ok(flaw.map(|flaw| Failure { test: self.test, flaw, output, printed, errors }))
    }

    fn program(&self, command: &[OsString], built: Option<&Built>) -> Result<Behaviour> {
        let ran = self.start(command, Output::UpTo(self.longest_output()))?;
        let flaw = match self.bad_end(&ran) {
            None => self.rejection(&ran.output)?.map(|rejection| match ran.left_input_unread {
                true => Flaw::IgnoredInput,
                false => rejection,
            }),
            flaw => flaw,
        };
        let may_be_a_function = built.is_some() && self.problem.0.signature().is_some();
        if may_be_a_function && flaw == Some(Flaw::IgnoredInput) && ran.output.is_empty() {
            return Err(Fault::Malformed.error(
                "it neither reads nor prints, so nothing was judged; name its function as the site does",
            ));
        }
        let errors =
            built.map_or_else(|| text(&ran.errors), |built| built.without_folder(&ran.errors));
        Ok(Behaviour { flaw, output: text(&ran.output), errors, ..Behaviour::default() })
    }

    /// Standard input has the case too, for a source that reads it on the way to its function.
    fn driver(&self, built: &Built, result: &Path) -> Result<Behaviour> {
        let mut command = built.command.clone();
        command.push(result.into());
        command.extend(self.test.input().split_ascii_whitespace().map(OsString::from));
        let ran = self.start(&command, Output::End)?;
        let returned = built.take_result(result, &ran, self.longest_output())?;
        let behaviour = match (self.bad_end(&ran), returned) {
            (None, Some(answer)) => self.returned(vec![answer])?,
            (flaw, _) => {
                let early = || Flaw::Crashed("an exit before the function returned".to_owned());
                Behaviour { flaw: Some(flaw.unwrap_or_else(early)), ..Behaviour::default() }
            }
        };
        Ok(Behaviour {
            printed: text(&ran.output),
            errors: built.without_folder(&ran.errors),
            ..behaviour
        })
    }

    fn function(&self, function: &Function) -> Result<Behaviour> {
        let (mut answers, mut crash, mut taken) = (Vec::new(), None, Duration::ZERO);
        self.problem.0.for_each_case(self.test.input(), &mut |arguments| {
            if crash.is_none() && taken <= self.timeout {
                let started = Instant::now();
                match catch_unwind(AssertUnwindSafe(|| function(arguments))) {
                    Ok(Ok(answer)) => answers.push(answer),
                    Ok(Err(error)) => crash = Some(error),
                    Err(_) => crash = Some("a panic".to_owned()),
                }
                taken += started.elapsed();
            }
            (self.keep_going)()
        })?;
        let late = (taken > self.timeout).then_some(Flaw::TimedOut(self.timeout));
        let behaviour = self.returned(answers)?;
        Ok(Behaviour { flaw: crash.map(Flaw::Crashed).or(late).or(behaviour.flaw), ..behaviour })
    }

    /// Rules on a string for each case. The sites forgive a function no white space.
    fn returned(&self, answers: Vec<String>) -> Result<Behaviour> {
        let output: String = answers.iter().flat_map(|answer| [answer, "\n"]).collect();
        let flaw = match answers.iter().find(|answer| answer.contains(char::is_whitespace)) {
            Some(answer) => {
                let reason = format!("the returned string {} holds white space", quoted(answer));
                Some(Flaw::Rejected(Ruling::Malformed(reason)))
            }
            None => self.rejection(output.as_bytes())?,
        };
        Ok(Behaviour { flaw, output, ..Behaviour::default() })
    }

    fn start(&self, command: &[OsString], output: Output) -> Result<Ran> {
        let bounds = RunLimits { time: self.timeout, output, errors: process::KEPT_END };
        process::run(command, self.test.input(), &bounds, self.keep_going)
    }

    fn longest_output(&self) -> usize {
        self.test.answer().len() + SPARE_OUTPUT
    }

    fn bad_end(&self, ran: &Ran) -> Option<Flaw> {
        match ran.end {
            End::TimedOut => Some(Flaw::TimedOut(self.timeout)),
            End::Flooded => Some(Flaw::EndlessOutput),
            End::Exited(status) => (!status.success()).then(|| Flaw::Crashed(status.to_string())),
        }
    }

    fn rejection(&self, output: &[u8]) -> Result<Option<Flaw>> {
        let ruling = check(self.problem, self.test.input().as_bytes(), output)?;
        Ok((ruling != Ruling::Accepted).then_some(Flaw::Rejected(ruling)))
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
