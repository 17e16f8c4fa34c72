//! Hunts for an input that a solution fails on, and shrinks it.

use std::{
    ffi::OsString,
    fmt,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    mem::discriminant,
    ops::ControlFlow,
    time::Duration,
};

use rustc_hash::FxHashSet;

use super::{
    report::{Failure, Flaw, Trial},
    runner::{Attempt, Function, Runner},
    submission::Submission,
    test_set::{Test, inputs},
};
use crate::{
    limits::{Fault, Progress, Result, Stop, Undecided},
    problems::{Problem, arguments::Arguments, whole_files::NamedInput},
};

const RANDOM_INPUTS: u16 = 200;
/// Shrinking stops after this many runs, or this many that timed out. No clock ends it, so a slow
/// machine finds the same input as a quick one.
const SHRINKING_RUNS: usize = 1000;
const SHRINKING_TIMEOUTS: usize = 20;

/// Runs a solution on edge cases, then random inputs, then the largest, one input a run.
///
/// A program is started without a shell. When a run ends, it is killed, and on Unix so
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
    solution: Solution<'a>,
    seed: u64,
    random_inputs: u16,
    timeout: Duration,
    observer: Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a>,
}

enum Solution<'a> {
    Command(Vec<OsString>),
    Submission(Submission),
    Function(Box<Function<'a>>),
}

impl<'a> Stress<'a> {
    /// A test of `command`, which is a program and then its arguments.
    pub fn new(problem: Problem, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Stress::of(problem, Solution::Command(command.into_iter().map(Into::into).collect()))
    }

    /// A test of a source file. Each [`run`](Stress::run) compiles it once, with `python3`, `gcc`,
    /// `g++`, `javac` or `node` from the `PATH`.
    pub fn of_submission(submission: Submission) -> Self {
        Stress::of(submission.problem, Solution::Submission(submission))
    }

    /// A test of a function that returns the answer to one case, as the site spells it. An error or
    /// a panic is a crash.
    ///
    /// It is called on the thread of [`run`](Stress::run). It cannot be stopped, so it is found to
    /// be past the timeout only once it returns.
    ///
    /// ```
    /// # use exactwalk::judge::{Arguments, Stress, Trial};
    /// let stress = Stress::of_function("go-there-exactly".parse()?, |case| match case {
    ///     Arguments::Numbers(&[.., steps]) => Ok("R".repeat(steps as usize)),
    ///     _ => Err("not a walk problem"),
    /// });
    /// let Trial::Failed(failure) = stress.run()? else { panic!("not every goal is due east") };
    /// assert_eq!((failure.output(), failure.test().answer()), ("\n", "IMPOSSIBLE\n"));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn of_function<E: fmt::Display>(
        problem: Problem,
        function: impl Fn(Arguments) -> Result<String, E> + Send + Sync + 'a,
    ) -> Self {
        let function = move |case: Arguments| function(case).map_err(|error| error.to_string());
        Stress::of(problem, Solution::Function(Box::new(function)))
    }

    fn of(problem: Problem, solution: Solution<'a>) -> Self {
        Stress {
            problem,
            solution,
            seed: 0,
            random_inputs: RANDOM_INPUTS,
            timeout: Duration::from_secs(5),
            observer: Box::new(|_| ControlFlow::Continue(())),
        }
    }

    /// Chooses the random inputs. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Stress { seed, ..self }
    }

    /// Sets how many random inputs come between the edge cases and the largest. The default is 200.
    pub fn random_inputs(self, count: u16) -> Self {
        Stress { random_inputs: count, ..self }
    }

    /// Bounds each run. The default is 5 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Stress { timeout, ..self }
    }

    /// Calls `observer` every few milliseconds. `Break` kills the solution and cancels the test.
    /// There is no fraction while it compiles or shrinks.
    pub fn observer(
        self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a,
    ) -> Self {
        Stress { observer: Box::new(observer), ..self }
    }

    /// Runs the solution about 250 times, or until it fails. Then shrinks the input, in up to 1,000
    /// more runs, of which up to 20 may time out.
    ///
    /// # Errors
    /// The program does not compile or cannot be started or called, or the observer cancelled.
    pub fn run(&self) -> Result<Trial> {
        let runner = &match &self.solution {
            Solution::Command(command) if command.is_empty() => {
                return Err(Fault::Malformed.error("there is no command to run"));
            }
            Solution::Command(command) => Runner::Command(command),
            Solution::Submission(file) => Runner::Built(file.build(|| self.keep_going(None))?),
            Solution::Function(function) => Runner::Function(function),
        };
        // Most inputs are small, where most mistakes show and are easy to read.
        let all = u64::from(self.random_inputs);
        let sizes = (0..all).map(|number| 1 + 100 * number.pow(3) / all.pow(3) + 8 * number / all);
        let inputs = inputs(self.problem, self.seed, sizes);
        let count = inputs.len();
        for (done, input) in inputs.into_iter().enumerate() {
            if let Some(failure) = self.attempt(runner, input, Some(done as f64 / count as f64))? {
                return Ok(Trial::Failed(Box::new(self.shrunk(runner, failure)?)));
            }
        }
        Ok(Trial::Passed(count))
    }

    fn keep_going(&self, fraction: Option<f64>) -> Result<()> {
        match (self.observer)(Progress { fraction }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => {
                Err(Undecided::new(Stop::Cancelled, "the test was cancelled".to_owned()).into())
            }
        }
    }

    fn attempt(
        &self,
        runner: &Runner,
        input: NamedInput,
        fraction: Option<f64>,
    ) -> Result<Option<Failure>> {
        let keep_going = &|| self.keep_going(fraction);
        keep_going()?;
        let test = Test::solved(self.problem, input)?;
        Attempt { problem: self.problem, test, timeout: self.timeout, keep_going }.by(runner)
    }

    /// Moves to a simpler input that fails in the same way, for as long as there is one.
    fn shrunk(&self, runner: &Runner, mut failure: Failure) -> Result<Failure> {
        let (mut tried, mut timeouts) = (FxHashSet::default(), 0);
        'simplify: loop {
            for text in self.problem.0.shrink(failure.test.input())? {
                if tried.len() == SHRINKING_RUNS || timeouts == SHRINKING_TIMEOUTS {
                    break;
                }
                // This hasher has 64 bits whatever the machine, so texts do not collide.
                let fingerprint = BuildHasherDefault::<DefaultHasher>::new().hash_one(&text);
                let input = NamedInput { name: failure.test.name().to_owned(), text };
                if tried.insert(fingerprint)
                    && let Some(simpler) = self.attempt(runner, input, None)?
                {
                    timeouts += usize::from(matches!(simpler.flaw, Flaw::TimedOut(_)));
                    if discriminant(&simpler.flaw) == discriminant(&failure.flaw) {
                        failure = simpler;
                        continue 'simplify;
                    }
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
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
