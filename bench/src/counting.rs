//! Counting free and no-U-turn walks.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::Instant,
};

use exactwalk::{Board, Count, Moves, Query, Rule};

use crate::{
    data::{data_map, generated_map, scratch_file},
    harness::Bench,
    peers::program,
};

const PRIME: u64 = 1_000_000_007;

pub fn run(bench: &mut Bench) {
    bench.group("count-stencil-four", |bench| stencil(bench, "four"));
    bench.group("count-stencil-king", |bench| stencil(bench, "king"));
    bench.group("count-gessel", |bench| gessel(bench, 499));
    bench.group("count-recurrence", |bench| recurrence(bench, PRIME));
    bench.group("count-box", in_a_box);
    bench.group("count-under-load", under_load);
    bench.group("count-limits", limits);
}

/// A 256x256 map, with a goal an even number of steps from 0,0.
struct City {
    name: &'static str,
    board: Board,
    goal: (i64, i64),
}

impl City {
    fn load() -> City {
        match data_map("Berlin_1_256") {
            Some(board) => City { name: "Berlin_1_256", board, goal: (133, 225) },
            None => City {
                name: "a generated 256x256 map",
                board: generated_map(256),
                goal: (133, 255),
            },
        }
    }

    fn query(&self, steps: u64) -> Query {
        Query::new(&self.board, (0, 0), steps).to(self.goal)
    }
}

/// Writes a map for the Python peers.
fn art_file(board: &Board) -> PathBuf {
    let (size, path) = (board.size().unwrap(), scratch_file("map.txt"));
    let tile = |row, col| if board.is_open((row as i64, col as i64)) { '.' } else { '#' };
    let line = |row| (0..size.cols()).map(move |col| tile(row, col)).chain(['\n']);
    fs::write(&path, (0..size.rows()).flat_map(line).collect::<String>()).unwrap();
    path
}

fn stencil(bench: &mut Bench, moves: &str) {
    let city = City::load();
    let query = city.query(10_000).moves(moves.parse().unwrap());
    let count = || query.count_mod(PRIME).unwrap().to_string();
    let ours = bench.time("stencil", count);
    let (path, goal) = (art_file(&city.board), format!("{},{}", city.goal.0, city.goal.1));
    let arguments =
        ["numpy_stencil", path.to_str().unwrap(), moves, "0,0", &goal, "10000", "1000000007"];
    let Some(numpy) = bench.python(&arguments) else { return };
    assert_eq!(count(), numpy.answer);
    let label =
        format!("Count 10,000 {moves} moves on {} with a modulus, against NumPy", city.name);
    bench.speed_up(&label, ours, numpy.seconds);
}

/// With every core kept busy by other work, threads must not wait long for each other.
fn under_load(bench: &mut Bench) {
    let city = City::load();
    let avoiding = Query::new(&Board::plane(), (0, 0), 22).rule(Rule::SelfAvoiding);
    let small = Query::new(&Board::open(30, 31).unwrap(), (0, 1), 10u64.pow(18)).moves(Moves::KING);
    let jobs: [(&str, &(dyn Fn() -> Count + Sync)); 5] = [
        ("10,000 steps on a map, with a modulus", &|| {
            city.query(10_000).count_mod(PRIME).unwrap().into()
        }),
        ("1,000 steps on a map, exact", &|| city.query(1000).count().unwrap()),
        ("600 steps on a map in runs of up to 3", &|| {
            city.query(600).straight(..=3).count_mod(PRIME).unwrap().into()
        }),
        ("10^18 king moves in a box", &|| small.count_mod(PRIME).unwrap().into()),
        ("22 self-avoiding steps", &|| avoiding.count().unwrap()),
    ];
    let _load = Load::on_every_core();
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (name, count) in jobs {
        assert_eq!(alone.install(count), count());
        let (one, all) = (bench.time("one", || alone.install(count)), bench.time("all", count));
        bench.cost(&format!("Count {name} under load, by default against one thread"), all, one);
    }
}

/// Shells that loop until this is dropped.
struct Load(Vec<Child>);

