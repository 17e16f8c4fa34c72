//! The `exactwalk` program: a thin layer that turns flags into library calls and answers into text.
//!
//! It is a module so that the Python package can run it too, and uses only the public API.

mod commands;
mod count;
mod exit;
mod export;
mod files;
mod flags;
mod judge;
mod limits;
mod manual;
mod numbers;
mod output_file;
mod picture;
mod printer;
mod puzzle;
mod query;
mod signals;
mod solve;
mod spelling;
mod split;
mod walks;

use std::{
    ffi::OsString,
    io::{self, Write},
};

/// Does what `arguments` say, of which the first is the program's name, and gives the exit code.
pub fn run(arguments: &[OsString]) -> u8 {
    let exit = commands::run(arguments);
    // Only a Rust `main` flushes on its way out.
    let _ = io::stdout().flush();
    exit.0
}
