//! Least walks and landings, against the `pathfinding` crate.

use std::{
    io::Read,
    path::Path,
    process::{Command, Stdio},
};

use exactwalk::{Board, Cell, Move, Query, Rule, Verdict, Walk, problems::maze_escape};
use pathfinding::prelude::{astar, dfs};

use crate::{
    data::{data_map, generated_map},
    harness::Bench,
    peers::{peak_bytes, program},
};

const PAIRS: usize = 40;
const MOVES: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];
/// The search over cells and steps is stopped after this many.
const MOST_DFS_STATES: u64 = 1_000_000;

pub fn run(bench: &mut Bench) {
    for (name, side) in [("Berlin_0_1024", 1024), ("maze512-1-0", 512)] {
        bench.group(&format!("least-walk-{name}"), |bench| match data_map(name) {
            Some(board) => least_walks(bench, name, &board),
            None => least_walks(bench, &format!("generated {side}"), &generated_map(side)),
        });
    }
    bench.group("maze-escape", escape);
    bench.group("far-goals", far_goals);
    bench.group("spelling", spelling);
    bench.group("reach", reach);
}

/// The peer's own flat copy of a board, with a wall all round, so that its moves cost the least.
struct Grid {
    open: Vec<bool>,
    cols: usize,
}

impl Grid {
    fn of(board: &Board) -> Grid {
        let size = board.size().unwrap();
        let cells = (-1..=size.rows() as i64)
            .flat_map(|row| (-1..=size.cols() as i64).map(move |col| (row, col)));
        Grid {
            open: cells.map(|cell| board.is_open(cell)).collect(),
            cols: size.cols() as usize + 2,
        }
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let is_open = |cell: &Cell| {
            self.open[(cell.row() + 1) as usize * self.cols + (cell.col() + 1) as usize]
        };
        MOVES.into_iter().map(move |step| cell.step(step)).filter(is_open)
    }

    fn shortest(&self, start: Cell, goal: Cell) -> Option<u64> {
        let node = |cell: Cell| (cell.row() as u16 + 1, cell.col() as u16 + 1);
        let (start, goal) = (node(start), node(goal));
        let is_open =
            |&(row, col): &(u16, u16)| self.open[usize::from(row) * self.cols + usize::from(col)];
        let onward = |&(row, col): &(u16, u16)| {
            [(row + 1, col), (row, col - 1), (row, col + 1), (row - 1, col)]
                .into_iter()
                .filter(is_open)
                .map(|next| (next, 1u32))
        };
        let estimate =
            |&(row, col): &(u16, u16)| u32::from(row.abs_diff(goal.0) + col.abs_diff(goal.1));
        astar(&start, onward, estimate, |&cell| cell == goal).map(|(_, steps)| steps.into())
    }

    /// The cells of the least walk, unless that takes too many states to find.
    fn least_by_dfs(&self, Pair { start, goal, .. }: Pair, steps: u64) -> Option<Vec<Cell>> {
        let mut states = 0;
        let onward = |&(cell, step): &(Cell, u64)| {
            states += 1;
            let goes_on = step < steps && states < MOST_DFS_STATES;
            self.neighbours(cell).filter(move |_| goes_on).map(move |next| (next, step + 1))
        };
        let path = dfs((start, 0), onward, |&state| state == (goal, steps))?;
        (states < MOST_DFS_STATES).then(|| path.into_iter().map(|(cell, _)| cell).collect())
    }
}

#[derive(Clone, Copy)]
struct Pair {
    start: Cell,
    goal: Cell,
    distance: u64,
}

/// The steps to ask for, given the distance.
type Steps = fn(u64) -> u64;

fn least_walks(bench: &mut Bench, name: &str, board: &Board) {
    let (grid, size) = (Grid::of(board), board.size().unwrap());
    let random = &mut fastrand::Rng::with_seed(1);
    let mut cell = || Cell::new(random.u64(..size.rows()) as i64, random.u64(..size.cols()) as i64);
    let ends = std::iter::repeat_with(|| (cell(), cell()))
        .filter(|&(start, goal)| board.is_open(start) && board.is_open(goal));
    let pairs = ends.filter_map(|(start, goal)| {
        Some(Pair { start, goal, distance: grid.shortest(start, goal)? })
    });
    let pairs: Vec<Pair> = pairs.take(PAIRS).collect();
    let peer = bench.time(&format!("{name} astar"), || {
        pairs.iter().map(|pair| grid.shortest(pair.start, pair.goal)).max()
    });
    let lengths: [(&str, Steps); 2] = [
        ("distance + 100", |distance| distance + 100),
        ("10^18", |distance| 10u64.pow(18) - distance % 2),
    ];
    let query = |pair: &Pair, steps| Query::new(board, pair.start, steps).to(pair.goal);
    for (label, steps) in lengths {
        let queries: Vec<Query> =
            pairs.iter().map(|pair| query(pair, steps(pair.distance))).collect();
        let walks = || {
            queries
                .iter()
                .map(|query| query.walk().unwrap().found().unwrap())
                .collect::<Vec<Walk>>()
        };
        assert!(
            queries
                .iter()
                .zip(walks())
                .all(|(query, walk)| query.check(&walk).unwrap() == Verdict::Valid)
        );
        let ours = bench.time(&format!("{name} {label}"), walks);
        let label = format!("Least walk of {label} steps on {name}, a query, against `astar`");
        bench.speed_up(&label, ours / PAIRS as f64, peer / PAIRS as f64);
    }
}

