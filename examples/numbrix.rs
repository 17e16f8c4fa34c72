//! A puzzle setter: fill a 9x9 board with one walk, then rub out numbers while one solution is left.

use exactwalk::{Area, Board, Clue, ClueKind, Error, Length, Query, Rule};

const SIDE: i64 = 9;

fn main() -> Result<(), Error> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let board = Board::open(SIDE as u64, SIDE as u64)?;
    let fillings =
        Query::on(&board).starts([Area::Any]).rule(Rule::SelfAvoiding).steps(Length::All);
    let walk = fillings.varied_walk(seed)?.found().expect("a box can be filled");
    let cells = walk.cells(walk.start().expect("a walk from anywhere names its start"));
    let mut clues: Vec<Clue> =
        cells.zip(1..).map(|(cell, number)| Clue::new(cell, number)).collect();

    fastrand::Rng::with_seed(seed).shuffle(&mut clues);
    for place in (0..clues.len()).rev() {
        let clue = clues.remove(place);
        if Query::on(&board).clues(ClueKind::Steps, &clues)?.count()? != 1.into() {
            clues.push(clue);
        }
    }

    for row in 0..SIDE {
        let field = |col| match clues.iter().find(|clue| clue.cell() == (row, col).into()) {
            Some(clue) => format!("{:>2}", clue.number()),
            None => " .".to_owned(),
        };
        println!("{}", Vec::from_iter((0..SIDE).map(field)).join(" "));
    }
    Ok(())
}
