//! The flags that stand for the library's settings, which reads their values.

use std::marker::PhantomData;

use clap::{
    Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, builder::PossibleValuesParser,
};
use exactwalk::{
    Board, ClueKind, Error, Query, Setting,
    formats::{MapReader, WeightsReader},
};

/// Some flags that commands take together.
pub trait Group {
    fn flags() -> Vec<Arg>;
}

/// The flags that say which walks are meant.
pub struct Walks;
/// The flags that say what a map's tiles mean.
pub struct Map;
/// The flags that say how to find the grid in a map or in a board's weights.
pub struct Layout;
/// The flags that say how to read weights.
pub struct Weights;
/// The flags that say which split is meant.
pub struct Splits;

impl Group for Walks {
    #[rustfmt::skip]
    fn flags() -> Vec<Arg> {
        let flag = |setting, value, help| {
            checked(setting, value, help, |setting, text| Query::on(&Board::plane()).set(setting, text).err())
        };
        let list = |setting, value, help| flag(setting, value, help).action(ArgAction::Append).allow_hyphen_values(true);
        let range = |setting, value, help| flag(setting, value, help).allow_negative_numbers(true);
        // Sums are in the units of the file, so they wait for it.
        let total = |setting, help| checked(setting, "RANGE", help, |_, _| None).allow_hyphen_values(true);
        let rules = ["free", "no-u-turn", "self-avoiding", "no-touching", "no-touching-corners"];
        under("The walks", [
            range(Setting::Steps, "K", "The exact length, 0 to 10^18; or a range such as 10..16, 10.. or ..5; or \"all\" to enter every cell. Needless with --cost or --sum, or where a finite board's cells cannot be entered again"),
            list(Setting::From, "R,C", "The start, row first, from 0; or top, bottom, left, right, edge or any. Repeat it for \"any of these\" [default: the map's start mark, else 0,0]"),
            list(Setting::To, "R,C", "A goal, as a cell or one of those words, where any means no goal; repeat it for \"any of these\" [default: the map's goal marks, else anywhere]"),
            list(Setting::Via, "R,C[@N]", "A waypoint; repeat it for several, in order. With @N the walk is there after exactly N steps"),
            flag(Setting::Moves, "MOVES", "Where a step can lead: four, king, octile, knight, hex, hex-odd-r, hex-even-r, hex-odd-q, hex-even-q, or a list such as D,R,[DR] [default: a hexagonal map's own, else four]"),
            flag(Setting::Rule, "RULE", "What a walk may not do [default: free]").value_parser(PossibleValuesParser::new(rules)).ignore_case(true),
            range(Setting::Turns, "RANGE", "How many steps go in another direction than the step before: N, A..B, A.. or ..B"),
            range(Setting::Straight, "RANGE", "How many steps each straight run has, the first and last too"),
            range(Setting::Margin, "N", "Keep off the board's outer N rows and columns, but for the walk's first N cells and its last N"),
            range(Setting::Gap, "N", "With --rule no-touching-corners: leave N free cells, from 2 to 40, between the walk's stretches"),
            total(Setting::Cost, "What the cells that the walk enters weigh together, as a game's movement points. Without weights, each weighs 1"),
            total(Setting::Sum, "The same with the start's weight, as a contest's path sum"),
            checked(Setting::Clues, "KIND", "Read the map's numbers as a puzzle: \"order\" (Zip) or \"steps\" (Numbrix). Implies --rule self-avoiding --steps all", |_, text| text.parse::<ClueKind>().err()).requires("map"),
            switch(Setting::FirstArrival, "Stay off the goals until the last step"),
            flag(Setting::Order, "LETTERS", "The letters of the answer, least first: an arrangement of UDLR or NSWE, in either case").default_value("DLRU"),
        ])
    }
}

impl Group for Map {
    #[rustfmt::skip]
    fn flags() -> Vec<Arg> {
        let check = |setting, text: &str| MapReader::new().set(setting, text).err();
        let tiles = |setting, help| checked(setting, "TILES", help, check).allow_hyphen_values(true);
        let own = [
            tiles(Setting::Walls, "The tiles that are walls: characters, or for a table or an image values and ranges such as 7,10-20. All else is open"),
            tiles(Setting::Floor, "The tiles that are open, named as for --walls. All else but the marks is wall").conflicts_with("walls"),
            tiles(Setting::TileCosts, "Tiles that are open ground of a weight, as in '~=3,T=2'. Every other open cell weighs 1"),
            tiles(Setting::Arrows, "Four tiles that a walk may leave only upward, downward, leftward or rightward, as in '^v<>' or 5,6,7,8"),
            tiles(Setting::StartMark, "The tiles that mark the start, in place of S and A"),
            tiles(Setting::GoalMark, "The tiles that mark goals, in place of G, B and E"),
            switch(Setting::NoMarks, "Read the start and goal letters as plain ground").conflicts_with_all(["start-mark", "goal-mark"]),
        ];
        under("Reading the file", own.map(|flag| flag.requires("map")))
    }
}

