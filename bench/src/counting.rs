//! Counting and drawing free and no-U-turn walks.

use std::fs;

use exactwalk::{Board, Query, Rule, Verdict};

use crate::{
    data::{data_map, generated_map, scratch_file},
    harness::{Bench, Target},
};

pub fn run(bench: &mut Bench) {
    bench.group("count-stencil", stencil);
    bench.group("count-box", in_a_box);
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

    fn art(&self) -> String {
        let tile = |row, col| if self.board.is_open((row, col)) { '.' } else { '#' };
        (0..256).flat_map(|row| (0..256).map(move |col| tile(row, col)).chain(['\n'])).collect()
    }
}

/// The times of `work` on one thread and on all, and then its answer.
fn time_by_threads(
    bench: &mut Bench,
    name: &str,
    work: impl Fn() -> String + Sync,
) -> ([(&'static str, f64); 2], String) {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let one = bench.time(&format!("{name}, one thread"), || alone.install(&work));
    let all = bench.time(&format!("{name}, all threads"), &work);
    let answer = work();
    assert_eq!(alone.install(&work), answer);
    ([("one thread", one), ("all threads", all)], answer)
}

fn stencil(bench: &mut Bench) {
    let (city, path) = (City::load(), scratch_file("city.txt"));
    let count = || city.query(10_000).count_mod(1_000_000_007).unwrap().to_string();
    let (times, answer) = time_by_threads(bench, "stencil", count);
    fs::write(&path, city.art()).unwrap();
    let goal = format!("{},{}", city.goal.0, city.goal.1);
    let arguments = ["numpy_stencil", path.to_str().unwrap(), "0,0", &goal, "10000", "1000000007"];
    let Some(numpy) = bench.python(&arguments) else { return };
    assert_eq!(answer, numpy.answer);
    for (threads, ours) in times {
        let label =
            format!("Count 10,000 steps on {} with a modulus, {threads}, against NumPy", city.name);
        bench.speed_up(&label, ours, numpy.seconds, Target::AtLeast(30.0));
    }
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
        bench.cost(&label, ours, gmpy2.seconds, Target::AtMost(2.0));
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
