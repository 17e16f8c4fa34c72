//! `judge`: its four commands, with their help.

mod checking;
mod stress;

use std::{fs, path::PathBuf};

use clap::{Args, Subcommand};
use exactwalk::judge;

use crate::cli::{
    exit::{Exit, InFile, Outcome, note},
    numbers,
    output_file::save,
    solve::ProblemArg,
};
pub use checking::TESTLIB_FAIL;
use checking::{CheckArgs, ValidateArgs};
use stress::StressArgs;

#[derive(Subcommand)]
pub enum JudgeCommand {
    /// Judge an output; any right answer is accepted
    #[command(
        override_usage = "exactwalk judge check PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]\n       \
                          exactwalk judge check --kattis PROBLEM INPUT ANSWER FEEDBACK_DIR [ARGUMENTS]...",
        after_help = "\
Exit codes:
  0 accepted   1 wrong   2 malformed or missing output
  3 bad usage, bad input or a wrong ANSWER
  With --kattis: 42 accepted, 43 wrong

Examples:
  exactwalk judge check maze-escape case.in mine.out
  oj test --command ./solution --judge-command 'exactwalk judge check division'"
    )]
    Check(CheckArgs),

    /// Check that standard input is a legal test, in the strict form
    #[command(after_help = "\
Exit codes:
  0 legal   3 not legal
  With --kattis: 42 legal, 43 not legal

Example:
  echo 3 4 2 3 3 1 5 | exactwalk judge validate maze-escape")]
    Validate(ValidateArgs),

    /// Write tests named for the mistakes that they expose
    #[command(after_help = "Example:\n  exactwalk judge gen division --out tests")]
    Gen(GenArgs),

    /// Find a small input that a solution fails on
    #[command(after_help = "\
Exit codes:
  0 all passed   1 a failing input was found   2 the solution could not be compiled or called

Examples:
  exactwalk judge stress maze-escape Solution.java
  exactwalk judge stress go-there-exactly -- python3 solution.py
  exactwalk judge stress division --save failing.in -- ./solution")]
    Stress(StressArgs),
}

impl JudgeCommand {
    pub fn run(&self) -> Outcome {
        let or_fail = |outcome: Outcome| {
            Ok(outcome.unwrap_or_else(|failure| {
                failure.report();
                TESTLIB_FAIL
            }))
        };
        match self {
            JudgeCommand::Check(args) => or_fail(args.run()),
            JudgeCommand::Validate(args) => or_fail(args.run()),
            JudgeCommand::Gen(args) => args.run(),
            JudgeCommand::Stress(args) => args.run(),
        }
    }
}

#[derive(Args)]
pub struct GenArgs {
    #[command(flatten)]
    which: ProblemArg,

    /// The folder for NAME.in and NAME.out; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Chooses the random tests
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = numbers::whole)]
    seed: u64,
}

impl GenArgs {
    fn run(&self) -> Outcome {
        let tests = judge::generate(self.which.problem, self.seed)?;
        fs::create_dir_all(&self.out).in_file(&self.out)?;
        for test in &tests {
            save(&self.out.join(format!("{}.in", test.name())), test.input())?;
            save(&self.out.join(format!("{}.out", test.name())), test.answer())?;
        }
        note(format_args!("wrote {} tests", tests.len()));
        Ok(Exit::ANSWER)
    }
}
