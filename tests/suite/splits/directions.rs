//! Every direction, band and tolerance, against a list of all the borders.

use std::collections::BTreeMap;

use exactwalk::{
    Answer, Error, Setting, Weights,
    formats::WeightsReader,
    splits::{Border, Closest, Direction, NoSplit, Split, SplitQuery},
};
use fastrand::Rng;

use super::oracle::{Grid, grid_of};

pub const DIRECTIONS: [Direction; 4] =
    [Direction::NwSe, Direction::SwNe, Direction::NorthSouth, Direction::WestEast];

/// The grid's lines, each starting on the first side.
fn lines(grid: &Grid, direction: Direction) -> Grid {
    match direction {
        Direction::NwSe => grid.iter().map(|row| row.iter().rev().copied().collect()).collect(),
        Direction::WestEast => {
            (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col]).collect()).collect()
        }
        _ => grid.clone(),
    }
}

fn is_staircase(direction: Direction) -> bool {
    DIRECTIONS[..2].contains(&direction)
}

/// Each sum that a first side can have, with the narrowest band that gives it.
fn all_sums(grid: &Grid, direction: Direction) -> BTreeMap<u64, usize> {
    let (lines, mut sums) = (lines(grid, direction), BTreeMap::new());
    let choices = lines[0].len() + 1;
    for code in 0..choices.pow(lines.len() as u32) {
        let taken =
            Vec::from_iter((0..lines.len()).map(|line| code / choices.pow(line as u32) % choices));
        if !is_staircase(direction) || taken.iter().rev().is_sorted() {
            let sum = lines.iter().zip(&taken).flat_map(|(line, &cells)| &line[..cells]).sum();
            let band = taken.iter().max().unwrap() - taken.iter().min().unwrap();
            sums.entry(sum).and_modify(|least| *least = band.min(*least)).or_insert(band);
        }
    }
    sums
}

/// Follows the printed border, checks the sums and the sides, and gives its band.
fn replay(grid: &Grid, direction: Direction, split: &Split) -> usize {
    let (text, rows, cols) = (split.border().to_string(), grid.len(), grid[0].len());
    let corner = if direction == Direction::SwNe { format!("{rows},0") } else { "0,0".to_owned() };
    let (start, letters) = text.split_once(' ').unwrap_or((&corner, &text));
    let (row, col) = start.split_once(',').unwrap();
    let (mut row, mut col): (usize, usize) = (row.parse().unwrap(), col.parse().unwrap());
    let (mut first, mut crossings) = (Vec::new(), Vec::new());
    for letter in letters.chars() {
        match (direction, letter) {
            (Direction::NwSe, 'S') => first.extend((col..cols).map(|col| (row, col))),
            (Direction::SwNe, 'N') => first.extend((0..col).map(|col| (row - 1, col))),
            (Direction::NorthSouth, 'S') => first.extend((0..col).map(|col| (row, col))),
            (Direction::WestEast, 'E') => first.extend((0..row).map(|row| (row, col))),
            _ => {}
        }
        crossings.push(if direction == Direction::WestEast { row } else { col });
        row = row + usize::from(letter == 'S') - usize::from(letter == 'N');
        col = col + usize::from(letter == 'E') - usize::from(letter == 'W');
    }
    assert!(match direction {
        Direction::NwSe => (row, col) == (rows, cols),
        Direction::SwNe => (row, col) == (0, cols),
        Direction::NorthSouth => row == rows,
        _ => col == cols,
    });
    let (sum, total): (u64, u64) =
        (first.iter().map(|&(row, col)| grid[row][col]).sum(), grid.iter().flatten().sum::<u64>());
    assert_eq!(split.sums(), [sum, total - sum], "{text} on {grid:?}");
    assert!(first.iter().all(|&(row, col)| split.border().is_first_side(row, col)));
    crossings.iter().max().unwrap() - crossings.iter().min().unwrap()
}

