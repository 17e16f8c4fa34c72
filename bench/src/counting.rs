//! Counting and drawing free and no-U-turn walks.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::Instant,
};

use exactwalk::{Board, Moves, Query, Rule, Verdict};

use crate::{
    data::{data_map, generated_map, scratch_file},
    harness::{Bench, Target},
    peers::program,
};

const PRIME: u64 = 1_000_000_007;

pub fn run(bench: &mut Bench) {
    bench.group("count-stencil-four", |bench| stencil(bench, "four"));
    bench.group("count-stencil-king", |bench| stencil(bench, "king"));
    bench.group("count-two-cores", two_cores);
    bench.group("count-tables", tables);
    // Every other term is zero, so 500 terms can mean either.
    bench.group("count-gessel-499", |bench| gessel(bench, 499));
    bench.group("count-gessel-998", |bench| gessel(bench, 998));
    bench.group("count-recurrence-prime", |bench| recurrence(bench, PRIME));
    bench.group("count-recurrence-composite", |bench| recurrence(bench, 1_000_000_000));
    bench.group("count-box", in_a_box);
    bench.group("count-arrivals", first_arrivals);
    bench.group("count-plane", on_the_plane);
    bench.group("count-limits", limits);
    bench.group("sample-map", draws);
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

fn one_thread() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
}

