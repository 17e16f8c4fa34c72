//! Builds whole walks with no rule in mind, and then judges each by the words of the manual.

use std::collections::BTreeMap;

use exactwalk::{
    Area, Board, Cell, Jump, Length, Move, Query, Rule, Span, Walk, Waypoint, Weights,
};
use fastrand::Rng;

pub type Spot = (i64, i64);

/// The letters of an order, and the change that each makes.
const LETTERS: [(char, Spot); 4] = [('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1)), ('U', (-1, 0))];
const NAMED: [&str; 8] =
    ["king", "octile", "knight", "hex", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];
const RULES: [Rule; 5] =
    [Rule::Free, Rule::NoUTurn, Rule::SelfAvoiding, Rule::NoTouching, Rule::NoTouchingCorners];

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

fn minus(a: Spot, b: Spot) -> Spot {
    (a.0 - b.0, a.1 - b.1)
}

fn span((least, most): (usize, usize)) -> Span {
    (least as u64..=most as u64).into()
}

impl Mix {
    pub fn random(random: &mut Rng) -> Mix {
        let (rows, cols, walls) = (random.i64(1..=4), random.i64(2..=4), random.u8(..3));
        let mut tile = |first| if first || random.u8(..10) >= walls { '.' } else { '#' };
        let mut art: Vec<String> =
            (0..rows).map(|row| (0..cols).map(|col| tile(row + col == 0)).collect()).collect();
        let all = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let open: Vec<Spot> =
            all.filter(|&(row, col)| art[row as usize].as_bytes()[col as usize] == b'.').collect();
        art.truncate(if random.u8(..6) == 0 { 0 } else { art.len() });
        let rule = RULES[random.usize(..5)];
        let moves = match random.u8(..5) {
            _ if rule == Rule::NoTouchingCorners => "four",
            0 | 1 => "four",
            2 => "list",
            _ => NAMED[random.usize(..NAMED.len())],
        };
        let mut list = Vec::from_iter(
            (0..random.usize(1..=5)).map(|_| (random.i64(-1..=2), random.i64(-2..=1))),
        );
        list.retain(|&change| rule == Rule::Free || change != (0, 0));
        list.push((0, 1));
        list.sort_unstable();
        list.dedup();
        let spots = |random: &mut Rng, counts: &[usize]| {
            Vec::from_iter(
                (0..counts[random.usize(..counts.len())]).map(|_| open[random.usize(..open.len())]),
            )
        };
        let (starts, mut goals) =
            (spots(random, &[1, 1, 1, 2, 4]), spots(random, &[0, 0, 1, 1, 3]));
        goals.extend((random.u8(..4) == 0).then_some(starts[0]));
        let has_thin_walls = moves == "four" && !art.is_empty() && random.u8(..4) == 0;
        let beside = spots(random, &[4]).into_iter().map(|from| {
            (
                from,
                if from.0 % 2 == from.1 % 2 { (from.0 + 1, from.1) } else { (from.0, from.1 + 1) },
            )
        });
        let is_roomy = !rule.forbids_revisits() || art.is_empty();
        let most = random.usize(
            ..=match (moves, is_roomy) {
                ("four", true) => 6,
                ("four", false) => 12,
                (_, true) => 4,
                (_, false) => 6,
            },
        );
        let range = |random: &mut Rng, most: usize| {
            let top = random.usize(..=most);
            (random.usize(..=top), top)
        };
        let mut order = ['D', 'L', 'R', 'U'];
        random.shuffle(&mut order);
        let timed = spots(random, &[0, 0, 0, 0, 1, 2])
            .into_iter()
            .zip([random.usize(..=most / 2), most / 2 + 1])
            .collect();
        Mix {
            thin_walls: beside.filter(|(_, to)| has_thin_walls && open.contains(to)).collect(),
            first_arrival: random.u8(..3) == 0,
            via: spots(random, &[0, 0, 0, 0, 1, 2]),
            lengths: if random.u8(..3) == 0 { (random.usize(..=most), most) } else { (most, most) },
            fills: !is_roomy && open.len() <= 9 && random.u8(..5) == 0,
            turns: (random.u8(..5) == 0).then(|| range(random, most)),
            straight: (random.u8(..5) == 0).then(|| range(random, 4)),
            margin: if art.is_empty() { 0 } else { [0, 0, 0, 0, 0, 1, 1, 2][random.usize(..8)] },
            gap: (rule == Rule::NoTouchingCorners && random.bool()).then(|| random.usize(2..=3)),
            weights: Vec::new(),
            cost: None,
            sum: None,
            arrows: BTreeMap::new(),
            order: order.iter().collect(),
            art,
            moves,
            list,
            rule,
            starts,
            goals,
            timed,
        }
    }

    /// A random mix with some of weights, a cost, a sum and arrows. A cost is mostly near that of a walk.
    pub fn with_terrain(random: &mut Rng) -> Mix {
        let mut mix = Mix::random(random);
        let choices: &[u8] = [&[0, 1, 2, 3][..], &[1, 2, 5], &[0, 0, 4], &[2, 4, 6], &[3], &[0]]
            [random.usize(..6).min(random.usize(..8))];
        let row = |line: &String| {
            Vec::from_iter(line.bytes().map(|_| choices[random.usize(..choices.len())]))
        };
        mix.weights = mix.art.iter().map(row).collect();
        mix.weights.truncate(if random.u8(..6) == 0 { 0 } else { mix.art.len() });
        for _ in 0..if mix.moves == "four" && !mix.art.is_empty() { random.usize(..8) } else { 0 } {
            let spot = (random.i64(..).rem_euclid(4), random.i64(..).rem_euclid(4));
            mix.arrows.extend(mix.is_open(spot).then_some((spot, LETTERS[random.usize(..4)].1)));
        }
        let walk = random.choice(mix.walks()).unwrap_or(vec![mix.starts[0]; 3]);
        let mut near = |total: usize, odds: u8| {
            let total = (total + random.usize(..5) / 3).saturating_sub(random.usize(..6) / 4);
            let ranges = [
                (total, total),
                (total, total),
                (0, total),
                (total, total + 2),
                (total, usize::MAX),
            ];
            (random.u8(..10) < odds).then_some(ranges[random.usize(..ranges.len())])
        };
        (mix.cost, mix.sum) = (near(mix.weigh(&walk[1..]), 5), near(mix.weigh(&walk), 4));
        mix
    }

    pub fn weigh(&self, cells: &[Spot]) -> usize {
        let weight =
            |&(row, col): &Spot| self.weights.get(row as usize)?.get(col as usize).copied();
        cells.iter().map(|spot| usize::from(weight(spot).unwrap_or(1))).sum()
    }

    pub fn query(&self) -> Query {
        let board = match self.art.first() {
            None => Board::plane(),
            Some(row) => {
                let board = Board::from_fn(self.art.len(), row.len(), |row, col| {
                    self.is_open((row as i64, col as i64))
                });
                board
                    .unwrap()
                    .with_thin_walls(self.thin_walls.iter().map(|&(a, b)| (a.into(), b.into())))
                    .unwrap()
            }
        };
        let way = |change| {
            [Move::Down, Move::Left, Move::Right, Move::Up]
                [LETTERS.iter().position(|letter| letter.1 == change).unwrap()]
        };
        let mut board = board
            .with_arrows(self.arrows.iter().map(|(&spot, &change)| (spot.into(), way(change))))
            .unwrap();
        if !self.weights.is_empty() {
            board = board.with_weights(Weights::from_rows(&self.weights).unwrap(), 0).unwrap();
        }
        let listed = Vec::from_iter(
            self.list.iter().map(|&(rows, cols)| Jump::new(rows, cols).unwrap().to_string()),
        );
        let mut query = Query::on(&board)
            .moves(
                if self.moves == "list" { listed.join(",").parse() } else { self.moves.parse() }
                    .unwrap(),
            )
            .rule(self.rule)
            .starts(self.starts.iter().copied().map(Area::from))
            .goals(self.goals.iter().copied())
            .first_arrival(self.first_arrival)
            .margin(self.margin as u64)
            .order(self.order.parse().unwrap())
            .steps(if self.fills { Length::All } else { span(self.lengths).into() });
        query = self.via.iter().copied().fold(query, Query::via);
        query = self
            .timed
            .iter()
            .map(|&(spot, step)| Waypoint::at_step(spot, step as u64))
            .fold(query, Query::via);
        query = self.gap.into_iter().fold(query, |query, gap| query.gap(gap as u64));
        query = self.cost.map(span).into_iter().fold(query, Query::cost);
        query = self.sum.map(span).into_iter().fold(query, Query::sum);
        query = self.turns.map(span).into_iter().fold(query, Query::turns);
        self.straight.map(span).into_iter().fold(query, Query::straight)
    }

    fn is_open(&self, (row, col): Spot) -> bool {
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

    /// `cells` as the query writes them.
    pub fn walk(&self, cells: &[Spot]) -> Walk {
        let jumps = cells
            .windows(2)
            .map(|pair| minus(pair[1], pair[0]))
            .map(|(rows, cols)| Jump::new(rows, cols).unwrap());
        Walk::from_jumps(jumps).with_start((self.starts.len() > 1).then(|| cells[0].into()))
    }

    pub fn cells(&self, walk: &Walk) -> Vec<Spot> {
        assert_eq!(walk.start().is_some(), self.starts.len() > 1, "{self:?}");
        walk.cells(walk.start().unwrap_or(self.starts[0].into()))
            .map(|cell: Cell| (cell.row(), cell.col()))
            .collect()
    }
}
