//! Many parts: their sums, their shapes, and the truth of each refusal.

use exactwalk::{
    Answer, Error, Stop, Weights,
    splits::{Closest, Direction, NoSplit, Parts, SplitQuery},
};
use fastrand::Rng;

use super::oracle::{Grid, grid_of};

const KINDS: [Option<Direction>; 3] =
    [None, Some(Direction::NorthSouth), Some(Direction::WestEast)];

fn query(weights: &Weights, kind: Option<Direction>) -> SplitQuery<'_> {
    kind.into_iter().fold(SplitQuery::new(weights), SplitQuery::direction)
}

/// The sums of `labels`, if they are `count` parts of this kind.
fn sums_if_valid(
    grid: &Grid,
    labels: &[usize],
    count: usize,
    kind: Option<Direction>,
) -> Option<Vec<u64>> {
    let cols = grid[0].len();
    let rightward =
        (0..labels.len()).filter(|cell| (cell + 1) % cols > 0).map(|cell| (cell, cell + 1));
    let downward = (cols..labels.len()).map(|cell| (cell - cols, cell));
    let is_in_order = |(cell, next): (usize, usize)| labels[cell] <= labels[next];
    let is_shaped = match kind {
        Some(Direction::NorthSouth) => rightward.clone().all(is_in_order),
        Some(_) => downward.clone().all(is_in_order),
        None => {
            let mut leaders = Vec::from_iter(0..labels.len());
            let leader = |leaders: &[usize], mut cell: usize| {
                while leaders[cell] != cell {
                    cell = leaders[cell];
                }
                cell
            };
            for (cell, next) in rightward.chain(downward).filter(|&(a, b)| labels[a] == labels[b]) {
                let (one, other) = (leader(&leaders, cell), leader(&leaders, next));
                leaders[one.max(other)] = one.min(other);
            }
            (0..labels.len()).filter(|&cell| leaders[cell] == cell).count() == count
        }
    };
    let mut sums = vec![None; count];
    for (&label, weight) in labels.iter().zip(grid.iter().flatten()) {
        *sums[label - 1].get_or_insert(0) += weight;
    }
    sums.into_iter().collect::<Option<_>>().filter(|_| is_shaped)
}

fn gap(sums: &[u64]) -> u64 {
    sums.iter().max().unwrap() - sums.iter().min().unwrap()
}

/// Checks all that `parts` say, from their CSV alone, and gives the length of their borders.
fn verify(grid: &Grid, parts: &Parts, count: usize, kind: Option<Direction>) -> usize {
    let (csv, cols) = (parts.to_string(), grid[0].len());
    assert!(
        csv.lines().count() == grid.len() && csv.lines().all(|it| it.split(',').count() == cols)
    );
    let labels =
        Vec::from_iter(csv.split([',', '\n']).map(|label| label.parse::<usize>().unwrap()));
    assert!(parts.labels().map(usize::from).eq(labels.iter().copied()));
    let sums = sums_if_valid(grid, &labels, count, kind)
        .unwrap_or_else(|| panic!("{kind:?} {grid:?}\n{csv}"));
    assert_eq!((parts.sums(), parts.gap()), (&sums[..], gap(&sums)));
    let across = labels.chunks(cols).map(|row| row.windows(2).filter(|it| it[0] != it[1]).count());
    across.sum::<usize>() + labels.iter().zip(&labels[cols..]).filter(|(a, b)| a != b).count()
}

fn random_grid(rows: usize, cols: usize, kind: usize, random: &mut Rng) -> Grid {
    grid_of(rows, cols, || match (kind % 7, random.u8(..8)) {
        (0, _) => 0,
        (1, _) => 3,
        (2, _) => random.u64(..10),
        (3, 0) => random.u64(..500),
        (3, _) => random.u64(..3),
        (4, _) => random.u64(..=u64::MAX / (rows * cols) as u64),
        (5, _) => 4 * random.u64(..5),
        (_, empty) => u64::from(empty == 0) * random.u64(..50),
    })
}

