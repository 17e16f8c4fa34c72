//! Chooses among the methods.
//!
//! The [`table`] lists each method with what it serves. For a verb, the [`planner`] asks those that
//! serve the rules for their bids, and the [`scheduler`] gives the bids turns. A few rows are
//! [`reductions`], which answer by asking the planner other questions. The [`reasons`] are found so too.

mod budget_reasons;
mod listing;
mod planner;
mod reasons;
mod reductions;
mod scheduler;
mod table;
mod tallying;
#[cfg(test)]
mod tests;
mod variety;

pub(super) use planner::Reached;
pub(super) use reasons::explain;
#[cfg(test)]
pub(super) use scheduler::race;
pub(super) use table::PLANNER;
pub(super) use variety::varied;