impl Load {
    fn on_every_core() -> Load {
        let busy = |_| Command::new("sh").args(["-c", "while :; do :; done"]).spawn().unwrap();
        Load((0..thread::available_parallelism().unwrap().get()).map(busy).collect())
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        for shell in &mut self.0 {
            shell.kill().and_then(|()| shell.wait()).unwrap();
        }
    }
}

/// Work that is too long for its limit, but not so long that it is refused.
fn limits(bench: &mut Bench) {
    const LIMIT: f64 = 1.0;
    let commands = [
        "count --steps 5e7",
        "count --steps 30000000 --rule no-u-turn",
        "count --steps 2e7 --to 0,0",
        "count --steps 4e8 --to 0,0 --mod 1000000007",
        "count --steps 60000 --to 0,0 --first-arrival",
        "count --steps 900 --to 0,0 --moves king",
        "count --steps 1e18 --size 80x80 --moves king --mod 1000000000",
        "count --steps 0..30 --by steps --rule self-avoiding",
        "count --steps 3 --size 6000x6000 --from any",
        "sample --steps 4e8 --to 0,0 --seed 1",
        "sample --steps 1e6 --size 200x200 --seed 1",
        "list --steps 1e8 --to 0,0 --skip 1000000000000 --limit 1",
    ];
    let mut slowest = 0.0f64;
    for command in commands {
        let mut run = Command::new(program());
        run.args(command.split(' ')).arg(format!("--time-limit={LIMIT}"));
        let started = Instant::now();
        let status = run.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        assert!(matches!(status.code(), Some(0 | 3)), "{command}: {status}");
        eprintln!("  {command}: {seconds:.2} s");
        slowest = slowest.max(seconds);
    }
    bench.figure(&format!("The slowest oversized job to stop at {LIMIT} s"), slowest, " s");
}

fn gessel(bench: &mut Bench, steps: u64) {
    let quadrant = Board::open(1 << 50, 1 << 50).unwrap();
    let query = Query::on(&quadrant).to((0, 0)).moves("L,R,[DR],[UL]".parse().unwrap());
    let terms = || {
        let rows = query.clone().steps(0..=steps).count_by_steps(None).unwrap();
        Vec::from_iter(rows.map(|row| row.unwrap().count().to_string())).join(" ")
    };
    let ours = bench.time("Gessel's walks", terms);
    let Some(python) = bench.python(&["gessel_table", &steps.to_string()]) else { return };
    assert!(terms() == python.answer, "the terms differ");
    let label = format!("Gessel's walks of up to {steps} steps, against a Python table");
    bench.speed_up(&label, ours, python.seconds);
}

fn recurrence(bench: &mut Bench, modulus: u64) {
    // It has 1,000 open cells, and no symmetry to shorten the recurrence.
    let board =
        Board::from_fn(32, 32, |row, col| row >= 24 || col != 1 + row * row * 7 % 29).unwrap();
    let steps = 10u64.pow(18);
    let (query, path) =
        (Query::new(&board, (0, 0), steps).to((31, 31)).moves(Moves::KING), art_file(&board));
    let ours = bench.time("recurrence", || query.count_mod(modulus).unwrap());
    let [steps, base] = [steps, modulus].map(|number| number.to_string());
    let arguments = ["numpy_powers", path.to_str().unwrap(), "king", "0,0", "31,31", &steps, &base];
    let Some(numpy) = bench.python(&arguments) else { return };
    assert_eq!(query.count_mod(modulus).unwrap().to_string(), numpy.answer);
    let label = format!(
        "Count 10^18 king moves on 1,000 cells modulo {modulus}, against NumPy's matrix powers"
    );
    bench.speed_up(&label, ours, numpy.seconds);
}

fn in_a_box(bench: &mut Bench) {
    let board = Board::open(50, 50).unwrap();
    let count = || Query::new(&board, (0, 0), 2500).to((49, 49)).count().unwrap().to_string();
    let ours = bench.time("box", count);
    let Some(python) = bench.python(&["cell_dp", "50", "2500"]) else { return };
    assert_eq!(count(), python.answer);
    let label = "Count 2,500 steps in a 50x50 box exactly, against Python's cell DP";
    bench.speed_up(label, ours, python.seconds);
}
