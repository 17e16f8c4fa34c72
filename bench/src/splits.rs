//! Splitting grids of weights.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use exactwalk::{
    Answer, Weights,
    formats::WeightsReader,
    splits::{NoSplit, Parts, SplitQuery},
};

use crate::{
    data::{data_file, scratch_file},
    harness::Bench,
    peers::peak_bytes,
};

pub fn run(bench: &mut Bench) {
    bench.group("split/metis", against_metis);
    bench.group("split/parts", parts_of_a_large_raster);
    bench.group("split/large", large_table);
    bench.group("split/strays", multiples_with_strays);
    bench.group("split/memory", memory);
}

fn against_metis(bench: &mut Bench) {
    let (name, weights) = match data_file("rasters/population.asc") {
        Some(path) => ("the population raster", read(&path, WeightsReader::new().decimals(0))),
        None => ("a smooth 300x300 raster", smooth(300)),
    };
    let table = write_table(&weights);
    for (count, share) in [(4, 0.0), (10, 1e-5), (32, 1e-3)] {
        let (parts, ours) = time_parts(bench, &weights, count, share);
        let arguments = ["metis", table.to_str().unwrap(), &count.to_string()];
        let Some(peer) = bench.python(&arguments) else { return };
        let (gap, length) = (parts.gap(), border_length(&parts));
        let figures = format!("gap and length {gap} {length} against METIS's {}", peer.answer);
        bench.speed_up(&format!("{count} parts of {name}, {figures}"), ours, peer.seconds);
    }
}

fn parts_of_a_large_raster(bench: &mut Bench) {
    let (large, tenth) = (smooth(4000), smooth(1265));
    let path = write_table(&large);
    let reading = bench.time("read 4000x4000", || read(&path, WeightsReader::new()));
    // The two tolerances come to the same number of cells.
    let (_, ours) = time_parts(bench, &large, 100, 1e-4);
    let (_, a_tenth) = time_parts(bench, &tenth, 100, 1e-3);
    bench.cost("100 parts of a smooth 4000x4000, against reading it", ours, reading);
    bench.cost("The same, against a tenth of the cells", ours, a_tenth);
    let arguments = ["split", path.to_str().unwrap(), "--parts", "100", "--tolerance", "0.01%"];
    bench.figure("Its peak memory", peak_bytes(&arguments) / 16e6, " bytes a cell");
}

/// Parts within a `share` of their fair sum, added up afresh, and the seconds that they take.
fn time_parts(bench: &mut Bench, weights: &Weights, count: usize, share: f64) -> (Parts, f64) {
    let tolerance = (weights.total() as f64 / count as f64 * share) as u64;
    let query = SplitQuery::new(weights).tolerance(tolerance);
    let (parts, mut sums) = (query.parts(count).unwrap().found().unwrap(), vec![0; count]);
    for (cell, part) in parts.labels().enumerate() {
        sums[usize::from(part) - 1] +=
            weights.get(cell / weights.cols(), cell % weights.cols()).unwrap();
    }
    assert!(sums == parts.sums() && parts.gap() <= tolerance.max(1));
    (parts, bench.time(&format!("{count} parts"), || query.parts(count)))
}

/// The cell sides that lie between different parts.
fn border_length(parts: &Parts) -> usize {
    let (labels, [_, cols]) = (Vec::from_iter(parts.labels()), parts.shape());
    let in_rows = labels.chunks(cols).flat_map(|row| row.iter().zip(&row[1..]));
    in_rows.chain(labels.iter().zip(&labels[cols..])).filter(|(one, other)| one != other).count()
}

/// Hills and valleys of weights from 100 to 900.
fn smooth(side: usize) -> Weights {
    let wave = |place: usize, waves: f64| (place as f64 * waves / side as f64).sin();
    Weights::from_fn(side, side, |row, col| {
        (500.0 + 400.0 * wave(row, 8.0) * wave(col, 11.0)) as u64
    })
    .unwrap()
}

fn large_table(bench: &mut Bench) {
    let (large, tenth) = (random_bytes(4000), random_bytes(1265));
    let path = write_table(&large);
    assert!(read(&path, WeightsReader::new()) == large);
    let reading = bench.time("read 4000x4000", || read(&path, WeightsReader::new()));
    let solving = time_halving(bench, "4000x4000", &large);
    let solving_a_tenth = time_halving(bench, "1265x1265", &tenth);
    let path = write_table(&tenth);
    let reading_a_tenth = bench.time("read 1265x1265", || read(&path, WeightsReader::new()));
    let label = "Read and halve 4000x4000, against a tenth of the cells";
    bench.cost(label, reading + solving, reading_a_tenth + solving_a_tenth);
}

