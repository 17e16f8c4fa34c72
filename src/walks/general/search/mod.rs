//! The general method where revisits are forbidden: a depth-first search with pruning.
//!
//! The [`backtracker`] meets every valid walk in turn. It skips only what distance, [`dead_ends`] or
//! [`blocks`] prove to lead nowhere. [`counting`] and [`finding`] make the verbs of it.

mod backtracker;
mod blocks;
mod counting;
mod dead_ends;
mod finding;

pub(crate) use counting::{count_by_cell, count_by_steps, list, number_of, sample};
pub(crate) use finding::{find, landings, most_steps};
