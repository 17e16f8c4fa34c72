//! The program, run as its users run it.

mod costs;
mod levels;
mod moves;
mod output_files;
mod printing;
mod split;
mod tracks;
mod verbs;