fn check(grid: &Grid, direction: Direction, sums: &BTreeMap<u64, usize>, random: &mut Rng) {
    let weights = Weights::from_rows(grid).unwrap();
    let (total, some_sum) =
        (weights.total(), *sums.keys().nth(random.usize(..sums.len())).unwrap());
    let targets =
        [None, Some(some_sum), Some(some_sum.saturating_add(1)), Some(random.u64(..=total))];
    let target = targets[random.usize(..4)];
    let band = (!is_staircase(direction) && random.bool()).then(|| random.usize(..5));
    let tolerance = [0, 0, random.u64(..4), random.u64(..=total / 20)][random.usize(..4)];
    let query = SplitQuery::new(&weights).direction(direction).tolerance(tolerance);
    let query =
        band.into_iter().fold(target.into_iter().fold(query, SplitQuery::target), SplitQuery::band);
    let asked = format!("{direction} {target:?} within {tolerance}, band {band:?}, of {grid:?}");

    let allowed = || sums.iter().filter(|(_, needs)| band.is_none_or(|band| **needs <= band));
    let gap = |sum: u64| sum.abs_diff(target.unwrap_or(total - sum));
    let good_enough = allowed().map(|(&sum, _)| gap(sum)).min().unwrap().max(tolerance);
    let verify = |split: &Split| {
        let strayed = replay(grid, direction, split);
        assert!(split.gap() == gap(split.sums()[0]) && split.gap() <= good_enough, "{asked}");
        let needs = allowed().filter(|&(&sum, _)| gap(sum) <= good_enough).map(|(_, &needs)| needs);
        assert!(
            is_staircase(direction) || strayed == needs.min().unwrap() || strayed > 4,
            "{asked}"
        );
        assert_eq!(query.measure(&split.border().to_string().parse().unwrap()).unwrap(), *split);
    };
    let Closest::Proven(closest) = query.closest().unwrap() else { panic!("{asked}") };
    verify(&closest);
    match query.exact().unwrap() {
        Answer::Found(split) => {
            verify(&split);
            assert!(split.gap() <= tolerance, "{asked}");
        }
        Answer::Impossible(why) => {
            assert!(good_enough > tolerance, "{why}: {asked}");
            if let NoSplit::NoStaircase { target, below, above, .. } = why {
                let sums = Vec::from_iter(allowed().map(|(&sum, _)| sum));
                assert!(
                    below <= target && sums.windows(2).any(|pair| pair == [below, above]),
                    "{why}: {asked}"
                );
            }
        }
    }
}

#[test]
fn every_tiny_grid_agrees_with_the_list_of_borders() {
    let random = &mut Rng::with_seed(1);
    for (rows, cols) in [(1, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)] {
        for code in 0..3usize.pow((rows * cols) as u32) {
            let mut digits = (0..).map(|place| [0, 1, 3][code / 3usize.pow(place) % 3]);
            let grid = grid_of(rows, cols, || digits.next().unwrap());
            for direction in DIRECTIONS {
                let sums = all_sums(&grid, direction);
                (0..4).for_each(|_| check(&grid, direction, &sums, random));
            }
        }
    }
}

#[test]
fn small_grids_of_every_kind_agree_with_the_list_of_borders() {
    let random = &mut Rng::with_seed(2);
    for round in 0..420 {
        let (rows, cols) = (random.usize(1..6), random.usize(1..6));
        let grid = grid_of(rows, cols, || match (round % 7, random.u8(..8)) {
            (0, _) => random.u64(..3),
            (1, _) => random.u64(..100),
            (2, stray) => 14 * random.u64(..4) + u64::from(stray == 0),
            (3, 0) => random.u64(..1 << 40),
            (3, _) => random.u64(..5),
            (4, _) => random.u64(..=u64::MAX / (rows * cols) as u64),
            (5, _) => 6 * random.u64(..9),
            (_, empty) => u64::from(empty == 0) * random.u64(..50),
        });
        for direction in DIRECTIONS {
            let sums = all_sums(&grid, direction);
            (0..8).for_each(|_| check(&grid, direction, &sums, random));
        }
    }
}

