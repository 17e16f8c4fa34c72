//! What is known of the ground that walks use, for methods and reasons to rely on.
//!
//! The [`facts`] and [`contradictions`] take arithmetic alone. The rest works on one [`Graph`] of the cells in reach.

mod blocks;
mod bounds;
pub(super) mod contradictions;
mod distances;
pub(super) mod facts;
mod flood;
mod graph;
pub(super) mod implied;

pub(super) use blocks::Blocks;
pub(super) use bounds::Bounds;
pub(super) use distances::Distances;
pub(super) use flood::{Flood, Reach, Sighting};
pub(super) use graph::{Graph, Link, ranks};
