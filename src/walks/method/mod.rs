//! What methods are made of.
//!
//! A [`Method`] answers a verb with a [`Bid`], and the planner gives the bids turns. Methods that can
//! tell a walk's [`Endings`] share one [`Lister`], and those that number their walks share [`Draws`].

mod bid;
mod draws;
mod endings;
mod lister;
mod verbs;

pub(super) use bid::{Bid, FIRST_TURN, Offer, Pace, Turn};
pub(super) use draws::{Draws, Numbered};
pub(super) use endings::{Endings, Position};
pub(super) use lister::Lister;
pub(super) use verbs::{Counts, Landings, Method, Record, Walks, Wish};
