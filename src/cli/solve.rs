//! `solve`: the contest programs.

use std::{io::Write, path::PathBuf};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use exactwalk::problems::Problem;

use crate::cli::{
    exit::{Exit, InFile, Outcome, note},
    files, printer,
};

#[derive(Args)]
pub struct ProblemArg {
    /// Which problem
    #[arg(ignore_case = true, value_parser = problem())]
    pub problem: Problem,
}

fn problem() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::all().map(Problem::name))
        .try_map(|name| name.parse::<Problem>())
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    which: ProblemArg,

    /// The cases; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl SolveArgs {
    pub fn run(&self) -> Outcome {
        let mut out = printer::stdout();
        let solved = self.which.problem.solve(files::open(&self.file)?, &mut out);
        out.flush()?;
        solved.in_file(&self.file)?.notes().iter().for_each(note);
        Ok(Exit::ANSWER)
    }
}
