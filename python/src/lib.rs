//! `exactwalk._native`: hands Python's values to the library, and lets other threads run meanwhile.
//!
//! The public classes are Python ones over these, but for `Walk`, which is made in great numbers.

mod arguments;
mod board;
mod errors;
mod judge;
mod picture;
mod problems;
mod puzzles;
mod query;
mod reading;
mod results;
mod walk;
mod weights;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::Ground,
        judge::{check_output, generate, stress, validate},
        picture::Scene,
        problems::{division, go_there_exactly, maze_escape, solve},
        puzzles::{make_puzzle, sheet},
        query::{Question, Walks},
        walk::Walk,
        weights::{Weights, ambiguity},
        work::after_fork,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| exactwalk::cli::run(&arguments))
    }
}
