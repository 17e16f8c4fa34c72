//! `solve division` as a whole process, against a C++ program that only reads the numbers.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
};

use exactwalk::judge::{self, Ruling};

use crate::{
    data::scratch_file,
    harness::Bench,
    peers::{cpp, peak_bytes, program},
};

const CASES: usize = 16;
const SIDE: usize = 1000;

pub fn run(bench: &mut Bench) {
    bench.group("division", |bench| {
        let reader = cpp("read_numbers");
        race(bench, &reader, "random values", |random| random.u8(..3));
        race(
            bench,
            &reader,
            "2s with a few 1s",
            |random| if random.u32(..250_000) == 0 { 1 } else { 2 },
        );
    });
}

fn race(bench: &mut Bench, reader: &Path, kind: &str, value: fn(&mut fastrand::Rng) -> u8) {
    let (random, mut text, mut sum) =
        (&mut fastrand::Rng::with_seed(1), format!("{CASES}\n").into_bytes(), CASES);
    for _ in 0..CASES {
        let mut values: Vec<u8> = (0..SIDE * SIDE).map(|_| value(random)).collect();
        // An odd total would be answered at a glance.
        values[0] = values[1..].iter().fold(0, |parity, value| parity ^ value) % 2;
        sum += SIDE + values.iter().map(|&value| usize::from(value)).sum::<usize>();
        text.extend(format!("{SIDE}\n").bytes());
        text.extend(
            (1..).zip(values).flat_map(|(cell, value)| {
                [b'0' + value, if cell % SIDE == 0 { b'\n' } else { b' ' }]
            }),
        );
    }
    let input = scratch_file("division.in");
    fs::write(&input, &text).unwrap();
    let output =
        |command: &mut Command| command.stdin(File::open(&input).unwrap()).output().unwrap().stdout;
    let solve = || output(Command::new(program()).args(["solve", "division"]));
    assert_eq!(
        judge::check("division".parse().unwrap(), &text[..], &solve()[..]).unwrap(),
        Ruling::Accepted
    );
    let ours = bench.time(&format!("division, {kind}"), solve);
    let peer = bench.time(&format!("iostream, {kind}"), || {
        assert_eq!(output(&mut Command::new(reader)), format!("{sum}\n").as_bytes())
    });
    bench.speed_up(
        &format!("`solve division`, 16 cases of 1000x1000, {kind}, against reading in C++"),
        ours,
        peer,
    );
    let peak = peak_bytes(&["solve", "division", input.to_str().unwrap()]);
    bench.figure("The same, peak memory", peak / f64::from(1 << 20), " MiB");
}
