//! No bytes make a reader panic, or put raw control characters into a message.

use exactwalk::{Error, formats::Separator};
use fastrand::Rng;

use super::{
    readings::{map, weights},
    said::sample,
    same_grid::Grid,
};

const PIECES: [&str; 32] = [
    "0",
    "1",
    "2",
    "10",
    "007",
    "18446744073709551615",
    "-",
    "e",
    ".",
    ",",
    ";",
    " ",
    "  ",
    "\t",
    "\n",
    "\n",
    "\r",
    "\x0C",
    "\"",
    "[",
    "]",
    "#",
    "S",
    "A",
    "B",
    "x",
    "é",
    "nan",
    "Title",
    "\x1B",
    "```",
    "ncols 2\n",
];

fn read_every_way(file: &[u8], random: &mut Rng) {
    let (mut weights, mut map) = (weights(), map());
    let mut sometimes =
        |most: usize| Some(random.usize(..=4 * most)).filter(|&choice| choice <= most);
    if let Some(choice) = sometimes(3) {
        let rows = [0, 1, 2, usize::MAX][choice];
        (weights, map) = (weights.skip_rows(rows), map.skip_rows(rows));
    }
    if let Some(choice) = sometimes(3) {
        let cols = [0, 1, 2, usize::MAX][choice];
        (weights, map) = (weights.skip_cols(cols), map.skip_cols(cols));
    }
    if let Some(choice) = sometimes(3) {
        let separator =
            [Separator::None, Separator::Spaces, Separator::Char(','), Separator::Char('#')]
                [choice];
        (weights, map) = (weights.separator(separator), map.separator(separator));
    }
    if let Some(choice) = sometimes(3) {
        (weights, map) =
            (weights.decimals(choice as u32), map.walls(["", "1,2", "# ", "é"][choice]));
    }
    assert_clean(
        weights.read(file).map(|read| read.messages().iter().map(ToString::to_string).collect()),
        file,
    );
    assert_clean(
        map.read(file).map(|read| read.messages().iter().map(ToString::to_string).collect()),
        file,
    );
}

fn assert_clean(outcome: Result<String, Error>, file: &[u8]) {
    let said = match outcome {
        Ok(notes) => notes,
        Err(Error::Input(bad)) => bad.to_string(),
        Err(other) => panic!("{} gave {other:?}", file.escape_ascii()),
    };
    assert!(!said.contains(char::is_control), "{} gave {said:?}", file.escape_ascii());
}

#[test]
#[ignore = "a long sweep"]
fn arbitrary_bytes_never_panic() {
    let mut random = Rng::with_seed(5);
    for round in 0..60_000 {
        let (len, kinds) = (random.usize(..24), random.usize(2..8));
        let pieces = random.choose_multiple(PIECES, kinds);
        let file: Vec<u8> = match round % 10 {
            0 => (0..len).map(|_| random.u8(..)).collect(),
            _ => (0..len).flat_map(|_| random.choice(&pieces).unwrap().bytes()).collect(),
        };
        read_every_way(&file, &mut random);
    }
}

#[test]
fn mutated_files_never_panic() {
    let mut random = Rng::with_seed(6);
    for _ in 0..1500 {
        let grid = Grid::random(&mut random, 1);
        for mut file in [grid.shared_forms(), grid.weight_forms(), grid.map_forms()].concat() {
            for _ in 0..random.usize(1..4) {
                mutate(&mut file, &mut random);
            }
            read_every_way(&file, &mut random);
        }
    }
}

fn mutate(file: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=file.len());
    let end = file.len().min(start + random.usize(..3));
    match random.u8(..8) {
        0 => file.truncate(start),
        1..4 => file[start..end].fill(random.u8(..)),
        _ => drop(file.splice(start..end, random.choice(PIECES).unwrap().bytes())),
    }
}

#[test]
fn mutated_levels_never_panic() {
    let mut random = Rng::with_seed(7);
    let names =
        ["small/objects.tmx", "small/hex.tmx", "chunks-csv.tmx", "chunks-zlib.tmj", "layers.tmj"];
    for sound in names.map(sample).iter().cycle().take(5000) {
        let mut file = sound.clone();
        // Most damage only breaks the syntax, so this mostly swaps one digit for a longer number.
        let digits = Vec::from_iter((0..file.len()).filter(|&at| file[at].is_ascii_digit()));
        let at = *random.choice(&digits).unwrap();
        match random
            .choice(["", "-1", "0", "nan", "1e308", "2147483647", "9223372036854775807"])
            .unwrap()
        {
            "" => mutate(&mut file, &mut random),
            number => drop(file.splice(at..=at, number.bytes())),
        }
        for reader in [map().walls("2"), map().walls("2").layer("1").goal_mark("base")] {
            assert_clean(
                reader
                    .read(&file[..])
                    .map(|read| read.messages().iter().map(ToString::to_string).collect()),
                &file,
            );
        }
    }
}
