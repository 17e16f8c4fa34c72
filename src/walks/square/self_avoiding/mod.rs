//! Walks that enter no cell twice.

mod blocks;
pub(crate) mod counting;
pub(crate) mod finding;
mod paths;