/// The times of `work` on one thread and on all, and then its answer.
fn time_by_threads(
    bench: &mut Bench,
    name: &str,
    work: impl Fn() -> String + Sync,
) -> ([(&'static str, f64); 2], String) {
    let alone = one_thread();
    let one = bench.time(&format!("{name}, one thread"), || alone.install(&work));
    let all = bench.time(&format!("{name}, all threads"), &work);
    let answer = work();
    assert_eq!(alone.install(&work), answer);
    ([("one thread", one), ("all threads", all)], answer)
}

fn stencil(bench: &mut Bench, moves: &str) {
    let city = City::load();
    let query = city.query(10_000).moves(moves.parse().unwrap());
    let (times, answer) =
        time_by_threads(bench, "stencil", || query.count_mod(PRIME).unwrap().to_string());
    let (path, goal) = (art_file(&city.board), format!("{},{}", city.goal.0, city.goal.1));
    let arguments =
        ["numpy_stencil", path.to_str().unwrap(), moves, "0,0", &goal, "10000", "1000000007"];
    let Some(numpy) = bench.python(&arguments) else { return };
    assert_eq!(answer, numpy.answer);
    for (threads, ours) in times {
        let label = format!(
            "Count 10,000 {moves} moves on {} with a modulus, {threads}, against NumPy",
            city.name
        );
        bench.speed_up(&label, ours, numpy.seconds, Target::AtLeast(30.0));
    }
}

/// What a second core gives two separate processes is the most that it can give one.
fn two_cores(bench: &mut Bench) {
    let city = City::load();
    let (path, goal) = (art_file(&city.board), format!("{},{}", city.goal.0, city.goal.1));
    let expected = city.query(50_000).moves(Moves::KING).count_mod(PRIME).unwrap();
    let start = |threads: &&str| {
        let mut count = Command::new(program());
        count.args("count --moves king --steps 50000 --mod 1000000007 --to".split(' '));
        count.args([&goal, "--map"]).arg(&path).env("RAYON_NUM_THREADS", threads);
        count.stdout(Stdio::piped()).spawn().unwrap()
    };
    let finish = |child: Child| {
        assert_eq!(child.wait_with_output().unwrap().stdout, format!("{expected}\n").as_bytes());
    };
    let at_once =
        |threads: &[&str]| Vec::from_iter(threads.iter().map(start)).into_iter().for_each(finish);
    let one = bench.time("one process", || at_once(&["1"]));
    let separate = bench.time("two processes", || at_once(&["1", "1"]));
    let shared = bench.time("one process on two threads", || at_once(&["2"]));
    let label = "Two stencils in two processes, against one after the other";
    bench.speed_up(label, separate, 2.0 * one, Target::None);
    bench.speed_up("One stencil on two threads, against on one", shared, one, Target::None);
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
    for command in commands {
        let mut run = Command::new(program());
        run.args(command.split(' ')).arg(format!("--time-limit={LIMIT}"));
        let started = Instant::now();
        let status = run.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        assert!(matches!(status.code(), Some(0 | 3)), "{command}: {status}");
        let label = format!("`{command}` with a limit of {LIMIT} s");
        bench.figure(&label, seconds, " s", Target::AtMost(LIMIT + 1.0));
    }
}

fn tables(bench: &mut Bench) {
    let city = City::load();
    let query = Query::new(&city.board, (0, 0), 10_000).moves(Moves::KING);
    let every_length = query.clone().steps(0..=10_000);
    let by_steps = || every_length.count_by_steps(PRIME).unwrap().last().unwrap().unwrap();
    let by_cell = || query.count_by_cell(PRIME).unwrap();
    let total = query.count_mod(PRIME).unwrap();
    assert_eq!(by_steps().count().to_u64(), Some(total));
    assert_eq!(
        by_cell().iter().map(|row| row.count().to_u64().unwrap()).sum::<u64>() % PRIME,
        total
    );
    let one = bench.time("one count", || query.count_mod(PRIME).unwrap());
    for (name, ours) in
        [("steps", bench.time("by steps", by_steps)), ("cell", bench.time("by cell", by_cell))]
    {
        let label = format!("Count king moves on {} by {name}, against one count", city.name);
        bench.cost(&label, ours, one, Target::AtMost(2.0));
    }
}

fn gessel(bench: &mut Bench, steps: u64) {
    let quadrant = Board::open(1 << 50, 1 << 50).unwrap();
    let query = Query::on(&quadrant).to((0, 0)).moves("L,R,[DR],[UL]".parse().unwrap());
    let terms = || {
        let rows = query.clone().steps(0..=steps).count_by_steps(None).unwrap();
        Vec::from_iter(rows.map(|row| row.unwrap().count().to_string())).join(" ")
    };
    let (times, answer) = time_by_threads(bench, "Gessel's walks", terms);
    let Some(python) = bench.python(&["gessel_table", &steps.to_string()]) else { return };
    assert!(answer == python.answer, "the terms differ");
    for (threads, ours) in times {
        let label =
            format!("Gessel's walks of up to {steps} steps, {threads}, against a Python table");
        bench.speed_up(&label, ours, python.seconds, Target::AtLeast(100.0));
    }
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
    bench.speed_up(&label, ours, numpy.seconds, Target::AtLeast(1.0));
}

/// Term by term, an exact count would take one remainder for each 62 of its bits.
fn first_arrivals(bench: &mut Bench) {
    const WIDE_PRIME: u64 = (1 << 62) - 57;
    let (plane, alone) = (Board::plane(), one_thread());
    let query = Query::new(&plane, (0, 0), 10_000).to((0, 0)).first_arrival(true);
    let bytes = query.count().unwrap().to_le_bytes();
    let remainder =
        bytes.iter().rfold(0, |high, &low| (high << 8 | u128::from(low)) % u128::from(WIDE_PRIME));
    assert_eq!(remainder, query.count_mod(WIDE_PRIME).unwrap().into());
    let ours = bench.time("first returns", || alone.install(|| query.count().unwrap()));
    let each = bench.time("one remainder", || query.count_mod(WIDE_PRIME).unwrap());
    let label = "First returns of 10,000 steps, one thread, against 323 remainders term by term";
    bench.speed_up(label, ours, 323.0 * each, Target::AtLeast(30.0));
}

fn in_a_box(bench: &mut Bench) {
    let board = Board::open(50, 50).unwrap();
    let count = || Query::new(&board, (0, 0), 2500).to((49, 49)).count().unwrap().to_string();
    let ours = bench.time("box", count);
    let Some(python) = bench.python(&["cell_dp", "50", "2500"]) else { return };
    assert_eq!(count(), python.answer);
    let label = "Count 2,500 steps in a 50x50 box exactly, against Python's cell DP";
    bench.speed_up(label, ours, python.seconds, Target::AtLeast(200.0));
}

fn on_the_plane(bench: &mut Bench) {
    let plane = Board::plane();
    let count = || Query::new(&plane, (0, 0), 1_000_000).to((0, 0)).count().unwrap().to_string();
    let (times, answer) = time_by_threads(bench, "closed walks", count);
    let Some(gmpy2) = bench.python(&["gmpy2_closed_walks", "1000000"]) else { return };
    assert!(answer == gmpy2.answer, "the digits differ");
    for (threads, ours) in times {
        let label = format!("Print the closed walks of 10^6 steps, {threads}, against gmpy2");
        bench.speed_up(&label, ours, gmpy2.seconds, Target::AtLeast(1.0));
    }
}

fn draws(bench: &mut Bench) {
    let city = City::load();
    for rule in [Rule::Free, Rule::NoUTurn] {
        let query = city.query(2000).rule(rule);
        let draw = |count| {
            for walk in query.sample(1).unwrap().take(count) {
                assert_eq!(query.check(&walk.unwrap()).unwrap(), Verdict::Valid);
            }
        };
        let [one, hundred] =
            [1, 100].map(|count| bench.time(&format!("{count} {rule} draws"), || draw(count)));
        let label = format!("Draw 100 {rule} walks of 2,000 steps on {}, against one", city.name);
        bench.cost(&label, hundred, one, Target::None);
    }
}