impl Group for Layout {
    fn flags() -> Vec<Arg> {
        let flags = layout(|setting, text| MapReader::new().set(setting, text).err());
        // To clap, --weights meets the need for the --map that it rules out.
        under("Reading the file", flags.into_iter().map(|flag| flag.requires("map")))
    }
}

impl Group for Weights {
    #[rustfmt::skip]
    fn flags() -> Vec<Arg> {
        let check = |setting, text: &str| WeightsReader::new().set(setting, text).err();
        let own = [
            checked(Setting::Decimals, "N", "Round the weights to N places, halves to even. Without it they must be whole", check),
        ];
        under("Reading the file", own.into_iter().chain(layout(check)))
    }
}

impl Group for Splits {
    #[rustfmt::skip]
    fn flags() -> Vec<Arg> {
        // Sums are in the units of the file, so they wait for it.
        let flag = |setting, value, help| checked(setting, value, help, |_, _| None).allow_negative_numbers(true);
        let directions = PossibleValuesParser::new(["nw-se", "sw-ne", "north-south", "west-east"]);
        vec![
            flag(Setting::Direction, "WAY", "How the border runs: as a staircase between corners, or across each row or column once [default: nw-se]").value_parser(directions).ignore_case(true),
            flag(Setting::Band, "N", "Keep the crossings of a north-south or west-east border at most N cells apart; 0 is a straight cut"),
            flag(Setting::Target, "T", "Leave this on the first side (north-east, north-west, west or north), instead of half: a sum, or a share such as 25% or 1/4"),
            flag(Setting::Tolerance, "X", "Accept a gap up to X: a sum, or a percentage of the target or of one part's fair share"),
            flag(Setting::Parts, "K", "Split into 2 to 1000 equal parts, and print each cell's as CSV: joined zones, or with --direction bands"),
        ]
    }
}

/// The flags that maps and weights share.
#[rustfmt::skip]
fn layout(check: Check) -> Vec<Arg> {
    let flag = |setting, value, help| checked(setting, value, help, check);
    vec![
        flag(Setting::SkipRows, "N", "Skip the first N lines; 0 says that all are data"),
        flag(Setting::SkipCols, "N", "Skip the first N columns; 0 says that all are data"),
        flag(Setting::Separator, "CHAR", "What stands between cells: a character, \"space\", \"tab\" or \"none\""),
        flag(Setting::Nodata, "V", "Values or words that stand for no data, such as -1 or NA,- or '' for an empty field: a weight of 0, or a wall").action(ArgAction::Append).allow_hyphen_values(true),
        flag(Setting::Layer, "NAME", "The tile layer to read from a Tiled map"),
    ]
}

/// What is wrong with a value of a setting, if anything.
type Check = fn(Setting, &str) -> Option<Error>;

/// A flag whose value is refused before any file is read, if it is bad.
fn checked(setting: Setting, value: &'static str, help: &'static str, check: Check) -> Arg {
    let parser = move |text: &str| check(setting, text).map_or_else(|| Ok(text.to_owned()), Err);
    Arg::new(setting.name()).long(setting.name()).value_name(value).help(help).value_parser(parser)
}

fn switch(setting: Setting, help: &'static str) -> Arg {
    Arg::new(setting.name()).long(setting.name()).help(help).action(ArgAction::SetTrue)
}

fn under(heading: &'static str, flags: impl IntoIterator<Item = Arg>) -> Vec<Arg> {
    flags.into_iter().map(|flag| flag.help_heading(heading)).collect()
}

/// The settings of a group that have a value.
pub struct Given<G> {
    pub settings: Vec<(Setting, String)>,
    group: PhantomData<G>,
}

impl<G> Given<G> {
    pub fn get(&self, wanted: Setting) -> Option<&str> {
        self.settings.iter().find(|(setting, _)| *setting == wanted).map(|(_, text)| text.as_str())
    }

    /// `target` with each of them `set` on it.
    pub fn set_on<T>(
        &self,
        target: T,
        set: fn(T, Setting, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.settings.iter().try_fold(target, |target, (setting, text)| set(target, *setting, text))
    }
}

impl<G: Group> FromArgMatches for Given<G> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |flag: &Arg| {
            let name = flag.get_id().as_str();
            let values = Vec::from_iter(matches.get_raw(name)?.map(|text| text.to_string_lossy()));
            Some((Setting::named(name)?, values.join("\n")))
        };
        Ok(Given { settings: G::flags().iter().filter_map(given).collect(), group: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl<G: Group> Args for Given<G> {
    fn augment_args(command: Command) -> Command {
        command.args(G::flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