#[test]
fn giants_and_strays_are_proven_on_large_grids() {
    let random = &mut Rng::with_seed(3);
    let mut grid = grid_of(120, 120, || 7 * random.u64(..30));
    grid[40][70] += 1;
    let weights = Weights::from_rows(&grid).unwrap();
    let target = weights.total() / 14 * 7 + 3;
    let query = SplitQuery::new(&weights).direction(Direction::NorthSouth).target(target);
    let Answer::Impossible(NoSplit::NoStaircase { below, above, .. }) = query.exact().unwrap()
    else {
        panic!()
    };
    assert_eq!((below, above), (target - 2, target + 4));

    let mut grid = grid_of(120, 120, || random.u64(..1 << 30));
    grid[40][70] = 1 << 50;
    let weights = Weights::from_rows(&grid).unwrap();
    let Closest::Proven(split) =
        SplitQuery::new(&weights).direction(Direction::NorthSouth).closest().unwrap()
    else {
        panic!()
    };
    // The giant's side holds just the cells between it and the nearer end of its row.
    assert_eq!(split.sums()[1], grid[40][70..].iter().sum::<u64>());
}

#[test]
fn a_border_stays_put_when_the_weights_are_rounded_differently() {
    let random = &mut Rng::with_seed(4);
    for power in [1, 4] {
        let fine = grid_of(90, 150, || (random.f64().powi(power) * 2.4e6) as u64);
        let total: u64 = fine.iter().flatten().sum();
        for direction in DIRECTIONS {
            let borders = [1, 100, 10_000, 1_000_000].map(|unit| {
                let weights =
                    Weights::from_fn(90, 150, |row, col| (fine[row][col] + unit / 2) / unit)
                        .unwrap();
                SplitQuery::new(&weights)
                    .direction(direction)
                    .closest()
                    .unwrap()
                    .split()
                    .border()
                    .clone()
            });
            for other in &borders[1..] {
                let cells = (0..90).flat_map(|row| (0..150).map(move |col| (row, col)));
                let moved = cells.filter(|&(row, col)| {
                    borders[0].is_first_side(row, col) != other.is_first_side(row, col)
                });
                let moved: u64 = moved.map(|(row, col)| fine[row][col]).sum();
                assert!(moved < total / 50, "{direction}: {moved} of {total}");
            }
        }
    }
}

#[test]
fn a_border_reads_back_or_is_refused() {
    for (text, direction) in
        ["SEES", "ENNE", "0,3 SSESWS", "2,0 EENESE"].into_iter().zip(DIRECTIONS)
    {
        let border: Border = text.to_lowercase().parse().unwrap();
        assert_eq!((border.to_string().as_str(), border.direction()), (text, direction));
    }
    for text in [
        "1,3 SS",
        "0,0 SWS",
        "0,1 SEWS",
        "0,1 SE",
        "0,3",
        "0,1,2 S",
        "0,1 SN",
        "NES",
        "0,99999999999 S",
    ] {
        assert!(matches!(text.parse::<Border>(), Err(Error::Input(_))), "{text}");
    }
    let random = &mut Rng::with_seed(5);
    let weights = Weights::from_fn(2, 2, |_, _| 1).unwrap();
    for _ in 0..30_000 {
        let pieces = (0..random.usize(..7))
            .map(|_| ["0,", ",0", "1", "9", " ", "S", "E", "n", "W", "é"][random.usize(..10)]);
        if let Ok(border) = String::from_iter(pieces).parse::<Border>() {
            let query = SplitQuery::new(&weights).direction(border.direction());
            if let Ok(split) = query.measure(&border) {
                replay(&vec![vec![1; 2]; 2], border.direction(), &split);
            }
        }
    }
}

#[test]
fn shares_are_rounded_as_the_manual_says() {
    let file = WeightsReader::new().read("1 1 1 1 1\n1 1 1 1 1".as_bytes()).unwrap();
    let first_side = |target| {
        let request = file.request(&[(Setting::Target, target)]).ok()?;
        Some(request.query.closest().unwrap().split().sums()[0])
    };
    assert_eq!(
        ["25%", "35 %", "1/4", "2/3", "12.5%", "0%", "7"].map(first_side),
        [2, 4, 2, 7, 1, 0, 7].map(Some)
    );
    assert_eq!(["1/0", "-5%", "%", "1/2/3", "half", "1e99%"].map(first_side), [None; 6]);

    // A straight cut leaves 4 and 6, and half is 5.
    let is_accepted = |tolerance| {
        let settings = [
            (Setting::Direction, "north-south"),
            (Setting::Band, "0"),
            (Setting::Tolerance, tolerance),
        ];
        file.request(&settings).unwrap().query.exact().unwrap().is_found()
    };
    assert_eq!(["39%", "40%", "1", "2"].map(is_accepted), [false, true, false, true]);
}
