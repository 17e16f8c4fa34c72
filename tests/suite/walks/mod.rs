//! Finding and checking free and no-U-turn walks.

mod checking;
mod least;
mod limits;
mod many_goals;
mod text;
