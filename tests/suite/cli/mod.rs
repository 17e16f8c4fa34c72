//! The program, run as its users run it.

mod output_files;
mod split;
mod verbs;
