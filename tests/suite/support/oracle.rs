//! Plays out the rules letter by letter. It shares no code or reasoning with the library.

use exactwalk::{Board, Query, Rule};

pub type Spot = (i64, i64);

pub const RULES: [Rule; 3] = [Rule::Free, Rule::NoUTurn, Rule::SelfAvoiding];

/// A query as plain data.
#[derive(Clone, Debug)]
pub struct Case {
    /// Rows of `.` and `#`, or none for the plane.
    pub art: Vec<String>,
    pub start: Spot,
    pub goals: Vec<Spot>,
    pub steps: usize,
    pub rule: Rule,
    pub first_arrival: bool,
    /// An arrangement of `DLRU`.
    pub order: String,
}

impl Case {
    /// Free walks from `start` to anywhere.
    pub fn new(art: Vec<String>, start: Spot, steps: usize) -> Case {
        let order = "DLRU".to_owned();
        Case { art, start, goals: Vec::new(), steps, rule: Rule::Free, first_arrival: false, order }
    }

    /// A case on `art` with a random start, goals, order and choice of first arrival.
    pub fn random(art: Vec<String>, rule: Rule, steps: usize, random: &mut fastrand::Rng) -> Case {
        let spots = open_spots(&art);
        let start = spots[random.usize(..spots.len())];
        let goals = (0..[0, 1, 1, 1, 2, 3][random.usize(..6)])
            .map(|_| if random.u8(..6) == 0 { start } else { spots[random.usize(..spots.len())] })
            .collect();
        let order = orders().swap_remove(random.usize(..24));
        Case { art, start, goals, steps, rule, first_arrival: random.bool(), order }
    }

    pub fn board(&self) -> Board {
        let Some(top) = self.art.first() else { return Board::plane() };
        Board::from_fn(self.art.len(), top.len(), |row, col| self.is_open((row as i64, col as i64)))
            .unwrap()
    }

    pub fn query(&self, board: &Board) -> Query {
        let query = Query::new(board, self.start, self.steps as u64)
            .rule(self.rule)
            .first_arrival(self.first_arrival)
            .order(self.order.parse().unwrap());
        self.goals.iter().fold(query, |query, &goal| query.to(goal))
    }

    pub fn is_open(&self, (row, col): Spot) -> bool {
        let tile = || self.art.get(row as usize)?.as_bytes().get(col as usize);
        self.art.is_empty() || tile() == Some(&b'.')
    }

    /// Whether the last spot of `path` may follow the ones before it.
    pub fn allows(&self, path: &[Spot]) -> bool {
        let (&here, before) = path.split_last().unwrap();
        let is_last = before.len() == self.steps;
        let is_loop =
            is_last && self.steps >= 4 && here == self.start && self.goals.contains(&here);
        let keeps_rule = match self.rule {
            Rule::NoUTurn => before.len() < 2 || before[before.len() - 2] != here,
            Rule::SelfAvoiding => is_loop || !before.contains(&here),
            _ => true,
        };
        let is_early = self.first_arrival && !is_last && self.goals.contains(&here);
        before.len() <= self.steps && self.is_open(here) && keeps_rule && !is_early
    }

    pub fn may_end(&self, spot: Spot) -> bool {
        self.goals.is_empty() || self.goals.contains(&spot)
    }

    /// Every valid walk, least first.
    pub fn walks(&self) -> Vec<String> {
        let mut walks = Vec::new();
        self.extend(&mut vec![self.start], &mut String::new(), &mut walks);
        walks
    }

    fn extend(&self, path: &mut Vec<Spot>, letters: &mut String, walks: &mut Vec<String>) {
        let here = path[letters.len()];
        if letters.len() == self.steps {
            walks.extend(self.may_end(here).then(|| letters.clone()));
            return;
        }
        for letter in self.order.chars() {
            path.push(moved(here, letter));
            letters.push(letter);
            if self.allows(path) {
                self.extend(path, letters, walks);
            }
            path.pop();
            letters.pop();
        }
    }

    pub fn accepts(&self, letters: &str) -> bool {
        let mut path = vec![self.start];
        let legal = letters.chars().all(|letter| {
            path.push(moved(path[path.len() - 1], letter));
            self.allows(&path)
        });
        legal && letters.len() == self.steps && self.may_end(path[self.steps])
    }
}

pub fn moved((row, col): Spot, letter: char) -> Spot {
    match letter {
        'D' => (row + 1, col),
        'U' => (row - 1, col),
        'R' => (row, col + 1),
        'L' => (row, col - 1),
        _ => panic!("{letter} is not a move"),
    }
}

/// All 24 arrangements of `DLRU`.
pub fn orders() -> Vec<String> {
    let words = (0..256)
        .map(|code| (0..4).map(|place| ['D', 'L', 'R', 'U'][code >> (2 * place) & 3]).collect());
    words.filter(|word: &String| "DLRU".chars().all(|letter| word.contains(letter))).collect()
}

pub fn open_art(rows: usize, cols: usize) -> Vec<String> {
    vec![".".repeat(cols); rows]
}

/// A map with about `walls_percent` walls and at least one open cell.
pub fn random_art(
    rows: usize,
    cols: usize,
    walls_percent: u8,
    random: &mut fastrand::Rng,
) -> Vec<String> {
    let spared = (random.usize(..rows), random.usize(..cols));
    let mut tile =
        |spot| if spot != spared && random.u8(..100) < walls_percent { '#' } else { '.' };
    (0..rows).map(|row| (0..cols).map(|col| tile((row, col))).collect()).collect()
}

/// The open cells of `art`, or for the plane those near the origin.
pub fn open_spots(art: &[String]) -> Vec<Spot> {
    if art.is_empty() {
        return (-2..=2).flat_map(|row| (-2..=2).map(move |col| (row, col))).collect();
    }
    let rows = art.iter().zip(0..);
    rows.flat_map(|(tiles, row)| tiles.match_indices('.').map(move |(col, _)| (row, col as i64)))
        .collect()
}
