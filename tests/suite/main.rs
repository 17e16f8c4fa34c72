//! The tests, built as one program so that they share their oracles and link once.

mod cli;
mod counting;
mod formats;
mod frontier;
mod impossibilities;
mod judge;
#[cfg(unix)]
mod manual;
mod mixes;
mod pictures;
mod problems;
mod puzzles;
mod self_avoiding_counting;
mod self_avoiding_finding;
mod settings;
mod splits;
mod support;
mod table;
mod tracks;
mod walks;
