//! The `exactwalk` program: a thin layer that turns flags into library calls and answers into text.

mod commands;
mod count;
mod exit;
mod files;
mod judge;
mod limits;
mod manual;
mod numbers;
mod output_file;
mod picture;
mod printer;
mod query;
mod signals;
mod solve;
mod spelling;
mod split;
mod walks;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run().into()
}
