//! The letters and numbers on a board: starts, goals, waypoints and clues.

use std::collections::BTreeMap;

use crate::{
    grid::{Area, Cell, Clue},
    walks::{Query, Rules},
};

#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub(super) cell: Cell,
    pub(super) sign: Sign,
    pub(super) label: String,
}

impl Mark {
    pub(super) fn new(cell: Cell, sign: Sign) -> Mark {
        Mark { cell, sign, label: sign.letter().to_string() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sign {
    Start,
    Goal,
    StartAndGoal,
    End,
    Mistake,
    /// A circuit from here is taken this many times, and drawn once.
    Bounce(u64),
    Waypoint,
    /// A waypoint with a set step.
    Pin,
    Clue,
}

impl Sign {
    /// It stands for a longer label where there is no room.
    pub(super) fn letter(self) -> char {
        match self {
            Sign::Start | Sign::StartAndGoal => 'S',
            Sign::Goal => 'G',
            Sign::End => 'E',
            Sign::Mistake => 'X',
            Sign::Bounce(_) => '*',
            Sign::Waypoint | Sign::Clue => '+',
            Sign::Pin => '@',
        }
    }

    /// Its entry in the key.
    pub(super) fn meaning(self) -> String {
        match self {
            Sign::Start => "S start",
            Sign::Goal => "G goal",
            Sign::StartAndGoal => "S start and goal",
            Sign::End => "E end",
            Sign::Mistake => "X bad step",
            Sign::Bounce(times) => return format!("* repeated {times} times"),
            Sign::Waypoint => "1.. waypoints in order",
            Sign::Pin => "@N there after N steps",
            Sign::Clue => "1.. clues",
        }
        .to_owned()
    }
}

/// What a walk could do on a cell that has no mark of its own, such as one of those of `left`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Start,
    Goal,
    Either,
}

impl Role {
    pub(super) const ALL: [Role; 3] = [Role::Start, Role::Goal, Role::Either];

    pub(super) fn letters(self) -> &'static str {
        ["s", "g", "sg"][self as usize]
    }

    pub(super) fn meaning(self) -> &'static str {
        ["s may start", "g may end", "sg may start or end"][self as usize]
    }
}

/// The first and last cells of the walk that is drawn.
#[derive(Clone, Copy)]
pub(super) struct WalkEnds {
    pub(super) start: Cell,
    /// `None` if the walk is wrong.
    pub(super) end: Option<Cell>,
}

/// Marks for the cells that the query names and for the walk's own ends. Later ones lie on top.
pub(super) fn marks(query: &Query, rules: &Rules, ends: Option<WalkEnds>) -> Vec<Mark> {
    let end = ends.and_then(|ends| ends.end);
    let starts = ends.map_or_else(|| named(&query.question().starts), |ends| vec![ends.start]);
    let mut goals = named(&query.question().goals);
    goals.retain(|_| !rules.goals.is_empty());
    let mut signs = BTreeMap::from_iter(end.map(|end| (end, Sign::End)));
    goals.extend(end.filter(|_| !rules.goals.is_empty()));
    signs.extend(goals.into_iter().map(|goal| (goal, Sign::Goal)));
    for start in starts {
        let is_goal = signs.get(&start) == Some(&Sign::Goal);
        signs.insert(start, if is_goal { Sign::StartAndGoal } else { Sign::Start });
    }
    let mut marks: BTreeMap<Cell, Mark> =
        signs.into_iter().map(|(cell, sign)| (cell, Mark::new(cell, sign))).collect();
    number(&mut marks, query.clue_list(), rules);
    let mut marks = Vec::from_iter(marks.into_values());
    marks.sort_by_key(|mark| "+@GSE".find(mark.sign.letter()));
    marks
}

/// Gives each waypoint its clue if it has one, else its place in the order or its step.
fn number(marks: &mut BTreeMap<Cell, Mark>, clues: &[Clue], rules: &Rules) {
    let in_order =
        (1..).zip(&rules.waypoints).map(|(nth, &cell)| (cell, Sign::Waypoint, format!("{nth}")));
    let pins = rules.pins.iter().map(|pin| (pin.cell, Sign::Pin, format!("@{}", pin.step)));
    for (cell, sign, label) in in_order.chain(pins) {
        let entry = marks.entry(cell).and_modify(|mark| mark.label += &format!(",{label}"));
        entry.or_insert(Mark { cell, sign, label });
    }
    for clue in clues {
        let (cell, label) = (clue.cell(), clue.number().to_string());
        marks.insert(cell, Mark { cell, sign: Sign::Clue, label });
    }
}

/// The starts and goals. "Any" would cover the board, and is left out.
pub(super) fn roles(query: &Query, rules: &Rules) -> Vec<(Cell, Role)> {
    let starts = if query.question().starts.contains(&Area::Any) { &[] } else { &rules.starts[..] };
    let is_start = |cell| starts.binary_search(cell).is_ok();
    let goals = (rules.goals.iter())
        .map(|goal| (*goal, if is_start(goal) { Role::Either } else { Role::Goal }));
    starts.iter().map(|&start| (start, Role::Start)).chain(goals).collect()
}

fn named(areas: &[Area]) -> Vec<Cell> {
    let cell = |area: &Area| if let Area::Cell(cell) = *area { Some(cell) } else { None };
    areas.iter().filter_map(cell).collect()
}
