//! Builds whole walks with no rule in mind, and then judges each by the words of the manual.

use std::collections::BTreeMap;

use exactwalk::Rule;

pub type Spot = (i64, i64);

/// The letters of an order, and the change that each makes.
pub const LETTERS: [(char, Spot); 4] =
    [('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1)), ('U', (-1, 0))];

#[derive(Clone, Debug)]
pub struct Mix {
    /// Empty for the plane.
    pub art: Vec<String>,
    pub thin_walls: Vec<(Spot, Spot)>,
    pub moves: &'static str,
    /// The moves, if they have no name.
    pub list: Vec<Spot>,
    pub rule: Rule,
    pub starts: Vec<Spot>,
    pub goals: Vec<Spot>,
    pub first_arrival: bool,
    pub via: Vec<Spot>,
    pub timed: Vec<(Spot, usize)>,
    pub lengths: (usize, usize),
    pub fills: bool,
    pub turns: Option<(usize, usize)>,
    pub straight: Option<(usize, usize)>,
    pub margin: usize,
    pub gap: Option<usize>,
    /// A row for each of the art, or none.
    pub weights: Vec<Vec<u8>>,
    pub cost: Option<(usize, usize)>,
    pub sum: Option<(usize, usize)>,
    /// One-way cells, each with the change that its only way out makes.
    pub arrows: BTreeMap<Spot, Spot>,
    pub order: String,
}

pub fn minus(a: Spot, b: Spot) -> Spot {
    (a.0 - b.0, a.1 - b.1)
}

impl Mix {
    pub fn weigh(&self, cells: &[Spot]) -> usize {
        let weight =
            |&(row, col): &Spot| self.weights.get(row as usize)?.get(col as usize).copied();
        cells.iter().map(|spot| usize::from(weight(spot).unwrap_or(1))).sum()
    }

    pub fn is_open(&self, (row, col): Spot) -> bool {
        let tile = || self.art.get(row as usize)?.as_bytes().get(col as usize);
        self.art.is_empty() || tile() == Some(&b'.')
    }

    /// Where a cell's centre is, in a measure that makes equal directions equal changes.
    fn centre(&self, (row, col): Spot) -> Spot {
        match self.moves {
            "hex-odd-r" => (row, 2 * col + row.rem_euclid(2)),
            "hex-even-r" => (row, 2 * col + 1 - row.rem_euclid(2)),
            "hex-odd-q" => (col, 2 * row + col.rem_euclid(2)),
            "hex-even-q" => (col, 2 * row + 1 - col.rem_euclid(2)),
            "hex" => (row, 2 * col + row),
            _ => (row, col),
        }
    }

    fn is_legal(&self, from: Spot, to: Spot) -> bool {
        let change = minus(self.centre(to), self.centre(from));
        let (rows, cols) = (change.0.abs(), change.1.abs());
        let is_a_move = match self.moves {
            "four" => rows + cols == 1,
            "king" => rows.max(cols) == 1,
            "octile" => {
                rows.max(cols) == 1 && self.is_open((from.0, to.1)) && self.is_open((to.0, from.1))
            }
            "knight" => rows * cols == 2,
            "list" => self.list.contains(&change),
            _ => (rows, cols) == (0, 2) || (rows, cols) == (1, 1),
        };
        is_a_move
            && self.is_open(to)
            && !self.thin_walls.contains(&(from, to))
            && !self.thin_walls.contains(&(to, from))
    }

    fn may_step(&self, from: Spot, to: Spot) -> bool {
        self.is_legal(from, to)
            && self.arrows.get(&from).is_none_or(|&change| change == minus(to, from))
    }

    /// The cells that one move leads to, in the order of a dictionary.
    pub fn onward(&self, from: Spot) -> Vec<Spot> {
        let near =
            (-2..=2).flat_map(|rows| (-2..=2).map(move |cols| (from.0 + rows, from.1 + cols)));
        let mut onward: Vec<Spot> = near.filter(|&to| self.may_step(from, to)).collect();
        let ranks = |(rows, cols): Spot| {
            let rank = |change: Spot| {
                LETTERS
                    .iter()
                    .find(|letter| letter.1 == change)
                    .and_then(|letter| self.order.find(letter.0))
            };
            [
                vec![rank((rows.signum(), 0)); rows.unsigned_abs() as usize],
                vec![rank((0, cols.signum())); cols.unsigned_abs() as usize],
            ]
            .concat()
        };
        onward.sort_by_cached_key(|&to| ranks(minus(to, from)));
        onward
    }

    pub fn distinct_starts(&self) -> Vec<Spot> {
        Vec::from_iter(std::collections::BTreeSet::from_iter(self.starts.iter().copied()))
    }

    fn open_cells(&self) -> usize {
        self.art.concat().matches('.').count()
    }

    /// The least and the most steps.
    pub fn steps(&self) -> (usize, usize) {
        let is_tour = !self.goals.is_empty()
            && self.starts.iter().chain(&self.goals).all(|&spot| spot == self.starts[0]);
        let all = self.open_cells() + usize::from(is_tour);
        if self.fills { (all - 1, all - 1) } else { self.lengths }
    }

    pub fn accepts(&self, cells: &[Spot]) -> bool {
        let (steps, end) = (cells.len() - 1, cells[cells.len() - 1]);
        let within = |range: Option<(usize, usize)>, number| {
            range.is_none_or(|(least, most)| (least..=most).contains(&number))
        };
        let headings = Vec::from_iter(
            cells.windows(2).map(|pair| minus(self.centre(pair[1]), self.centre(pair[0]))),
        );
        let runs = Vec::from_iter(headings.chunk_by(|a, b| a == b).map(<[Spot]>::len));
        let mut rest = cells.iter();
        self.starts.contains(&cells[0])
            && within(Some(self.steps()), steps)
            && (self.goals.is_empty() || self.goals.contains(&end))
            && cells.windows(2).all(|pair| self.may_step(pair[0], pair[1]))
            && within(self.cost, self.weigh(&cells[1..]))
            && within(self.sum, self.weigh(cells))
            && !(self.first_arrival && (1..steps).any(|step| self.goals.contains(&cells[step])))
            && self.via.iter().all(|spot| rest.any(|cell| cell == spot))
            && self.timed.iter().all(|(spot, step)| cells.get(*step) == Some(spot))
            && within(self.turns, runs.len().saturating_sub(1))
            && runs.iter().all(|&run| within(self.straight, run))
            && self.keeps_the_rule(cells)
            && self.keeps_the_margin(cells)
    }

    fn keeps_the_margin(&self, cells: &[Spot]) -> bool {
        let inner = |side: usize| self.margin as i64..side as i64 - self.margin as i64;
        let is_inside = |(row, col): &Spot| {
            inner(self.art.len()).contains(row) && inner(self.art[0].len()).contains(col)
        };
        self.margin == 0 || cells.iter().skip(self.margin).rev().skip(self.margin).all(is_inside)
    }

    fn keeps_the_rule(&self, cells: &[Spot]) -> bool {
        let steps = cells.len() - 1;
        if !self.rule.forbids_revisits() {
            return self.rule == Rule::Free || cells.windows(3).all(|three| three[0] != three[2]);
        }
        let is_loop = steps >= 3 && cells[0] == cells[steps] && self.goals.contains(&cells[0]);
        let cells = &cells[..steps + usize::from(!is_loop)];
        let are_apart = |i: usize, j: usize| {
            let (a, b, apart) =
                (cells[i], cells[j], if is_loop { (j - i).min(steps - (j - i)) } else { j - i });
            let touch = self.rule != Rule::SelfAvoiding
                && apart > 1
                && (self.is_legal(a, b) || self.is_legal(b, a));
            let is_diagonal = a.0.abs_diff(b.0) == 1 && a.1.abs_diff(b.1) == 1;
            let lines = a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) as usize;
            let is_crowded = self.gap.is_some_and(|gap| apart > 2 * gap && lines <= gap);
            let corners_meet = self.rule == Rule::NoTouchingCorners && apart >= 3 && is_diagonal;
            !(a == b || is_crowded || touch || corners_meet)
        };
        (!self.fills || cells.len() == self.open_cells())
            && (0..cells.len()).all(|j| (0..j).all(|i| are_apart(i, j)))
    }

    /// The cells of every valid walk, in the order of a list.
    pub fn walks(&self) -> Vec<Vec<Spot>> {
        let (mut walks, mut level) = (
            Vec::new(),
            Vec::from_iter(self.distinct_starts().into_iter().map(|start| vec![start])),
        );
        let mut onward = std::collections::HashMap::new();
        for _ in 0..=self.steps().1 {
            walks.extend(level.iter().filter(|cells| self.accepts(cells)).cloned());
            // This only spares work: a walk that has revisited a cell is judged, but not made longer.
            level.retain(|cells| {
                !self.rule.forbids_revisits()
                    || !cells[..cells.len() - 1].contains(&cells[cells.len() - 1])
            });
            let mut longer = Vec::new();
            for cells in level.iter().filter(|cells| cells.len() <= self.steps().1) {
                let end = cells[cells.len() - 1];
                longer.extend(
                    onward
                        .entry(end)
                        .or_insert_with(|| self.onward(end))
                        .iter()
                        .map(|&to| [&cells[..], &[to]].concat()),
                );
            }
            level = longer;
        }
        walks
    }
}