#[test]
fn tiny_grids_agree_with_the_list_of_all_labellings() {
    let random = &mut Rng::with_seed(1);
    let (mut possible, mut found, mut refused) = (0, 0, 0);
    for round in 0..420 {
        let (rows, cols) = [(1, 5), (6, 1), (2, 2), (2, 3), (4, 2)][random.usize(..5)];
        let (grid, count, kind) =
            (random_grid(rows, cols, round, random), random.usize(2..=4), KINDS[round % 3]);
        let labelling = |code: usize| {
            Vec::from_iter((0..rows * cols).map(|cell| 1 + code / count.pow(cell as u32) % count))
        };
        let all = (0..count.pow((rows * cols) as u32))
            .filter_map(|code| sums_if_valid(&grid, &labelling(code), count, kind));
        let least = all.map(|sums| gap(&sums)).min().unwrap();
        let (weights, tolerance) =
            (Weights::from_rows(&grid).unwrap(), [0, least][random.usize(..2)]);
        let query = query(&weights, kind).tolerance(tolerance);
        possible += usize::from(least <= tolerance.max(1));
        match query.parts(count) {
            Ok(Answer::Found(parts)) => {
                verify(&grid, &parts, count, kind);
                assert!(parts.gap() <= tolerance.max(1));
                found += 1;
            }
            Ok(Answer::Impossible(NoSplit::NoParts { gap, .. })) => {
                assert!(tolerance.max(1) < gap && gap <= least, "{count} of {grid:?}");
                refused += 1;
            }
            other => {
                assert!(matches!(other, Err(Error::Undecided(why)) if why.stop() == Stop::Stalled))
            }
        }
        let closest = query.closest_parts(count).unwrap();
        verify(&grid, closest.split(), count, kind);
        assert!(!matches!(closest, Closest::Proven(parts) if parts.gap() > least.max(1)));
    }
    assert!(refused > 50 && 10 * found > 9 * possible, "{refused}, and {found} of {possible}");
}

#[test]
#[ignore = "a long sweep"]
fn parts_are_valid_in_any_number_and_their_gap_is_a_tolerance_that_works() {
    let random = &mut Rng::with_seed(2);
    for round in 0..210 {
        let (rows, cols) = (random.usize(1..12), random.usize(2..12));
        let (grid, kind) = (random_grid(rows, cols, round, random), KINDS[round % 3]);
        let count =
            [random.usize(2..=rows * cols), rows * cols, (rows * cols).min(3)][random.usize(..3)];
        let weights = Weights::from_rows(&grid).unwrap();
        let closest = query(&weights, kind).closest_parts(count).unwrap();
        verify(&grid, closest.split(), count, kind);
        let again = query(&weights, kind).tolerance(closest.split().gap()).parts(count).unwrap();
        assert_eq!(again.found().as_ref(), Some(closest.split()));
    }
}

#[test]
fn zones_of_a_large_grid_are_equal_and_compact() {
    let random = &mut Rng::with_seed(3);
    let grid = grid_of(120, 160, || (random.f64().powi(3) * 1000.0) as u64);
    let weights = Weights::from_rows(&grid).unwrap();
    for (count, kind) in [(2, None), (7, None), (48, None), (10, KINDS[1]), (10, KINDS[2])] {
        let parts = query(&weights, kind).parts(count).unwrap().found().unwrap();
        let length = verify(&grid, &parts, count, kind);
        // Squares of that area would have borders of about this length.
        let squares = 2 * (count * 120 * 160).isqrt();
        assert!(
            parts.gap() <= 1 && (kind.is_some() || length < squares * 5 / 4),
            "{count}: {length}"
        );
    }
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    let weights = Weights::from_fn(40, 40, |_, _| 1).unwrap();
    let (query, small) = (SplitQuery::new(&weights), Weights::from_fn(2, 2, |_, _| 1).unwrap());
    let refusals = [
        (query.parts(1).err(), "--parts must be from 2 to 1000"),
        (query.parts(1001).err(), "--parts must be from 2 to 1000"),
        (SplitQuery::new(&small).parts(5).err(), "--parts may be at most 4"),
        (query.clone().target(1).parts(2).err(), "--parts takes no --target or --band"),
        (query.clone().direction(Direction::NwSe).parts(2).err(), "--parts is not for staircases"),
        (query.clone().band(1).exact().err(), "--band is not for staircases"),
    ];
    for (error, start) in refusals {
        assert!(
            matches!(&error, Some(Error::Input(bad)) if bad.to_string().starts_with(start)),
            "{error:?}"
        );
    }
}