fn far_goals(bench: &mut Bench) {
    let (plane, random) = (Board::plane(), &mut fastrand::Rng::with_seed(1));
    let mut far = || random.i64(-1_000_000_000..1_000_000_000);
    let goals = Vec::from_iter((0..1000).map(|_| Cell::new(far(), far())));
    for rule in [Rule::Free, Rule::NoUTurn] {
        let [few, many] = [100, 1000].map(|count| {
            let query = Query::new(&plane, (0, 0), 10u64.pow(12)).rule(rule).first_arrival(true);
            let query = query.goals(goals[..count].iter().copied());
            let walk = || query.walk().unwrap().found().unwrap();
            assert_eq!(query.check(&walk()).unwrap(), Verdict::Valid);
            bench.time(&format!("{rule} {count} goals"), walk)
        });
        let label = format!("A {rule} first arrival among 1,000 far goals, against 100");
        bench.cost(&label, many, few);
    }
}

fn escape(bench: &mut Bench) {
    let grid = Grid::of(&Board::open(50, 50).unwrap());
    let pair = Pair { start: Cell::new(0, 0), goal: Cell::new(49, 49), distance: 98 };
    let solve = || {
        maze_escape(50, 50, 1, 1, 50, 50, std::hint::black_box(2500))
            .unwrap()
            .found()
            .unwrap()
            .to_string()
    };
    assert!(
        solve()
            .parse::<Walk>()
            .unwrap()
            .cells(pair.start)
            .eq(grid.least_by_dfs(pair, 2500).unwrap())
    );
    let (ours, peer) = (
        bench.time("maze escape", solve),
        bench.time("maze escape dfs", || grid.least_by_dfs(pair, 2500)),
    );
    bench.speed_up("Maze escape, 50x50 in 2,500 steps, spelt out, against `dfs`", ours, peer);
}

fn spelling(bench: &mut Bench) {
    let drain = |program: &Path, arguments: &[&str]| {
        let mut child =
            Command::new(program).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let (mut pipe, mut buffer) = (child.stdout.take().unwrap(), vec![0; 1 << 16]);
        let bytes: usize =
            std::iter::from_fn(|| Some(pipe.read(&mut buffer).unwrap()).filter(|&read| read > 0))
                .sum();
        assert!(child.wait().unwrap().success() && bytes == 1_000_000_001);
    };
    let walk = ["walk", "--size", "50x50", "--to", "49,49", "--steps", "1000000000"];
    let ours = bench.time("spelling", || drain(program(), &walk));
    let peer = bench.time("head", || drain(Path::new("head"), &["-c", "1000000001", "/dev/zero"]));
    bench.cost("10^9 letters into a pipe, against `head -c`", ours, peer);
    bench.figure("10^9 letters, peak memory", peak_bytes(&walk) / f64::from(1 << 20), " MiB");
}

/// The small map is cut from the large one, so that both have the same ground around the start.
fn reach(bench: &mut Bench) {
    let large = data_map("Berlin_0_1024").unwrap_or_else(|| generated_map(1024));
    let near = |middle: i64| {
        (-8..=8).flat_map(move |row| (-8..=8).map(move |col| (middle + row, middle + col)))
    };
    let suits = |&middle: &i64| {
        large.is_open((middle, middle)) && near(middle).any(|cell| !large.is_open(cell))
    };
    let middle = (500..1000).find(suits).unwrap();
    let small = Board::from_fn(32, 32, |row, col| {
        large.is_open((middle - 16 + row as i64, middle - 16 + col as i64))
    })
    .unwrap();
    let roll = |board: &Board, middle: i64| {
        let landings = Query::new(board, (middle, middle), 12).rule(Rule::NoUTurn).reach().unwrap();
        landings.map(|landing| landing.unwrap().walk().clone()).collect::<Vec<Walk>>()
    };
    assert!(roll(&large, middle) == roll(&small, 16) && !roll(&small, 16).is_empty());
    let (on_large, on_small) = (
        bench.time("reach 1024", || roll(&large, middle)),
        bench.time("reach 32", || roll(&small, 16)),
    );
    bench.cost("`reach` for a roll of 12, 1024x1024 map against 32x32", on_large, on_small);
}
