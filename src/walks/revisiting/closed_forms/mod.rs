//! Counts and uniform draws for four moves on the plane and in boxes.
//!
//! A free walk is two independent choices along the diagonals, and a box is a sum over mirror
//! [`images`]. That gives a [`formula`] for counts, the first [`arrivals`], and draws on the [`plane`]
//! and along the [`axes`] of a box.

mod arrivals;
mod attempts;
mod axes;
mod coins;
mod extent;
mod formula;
mod images;
mod no_u_turn;
mod plane;
mod reflection;

pub(crate) use arrivals::FirstArrivals;
pub(crate) use axes::AxisDraws;
pub(crate) use formula::Formula;
pub(crate) use plane::PlaneDraws;
