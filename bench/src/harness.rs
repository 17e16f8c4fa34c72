//! Timing, and the table of ratios.

use std::{
    env,
    hint::black_box,
    time::{Duration, Instant},
};

use crate::peers::{self, PeerRun};

/// Work of this many seconds is too slow to repeat ten times.
const SLOW: f64 = 0.5;
/// Quick work is repeated until one sample takes this many seconds.
const SAMPLE: f64 = 0.05;

pub struct Bench {
    filter: String,
    rows: Vec<String>,
}

impl Bench {
    pub fn from_arguments() -> Bench {
        let filter = env::args().skip(1).find(|argument| !argument.starts_with('-'));
        Bench { filter: filter.unwrap_or_default(), rows: Vec::new() }
    }

    /// Runs the benchmarks in `body`, unless the command line leaves out `name`.
    pub fn group(&mut self, name: &str, body: impl FnOnce(&mut Bench)) {
        if name.contains(&self.filter) {
            body(self);
        }
    }

    /// The median seconds that `work` takes: of eleven samples, or of three runs if it is slow.
    pub fn time<T>(&mut self, name: &str, mut work: impl FnMut() -> T) -> f64 {
        let mut mean_of = |repeats: u32| {
            let started = Instant::now();
            (0..repeats).for_each(|_| drop(black_box(work())));
            started.elapsed().as_secs_f64() / f64::from(repeats)
        };
        // Finding the number of repeats also warms the caches.
        let (mut repeats, mut mean) = (1, mean_of(1));
        while mean * f64::from(repeats) < SAMPLE {
            repeats *= 2;
            mean = mean_of(repeats);
        }
        let mut samples = vec![mean];
        samples.resize_with(if mean < SLOW { 11 } else { 3 }, || mean_of(repeats));
        samples.sort_by(f64::total_cmp);
        let median = samples[samples.len() / 2];
        eprintln!("  {name}: {}", seconds(median));
        median
    }

    /// Adds how many times faster `ours` is than `peer`, both in seconds, to the table.
    pub fn speed_up(&mut self, label: &str, ours: f64, peer: f64) {
        let label = format!("{label}: {} against {}", seconds(ours), seconds(peer));
        self.figure(&label, peer / ours, "x faster");
    }

    /// Adds how many times longer `ours` takes than `peer`, both in seconds, to the table.
    pub fn cost(&mut self, label: &str, ours: f64, peer: f64) {
        let label = format!("{label}: {} against {}", seconds(ours), seconds(peer));
        self.figure(&label, ours / peer, "x the time");
    }

    /// Adds any other figure to the table.
    pub fn figure(&mut self, label: &str, value: f64, unit: &str) {
        println!("{label}: {value:.2}{unit}");
        self.rows.push(format!("| {label} | {value:.2}{unit} |"));
    }

    /// [`Bench::python_script`] for `peers.py`.
    pub fn python(&mut self, arguments: &[&str]) -> Option<PeerRun> {
        self.python_script("peers", arguments)
    }

    /// Runs a peer by [`peers::python`], or notes in the table that it was skipped.
    pub fn python_script(&mut self, script: &str, arguments: &[&str]) -> Option<PeerRun> {
        let run = peers::python(script, arguments);
        if run.is_none() {
            let name = arguments[0];
            self.rows.push(format!("| {name}: skipped, as EXACTWALK_PYTHON is not set | |"));
        }
        run
    }

    pub fn print_table(&self) {
        println!("\n| Benchmark | Result |\n| --- | --- |\n{}", self.rows.join("\n"));
    }
}

fn seconds(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds))
}
