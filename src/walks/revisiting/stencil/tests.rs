//! The stencil against the general tables.

use fastrand::Rng;

use super::*;
use crate::{
    Area, Board, Jump, Limits, Moves, Query,
    walks::{examples::alone, revisiting::Tables, stream::drained},
};

const NAMED_MOVES: [&str; 6] = ["four", "king", "octile", "knight", "hex-odd-r", "hex-even-q"];
const MODULI: [u64; 7] = [1, 7, ROOMY, ROOMY + 1, NARROW, NARROW + 1, 1 << 63];

fn random_moves(random: &mut Rng) -> Moves {
    let mut changes =
        Vec::from_iter((0..random.u8(1..=5)).map(|_| [(); 2].map(|()| random.i64(-2..=2))));
    if random.bool() {
        changes.extend(changes.clone().iter().map(|change| change.map(|part| -part)));
    }
    changes.sort_unstable();
    changes.dedup();
    let listed =
        Moves::from_jumps(changes.iter().map(|&[rows, cols]| Jump::new(rows, cols).unwrap()));
    if random.bool() {
        listed.unwrap()
    } else {
        random.choice(NAMED_MOVES).unwrap().parse().unwrap()
    }
}

fn random_rules(random: &mut Rng) -> Option<Rules> {
    let (rows, cols, walls) = (random.usize(1..=20), random.usize(1..=20), random.u8(..3));
    let mut board = Board::from_fn(rows, cols, |_, _| random.u8(..8) >= walls).unwrap();
    let (moves, rule) = (random_moves(random), random.choice([Rule::Free, Rule::NoUTurn])?);
    let most = random.u64(..40);
    let least = if random.bool() { most } else { random.u64(..=most) };
    let (first_arrival, returns) = (random.bool(), random.u8(..3) == 0);
    let lens = [random.choice([1, 1, 1, 3])?, random.usize(..4), 9];
    let mut cell = |_| Cell::new(random.i64(0..rows as i64), random.i64(0..cols as i64));
    let [starts, mut goals, fences] = lens.map(|len| Vec::from_iter((0..len).map(&mut cell)));
    goals.extend(returns.then_some(starts[0]));
    if moves == Moves::FOUR && most.is_multiple_of(2) {
        let walls =
            fences.iter().filter(|cell| cell.col() > 0).map(|&cell| (cell, cell.shifted(0, -1)));
        board = board.with_thin_walls(walls).unwrap();
    } else if most < 6 {
        board = Board::plane();
    }
    let query = Query::on(&board).starts(starts.into_iter().map(Area::from)).goals(goals);
    query.moves(moves).rule(rule).first_arrival(first_arrival).steps(least..=most).rules().ok()
}

fn by_steps(
    method: &dyn Method,
    rules: &Rules,
    modulus: Option<Modulus>,
    meter: &Meter,
) -> Result<Vec<UBig>> {
    drained(alone(method.count_by_steps(rules, modulus), meter)?, meter).collect()
}

#[test]
fn every_table_agrees_with_the_general_one() -> Result<()> {
    let (random, meter) = (&mut Rng::with_seed(1), &Meter::new(&Limits::default().time(None)));
    let mut with_walks = 0;
    for _ in 0..1500 {
        let Some(rules) = random_rules(random) else { continue };
        let modulus = random.choice(MODULI).filter(|_| random.u8(..4) > 0).map(Modulus::new);
        if Stencil.count(&rules, modulus).is_none() {
            continue;
        }
        let [found, expected] = [&Stencil as &dyn Method, &Tables].map(|method| {
            let total = alone(method.count(&rules, modulus), meter).unwrap();
            let by_cell = alone(method.count_by_cell(&rules, modulus), meter).unwrap();
            (total, by_steps(method, &rules, modulus, meter).unwrap(), by_cell)
        });
        assert_eq!(found, expected, "{rules:?}");
        with_walks += usize::from(!expected.2.is_empty());
    }
    assert!(with_walks > 300, "{with_walks}");
    Ok(())
}

#[test]
fn a_board_of_many_tiles_agrees_with_the_general_tables() -> Result<()> {
    let (meter, modulus) =
        (&Meter::new(&Limits::default().time(None)), Modulus::new(1_000_000_007));
    let board = Board::from_fn(700, 20, |row, col| (row * 5 + col * 3) % 11 != 5)?;
    for (moves, rule) in [("four", Rule::NoUTurn), ("octile", Rule::Free), ("D,L,[UR]", Rule::Free)]
    {
        let query = Query::on(&board).starts([(350, 2)]).goals([(350, 2), (467, 1), (233, 4)]);
        let rules =
            query.moves(moves.parse()?).rule(rule).first_arrival(true).steps(0..=560).rules()?;
        let expected = by_steps(&Tables, &rules, Some(modulus), meter)?;
        let stencil = StencilSweep::of(&rules, Grouping::BySteps, Some(modulus)).unwrap();
        let (layout, setup) = (&stencil.layout, Setup::new(&rules, &stencil.layout, meter)?);
        assert!(layout.chunks() > band::tile(layout.reach()), "{layout:?}");
        let found = stencil.remainders(&setup, &[], modulus, meter)?;
        assert!(found.into_iter().map(UBig::from).eq(expected), "{moves}");
    }
    Ok(())
}
