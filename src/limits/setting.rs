//! The options that all front ends share, by name.

/// Declares [`Setting`], with the name of each beside it.
macro_rules! settings {
    ($($(#[$doc:meta])* $setting:ident = $name:literal,)*) => {
        /// An option, which [`Query::set`](crate::Query::set) and its like take as text, and which a
        /// [`Message`](crate::Message) can point to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $($(#[$doc])* $setting,)*
        }

        impl Setting {
            /// A stable name, such as `skip-rows`. It is the command line's flag without its dashes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Setting::$setting => $name,)*
                }
            }

            /// The setting that has this [name](Setting::name).
            pub fn named(name: &str) -> Option<Setting> {
                match name {
                    $($name => Some(Setting::$setting),)*
                    _ => None,
                }
            }
        }
    };
}

settings! {
    /// Where a walk starts.
    From = "from",
    /// Where a walk ends.
    To = "to",
    /// The cells that a walk passes.
    Via = "via",
    /// A walk's length.
    Steps = "steps",
    /// What a walk may not do.
    Rule = "rule",
    /// Where one step can lead.
    Moves = "moves",
    /// How often a walk turns.
    Turns = "turns",
    /// How long its straight runs are.
    Straight = "straight",
    /// The outer rows and columns that it keeps off.
    Margin = "margin",
    /// The free cells between its stretches.
    Gap = "gap",
    /// What the cells that a walk enters weigh together.
    Cost = "cost",
    /// The same, with its start.
    Sum = "sum",
    /// The weights of a map's tiles.
    TileCosts = "tile-costs",
    /// The tiles that are one-way.
    Arrows = "arrows",
    /// Reading a map's numbers as clues.
    Clues = "clues",
    /// Staying off the goals until the last step.
    FirstArrival = "first-arrival",
    /// Which walk is the least, and its letters.
    Order = "order",
    /// Asking for the longest walk.
    Longest = "longest",
    /// Writing a walk's repeats with counts.
    Compact = "compact",
    /// The limit on time.
    TimeLimit = "time-limit",
    /// The limit on memory.
    MemoryLimit = "memory-limit",
    /// The tiles that are walls.
    Walls = "walls",
    /// The tiles that are open.
    Floor = "floor",
    /// The tiles that mark the start.
    StartMark = "start-mark",
    /// The tiles that mark goals.
    GoalMark = "goal-mark",
    /// Reading the mark letters as plain ground.
    NoMarks = "no-marks",
    /// The value that stands for no data.
    Nodata = "nodata",
    /// The layer of a Tiled map.
    Layer = "layer",
    /// The lines above a grid.
    SkipRows = "skip-rows",
    /// The columns before a grid.
    SkipCols = "skip-cols",
    /// What stands between cells.
    Separator = "separator",
    /// The places that weights are rounded to.
    Decimals = "decimals",
    /// The sum of a split's first side.
    Target = "target",
    /// The gap that a split may have.
    Tolerance = "tolerance",
    /// How a border runs.
    Direction = "direction",
    /// How far apart a border's crossings may be.
    Band = "band",
    /// How many parts a grid is split into.
    Parts = "parts",
}
