//! Why no walk exists.

mod wording;

use super::rules::Budget;
use crate::{grid::Cell, numbers::Span};

/// The proven reason that a query has no walk. It displays as a sentence that a person can act on.
///
/// ```
/// # use exactwalk::{Answer, Board, NoWalk, Query};
/// let answer = Query::new(&Board::plane(), (0, 0), 6).to((2, 3)).walk()?;
/// let Answer::Impossible(why) = answer else { panic!("six steps end on the other colour") };
/// assert!(matches!(why, NoWalk::Parity { distance: 5, .. }));
/// assert_eq!(why.to_string(), "the goal is 5 steps away, so 6 has the wrong parity; 5 or 7 would work");
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoWalk {
    /// Walls cut the start off from every goal.
    #[non_exhaustive]
    WalledOff,
    /// Every goal is more steps away than the walk has.
    #[non_exhaustive]
    TooFar {
        /// The steps asked for.
        steps: u64,
        /// The fewest steps to a goal.
        distance: u64,
    },
    /// Each step changes colour on a chessboard, and no goal in reach has the last step's colour.
    #[non_exhaustive]
    Parity {
        /// The steps asked for.
        steps: u64,
        /// The fewest steps to a goal.
        distance: u64,
        /// The nearest lengths that are known to have a walk, rising.
        working: Vec<u64>,
    },
    /// There is no room for so many steps.
    #[non_exhaustive]
    NoRoom {
        /// The steps asked for.
        steps: u64,
        /// No walk has more steps than this. The longest may have fewer.
        most: u64,
        /// What it is that runs short, if that is not simply the cells.
        shortage: Option<Shortage>,
    },
    /// A complete search found no walk of this length.
    #[non_exhaustive]
    NoSuchLength {
        /// The steps asked for.
        steps: u64,
        /// The nearest lengths that are known to have a walk, rising.
        working: Vec<u64>,
    },
    /// A complete search found no walk of any length in a range.
    #[non_exhaustive]
    NoLengthInRange {
        /// The range asked for.
        lengths: Span,
        /// The nearest lengths that are known to have a walk, rising.
        working: Vec<u64>,
    },
    /// The moves never lead from a start to a goal.
    #[non_exhaustive]
    Stranded,
    /// No walk leads from one cell to the next that it must pass.
    #[non_exhaustive]
    WaypointCutOff {
        /// The start or the earlier waypoint.
        from: Cell,
        /// The later waypoint or the goal.
        to: Cell,
    },
    /// The way through the waypoints is longer than the walk.
    #[non_exhaustive]
    WaypointsTooFar {
        /// The most steps asked for.
        steps: u64,
        /// No way through them has fewer steps.
        distance: u64,
    },
    /// A waypoint is set for a step that the walk does not have.
    #[non_exhaustive]
    WaypointTooLate {
        /// The waypoint.
        cell: Cell,
        /// Its step.
        step: u64,
        /// The most steps asked for.
        steps: u64,
    },
    /// Two cells whose steps are set are farther apart than those steps.
    #[non_exhaustive]
    CluesTooFar {
        /// The earlier cell.
        from: Cell,
        /// The later cell.
        to: Cell,
        /// The steps that are set between them.
        steps: u64,
        /// The fewest steps between them.
        distance: u64,
    },
    /// Two cells whose steps are set have the wrong colours for those steps.
    #[non_exhaustive]
    CluesParity {
        /// The earlier cell.
        from: Cell,
        /// The later cell.
        to: Cell,
        /// The steps that are set between them.
        steps: u64,
        /// The fewest steps between them.
        distance: u64,
    },
    /// The walk would have to be on one cell twice, which its rule forbids.
    #[non_exhaustive]
    SecondVisit {
        /// A waypoint, the start or the goal.
        cell: Cell,
    },
    /// Two cells that the walk must be on touch, though they are far apart along it.
    #[non_exhaustive]
    StopsTouch {
        /// The earlier cell.
        from: Cell,
        /// The later cell.
        to: Cell,
    },
    /// Two legs from rim to rim would have to cross.
    #[non_exhaustive]
    LegsCross {
        /// The ends of the earlier leg.
        first: [Cell; 2],
        /// The ends of the later leg.
        second: [Cell; 2],
    },
    /// So many straight runs make a longer walk than is asked for.
    #[non_exhaustive]
    RunsTooLong {
        /// The fewest turns asked for.
        turns: u64,
        /// The fewest steps that the runs between those make.
        least: u64,
        /// The most steps asked for.
        steps: u64,
    },
    /// So few straight runs make a shorter walk than is asked for.
    #[non_exhaustive]
    RunsTooShort {
        /// The most turns asked for.
        turns: u64,
        /// The most steps that the runs between those make.
        most: u64,
        /// The fewest steps asked for.
        steps: u64,
    },
    /// The walk may not turn, and no goal lies straight ahead of a start.
    #[non_exhaustive]
    NotInLine,
    /// There are walks, but none passes the waypoints as asked.
    #[non_exhaustive]
    Waypoints,
    /// There are walks, but none turns as often as asked.
    #[non_exhaustive]
    Turns {
        /// The turns asked for.
        turns: Span,
    },
    /// There are walks, but none has straight runs as long as asked.
    #[non_exhaustive]
    Straight {
        /// The lengths of runs asked for.
        straight: Span,
    },
    /// There are self-avoiding walks, but each touches itself.
    #[non_exhaustive]
    MustTouch,
    /// There are walks, but none keeps out of the margin.
    #[non_exhaustive]
    Margin,
    /// There are walks, but none leaves the gap between its stretches.
    #[non_exhaustive]
    Gap,
    /// Arrows cut the start off from every goal.
    #[non_exhaustive]
    Arrow {
        /// One that shuts a way there.
        cell: Cell,
    },
    /// Every walk weighs too much.
    #[non_exhaustive]
    TooDear {
        /// The cost or the sum asked for.
        budget: Budget,
        /// No walk has a lower one, in the units of the weights.
        cheapest: u64,
    },
    /// Every walk weighs too little.
    #[non_exhaustive]
    TooCheap {
        /// The cost or the sum asked for.
        budget: Budget,
        /// The highest that a walk has.
        dearest: u64,
    },
    /// All weights share a divisor, and no multiple of it is asked for.
    #[non_exhaustive]
    Divisor {
        /// The cost or the sum asked for.
        budget: Budget,
        /// The greatest that they share.
        divisor: u64,
    },
    /// A complete search found no walk with this cost or sum.
    #[non_exhaustive]
    NoSuchTotal {
        /// The cost or the sum asked for.
        budget: Budget,
        /// The nearest that are known to have a walk, rising.
        working: Vec<u64>,
    },
}

/// Why a walk cannot use cells that are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortage {
    /// Each step changes colour on a chessboard, and it runs out of one.
    #[non_exhaustive]
    Colours {
        /// The open cells of the start's colour.
        like_start: u64,
        /// The open cells of the other.
        unlike_start: u64,
    },
    /// Its last step has another colour than the goal.
    GoalColour,
    /// It would touch itself if it took more of any 2x2 block.
    #[non_exhaustive]
    Crowding {
        /// The most cells that it can have there.
        cells_a_block: u64,
    },
}
