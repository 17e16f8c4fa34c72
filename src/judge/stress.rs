//! Hunts for an input that a solution fails on, and shrinks it.

use std::{
    ffi::OsString,
    fmt,
    mem::discriminant,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;

use super::{
    checker::check,
    process::{self, Bounds, End},
    report::{Failure, Flaw, Trial},
    test_set::{Test, inputs},
};
use crate::{
    limits::{Fault, Progress, Result, Stop, Undecided},
    problems::{Problem, ruling::Ruling, whole_files::NamedInput},
};

const RANDOM_INPUTS: u64 = 200;
/// A program may write this much more than the right answer before it is stopped.
const SPARE_OUTPUT: usize = 1 << 20;
/// Shrinking stops after this many runs, or after as long as this many timeouts.
const SHRINKING_RUNS: usize = 1000;
const SHRINKING_TIMEOUTS: u32 = 3;

/// Runs a solution on edge cases, then random inputs, then the largest, one input a run.
///
/// The solution is started without a shell. When a run ends, the program is killed, and on Unix so
/// is its whole process group.
///
/// ```no_run
/// # use exactwalk::judge::{Stress, Trial};
/// match Stress::new("maze-escape".parse()?, ["python3", "solution.py"]).run()? {
///     Trial::Passed(inputs) => println!("right on {inputs} inputs"),
///     Trial::Failed(failure) => println!("{failure}"),
/// }
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[must_use]
pub struct Stress<'a> {
    problem: Problem,
    command: Vec<OsString>,
    seed: u64,
    timeout: Duration,
    observer: Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a>,
}

impl<'a> Stress<'a> {
    /// A test of `command`, which is a program and then its arguments.
    pub fn new(problem: Problem, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let command = command.into_iter().map(Into::into).collect();
        Stress {
            problem,
            command,
            seed: 0,
            timeout: Duration::from_secs(5),
            observer: Box::new(|_| ControlFlow::Continue(())),
        }
    }

    /// Chooses the random inputs. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Stress { seed, ..self }
    }

    /// Bounds each run. The default is 5 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Stress { timeout, ..self }
    }

    /// Calls `observer` every few milliseconds. `Break` kills the solution and cancels the test.
    pub fn observer(
        self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a,
    ) -> Self {
        Stress { observer: Box::new(observer), ..self }
    }

    /// Runs the solution about 250 times, or until it fails. Then shrinks the input, for up to three
    /// timeouts.
    ///
    /// # Errors
    /// The program cannot be started, or the observer cancelled.
    pub fn run(&self) -> Result<Trial> {
        if self.command.is_empty() {
            return Err(Fault::Malformed.error("there is no command to run"));
        }
        // Most inputs are small, where most mistakes show and are easy to read.
        let sizes = (0..RANDOM_INPUTS)
            .map(|number| 1 + 100 * number.pow(3) / RANDOM_INPUTS.pow(3) + number / 25);
        let inputs = inputs(self.problem, self.seed, sizes);
        let count = inputs.len();
        for (done, input) in inputs.into_iter().enumerate() {
            if let Some(failure) = self.attempt(input, Some(done as f64 / count as f64))? {
                return Ok(Trial::Failed(Box::new(self.shrunk(failure)?)));
            }
        }
        Ok(Trial::Passed(count))
    }

    fn attempt(&self, input: NamedInput, fraction: Option<f64>) -> Result<Option<Failure>> {
        let keep_going = || match (self.observer)(Progress { fraction }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => {
                Err(Undecided::new(Stop::Cancelled, "the test was cancelled".to_owned()).into())
            }
        };
        keep_going()?;
        let test = Test::solved(self.problem, input)?;
        let bounds = Bounds { time: self.timeout, output: test.answer().len() + SPARE_OUTPUT };
        let ran = process::run(&self.command, test.input(), &bounds, keep_going)?;
        let flaw = match ran.end {
            End::TimedOut => Flaw::TimedOut(self.timeout),
            End::Flooded => Flaw::EndlessOutput,
            End::Exited(status) if !status.success() => Flaw::Crashed(status.to_string()),
            End::Exited(_) => {
                match check(self.problem, test.input().as_bytes(), &ran.output[..])? {
                    Ruling::Accepted => return Ok(None),
                    _ if ran.left_input_unread => Flaw::IgnoredInput,
                    ruling => Flaw::Rejected(ruling),
                }
            }
        };
        let [output, errors] =
            [ran.output, ran.errors].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Some(Failure { test, flaw, output, errors }))
    }

    /// Moves to a simpler input that fails in the same way, for as long as there is one.
    fn shrunk(&self, mut failure: Failure) -> Result<Failure> {
        let (started, patience) = (Instant::now(), self.timeout.saturating_mul(SHRINKING_TIMEOUTS));
        let mut tried = FxHashSet::default();
        'simplify: loop {
            for text in self.problem.0.shrink(failure.test.input())? {
                if tried.len() == SHRINKING_RUNS || started.elapsed() > patience {
                    break;
                }
                let fingerprint = std::hash::BuildHasher::hash_one(tried.hasher(), &text);
                if tried.insert(fingerprint)
                    && let Some(simpler) = self
                        .attempt(NamedInput { name: failure.test.name().to_owned(), text }, None)?
                    && discriminant(&simpler.flaw) == discriminant(&failure.flaw)
                {
                    failure = simpler;
                    continue 'simplify;
                }
            }
            return Ok(failure);
        }
    }
}

impl fmt::Debug for Stress<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Stress")
            .field("problem", &self.problem)
            .field("command", &self.command)
            .finish_non_exhaustive()
    }
}
