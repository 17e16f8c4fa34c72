//! Counting and drawing free and no-U-turn walks.

use std::{fs, path::PathBuf};

use exactwalk::{Board, Moves, Query, Rule, Verdict};

use crate::{
    data::{data_map, generated_map, scratch_file},
    harness::{Bench, Target},
};

const PRIME: u64 = 1_000_000_007;

pub fn run(bench: &mut Bench) {
    bench.group("count-stencil-four", |bench| stencil(bench, "four"));
    bench.group("count-stencil-king", |bench| stencil(bench, "king"));
    bench.group("count-stencil-threads", threads);
    bench.group("count-tables", tables);
    bench.group("count-gessel", gessel);
    bench.group("count-recurrence", recurrence);
    bench.group("count-box", in_a_box);
    bench.group("count-arrivals", first_arrivals);
    bench.group("count-plane", on_the_plane);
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

    fn query(&self, steps: u64) -> Query<'_> {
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

/// What a second core gives two separate counts is the most that it can give one.
fn threads(bench: &mut Bench) {
    let (city, pools) = (City::load(), [one_thread(), one_thread()]);
    let count = || city.query(10_000).moves(Moves::KING).count_mod(PRIME).unwrap();
    let pair = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let side_by_side = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| pools[1].install(count));
            assert_eq!(pools[0].install(count), other.join().unwrap());
        });
    };
    let one = bench.time("one count", || pools[0].install(count));
    let separate = bench.time("two counts at once", side_by_side);
    let shared = bench.time("one count on two threads", || pair.install(count));
    bench.speed_up(
        "Two stencils at once, against one after the other",
        separate,
        2.0 * one,
        Target::None,
    );
    bench.speed_up("One stencil on two threads, against on one", shared, one, Target::None);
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

fn gessel(bench: &mut Bench) {
    let quadrant = Board::open(1 << 50, 1 << 50).unwrap();
    let query = Query::on(&quadrant).to((0, 0)).moves("L,R,[DR],[UL]".parse().unwrap());
    // Every other term is zero, so 500 terms can mean either.
    for steps in [499, 998] {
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
}

fn recurrence(bench: &mut Bench) {
    // It has 1,000 open cells, and no symmetry to shorten the recurrence.
    let board =
        Board::from_fn(32, 32, |row, col| row >= 24 || col != 1 + row * row * 7 % 29).unwrap();
    let steps = 10u64.pow(18);
    let (query, path) =
        (Query::new(&board, (0, 0), steps).to((31, 31)).moves(Moves::KING), art_file(&board));
    for modulus in [PRIME, 1_000_000_000] {
        let ours = bench.time("recurrence", || query.count_mod(modulus).unwrap());
        let [steps, base] = [steps, modulus].map(|number| number.to_string());
        let arguments =
            ["numpy_powers", path.to_str().unwrap(), "king", "0,0", "31,31", &steps, &base];
        let Some(numpy) = bench.python(&arguments) else { return };
        assert_eq!(query.count_mod(modulus).unwrap().to_string(), numpy.answer);
        let label = format!(
            "Count 10^18 king moves on 1,000 cells modulo {modulus}, against NumPy's matrix powers"
        );
        bench.speed_up(&label, ours, numpy.seconds, Target::AtLeast(1.0));
    }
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