fn memory(bench: &mut Bench) {
    let path = write_table(&random_bytes(4000));
    let bytes_a_cell = peak_bytes(&["split", path.to_str().unwrap()]) / 16e6;
    bench.figure("Peak memory of `split`, 4000x4000", bytes_a_cell, " bytes a cell");
}

/// Four strays of one more than a multiple leave the remainders 0 to 4 possible, and 5 not.
fn multiples_with_strays(bench: &mut Bench) {
    for (remainder, possible, verdict) in [(3, true, "possible"), (5, false, "impossible")] {
        let weights = sevens_with_strays(300, 21);
        let target = weights.total() / 14 * 7 + remainder;
        let name = format!("300x300, multiples of 7 to 21 with strays, {verdict}");
        let query = SplitQuery::new(&weights).target(target);
        assert_eq!(checked(&query).is_found(), possible);
        let ours = bench.time(&name, || query.exact());
        let bitset = || assert_eq!(bitset_reaches(&weights, target), possible);
        let peer = bench.time(&format!("bitset, {name}"), bitset);
        bench.speed_up(&format!("{name}, against a bitset DP"), ours, peer);
    }
}

/// The query's answer, with any border added up afresh.
fn checked(query: &SplitQuery) -> Answer<(), NoSplit> {
    query.exact().unwrap().map(|split| assert_eq!(query.measure(split.border()).unwrap().gap(), 0))
}

fn time_halving(bench: &mut Bench, name: &str, weights: &Weights) -> f64 {
    let query = SplitQuery::new(weights);
    assert_eq!(checked(&query), Answer::Found(()));
    bench.time(&format!("halve {name}"), || query.exact())
}

fn random_bytes(side: usize) -> Weights {
    with_even_total(side, 255)
}

fn with_even_total(side: usize, most: u64) -> Weights {
    let draw = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        Weights::from_fn(side, side, |_, _| random.u64(..=most)).unwrap()
    };
    (0..).map(draw).find(|weights| weights.total() % 2 == 0).unwrap()
}

fn sevens_with_strays(side: usize, most: u64) -> Weights {
    let strays =
        [(1, 2), (4, 3), (5, 7), (8, 8)].map(|(row, col)| (row * side / 10, col * side / 10));
    let mut random = fastrand::Rng::with_seed(7);
    let weight = |row, col| 7 * random.u64(..=most / 7) + u64::from(strays.contains(&(row, col)));
    Weights::from_fn(side, side, weight).unwrap()
}

fn read(path: &Path, reader: WeightsReader) -> Weights {
    reader.read(File::open(path).unwrap()).unwrap().into_weights()
}

fn write_table(weights: &Weights) -> PathBuf {
    let line = |row| {
        let cells = (0..weights.cols()).map(|col| weights.get(row, col).unwrap().to_string());
        cells.collect::<Vec<_>>().join(" ") + "\n"
    };
    let path = scratch_file("weights.txt");
    fs::write(&path, (0..weights.rows()).map(line).collect::<String>()).unwrap();
    path
}

/// The peer: one bit for each south-west sum at each corner. It gives a yes or no, and no border.
fn bitset_reaches(weights: &Weights, north_east: u64) -> bool {
    let wanted = (weights.total() - north_east) as usize;
    let mut corners = vec![vec![1u64]; weights.cols() + 1];
    for row in 0..weights.rows() {
        let mut west = 0;
        for col in 1..corners.len() {
            west += weights.get(row, col - 1).unwrap() as usize;
            let mut sums = corners[col - 1].clone();
            or_shifted(&mut sums, &corners[col], west, wanted / 64 + 1);
            corners[col] = sums;
        }
    }
    corners[weights.cols()].get(wanted / 64).is_some_and(|word| word >> (wanted % 64) & 1 == 1)
}

fn or_shifted(sums: &mut Vec<u64>, other: &[u64], shift: usize, most_words: usize) {
    let (words, bits) = (shift / 64, shift % 64);
    sums.resize(sums.len().max(other.len() + words + 1).min(most_words), 0);
    sums.iter_mut().skip(words).zip(other).for_each(|(sum, word)| *sum |= word << bits);
    if bits > 0 {
        let carried = sums.iter_mut().skip(words + 1).zip(other);
        carried.for_each(|(sum, word)| *sum |= word >> (64 - bits));
    }
    while sums.pop_if(|word| *word == 0).is_some() {}
}
