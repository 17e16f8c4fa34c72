//! The commands, with their help.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use exactwalk::Walk;

use crate::cli::{
    count::CountArgs,
    exit::Exit,
    judge::{JudgeCommand, TESTLIB_FAIL},
    manual::{CompletionsArgs, ManArgs},
    puzzle::PuzzleArgs,
    solve::SolveArgs,
    split::SplitArgs,
    walks::{CheckArgs, ListArgs, ReachArgs, SampleArgs, WalkArgs},
};

/// Grid walks of exactly K steps, staircase borders with exactly equal sums, or the reason that
/// none exists.
#[derive(Parser)]
#[command(
    name = "exactwalk",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  exactwalk walk --size 3x4 --from 1,2 --to 2,0 --steps 5
  echo 3 4 2 3 3 1 5 | exactwalk solve maze-escape

Exit codes:
  0 an answer   1 proven impossible, or WRONG   2 bad usage or input   3 undecided"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the least walk of exactly K steps, or say why there is none
    #[command(after_help = "\
Examples:
  exactwalk walk --size 3x4 --from 1,2 --to 2,0 --steps 5
  exactwalk walk --to 3,5 --steps 10^18 --first-arrival --compact
  exactwalk walk --size 8x8 --to 7,7 --steps 40 --rule self-avoiding --seed 1
  exactwalk walk --size 12x20 --from left --to right --steps 61 --rule no-touching --seed 1
  exactwalk walk --size 5x5 --moves knight --rule self-avoiding --steps all --grid")]
    Walk(WalkArgs),

    /// Check a walk, or a claim that there is none
    #[command(after_help = "\
Examples:
  exactwalk check DLLRL --size 3x4 --from 1,2 --to 2,0 --steps 5
  exactwalk check '(RL)500000000000000000' --to 0,0 --steps 10^18
  exactwalk check '2,0 RRU' --size 3x3 --from left --to right --steps ..4
  exactwalk check IMPOSSIBLE --to 2,3 --steps 6")]
    Check(CheckArgs),

    /// Count the walks exactly
    #[command(after_help = "\
Examples:
  exactwalk count --to 0,0 --steps 38
  exactwalk count --size 8x8 --to 7,7 --steps 30 --rule self-avoiding
  exactwalk count --size 16x16 --steps 10^18 --mod 1000000007
  exactwalk count --moves king --to 0,0 --steps 0..10 --by steps")]
    Count(CountArgs),

    /// List the walks in order
    #[command(after_help = "\
Examples:
  exactwalk list --size 3x3 --to 2,2 --steps 4
  exactwalk list --to 0,0 --steps 60 --skip 100000000000000000000000 --limit 2")]
    List(ListArgs),

    /// Draw walks, each exactly uniform among all valid ones
    #[command(after_help = "\
Examples:
  exactwalk sample --to 0,0 --steps 20 -n 3
  exactwalk sample --size 6x6 --to 0,0 --steps 36 --rule self-avoiding --seed 7")]
    Sample(SampleArgs),

    /// List the cells that a walk can end on, each with a walk to it
    #[command(after_help = "\
Examples:
  exactwalk reach --size 5x5 --from 2,2 --steps 3 --rule no-u-turn
  exactwalk reach --moves hex --steps ..3 --show
  exactwalk reach --steps 2 --json")]
    Reach(ReachArgs),

    /// Make a Numbrix, Hidato or Zip puzzle that has exactly one solution
    #[command(after_help = "\
Examples:
  exactwalk puzzle numbrix --size 9x9 --seed 1
  exactwalk puzzle zip --size 7x7 --level hard -n 6 --draw zips.svg --draw-solution answers.svg")]
    Puzzle(PuzzleArgs),

    /// Cut a grid of weights along a staircase into two equal sums
    #[command(after_help = "\
Examples:
  printf '2 0\\n1 1\\n' | exactwalk split -
  exactwalk split population.asc --decimals 0 --labels sides.csv
  exactwalk split yields.csv --target 1000 --closest
  exactwalk split population.asc --decimals 0 --direction north-south --draw halves.png
  exactwalk split population.asc --decimals 0 --parts 10 --tolerance 0.1% --export zones.geojson")]
    Split(SplitArgs),

    /// Answer the cases of a contest problem, one line each
    #[command(after_help = "\
A case is:
  go-there-exactly   r1 c1 r2 c2 s
  maze-escape        n m x y r c k
  division           n, then n rows of n values; the number of cases comes first

Examples:
  echo 0 0 4 0 14 | exactwalk solve go-there-exactly
  echo 3 4 2 3 3 1 5 | exactwalk solve maze-escape
  printf '1\\n2\\n2 0\\n1 1\\n' | exactwalk solve division")]
    Solve(SolveArgs),

    /// Check, validate, generate tests for and stress other people's solutions
    #[command(
        subcommand,
        after_help = "Example:\n  exactwalk judge stress maze-escape solution.py"
    )]
    Judge(JudgeCommand),

    /// Print a shell's completions
    #[command(after_help = "\
Example:
  exactwalk completions bash > ~/.local/share/bash-completion/completions/exactwalk")]
    Completions(CompletionsArgs),

    /// Print the man page
    #[command(after_help = "\
Examples:
  exactwalk man | man -l -
  exactwalk man --out ~/.local/share/man/man1")]
    Man(ManArgs),
}

/// Reads the command line, and does what it says.
pub fn run(arguments: &[OsString]) -> Exit {
    let error = match Cli::try_parse_from(arguments.iter().map(unlike_a_flag)) {
        Ok(cli) => return cli.run(),
        Err(error) => error,
    };
    let _ = error.print();
    let words: Vec<_> = arguments.iter().skip(1).take(2).collect();
    match error.exit_code() {
        0 => Exit::ANSWER,
        // To a judging system, 2 would blame the contestant.
        _ if words == ["judge", "check"] || words == ["judge", "validate"] => TESTLIB_FAIL,
        _ => Exit::BAD_INPUT,
    }
}

/// A walk from a negative row, such as `-1,0 RRD`, is set off by a space, which its reader skips.
fn unlike_a_flag(argument: &OsString) -> OsString {
    match argument.to_str() {
        Some(text)
            if text.starts_with('-') && text.contains(' ') && text.parse::<Walk>().is_ok() =>
        {
            format!(" {text}").into()
        }
        _ => argument.clone(),
    }
}

impl Cli {
    fn run(self) -> Exit {
        let outcome = match self.command {
            Command::Walk(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Count(args) => args.run(),
            Command::List(args) => args.run(),
            Command::Sample(args) => args.run(),
            Command::Reach(args) => args.run(),
            Command::Puzzle(args) => args.run(),
            Command::Split(args) => args.run(),
            Command::Solve(args) => args.run(),
            Command::Judge(command) => command.run(),
            Command::Completions(args) => args.run(Cli::command()),
            Command::Man(args) => args.run(Cli::command()),
        };
        outcome.unwrap_or_else(|failure| failure.report())
    }
}
