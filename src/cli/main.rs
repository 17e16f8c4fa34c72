//! The `exactwalk` program.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    exactwalk::cli::run(&Vec::from_iter(env::args_os())).into()
}
