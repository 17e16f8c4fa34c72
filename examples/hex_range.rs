//! A strategy game on hexagons: where can a unit with 5 moves go, and by which way?
//!
//! The program gives the same with `reach --map FILE --moves hex-odd-r --steps ..5 --show`.

use exactwalk::{Board, Error, Moves, Query, pictures::Picture};

/// `^` is a mountain and `~` a lake.
const TERRAIN: [&str; 9] = [
    "....^^........",
    "....^.....~~..",
    "...^^....~~~..",
    "....^.....~...",
    "..............",
    "......^^......",
    ".~~.....^.....",
    ".~~~....^^....",
    "..............",
];

fn main() -> Result<(), Error> {
    let board = Board::from_fn(9, 14, |row, col| TERRAIN[row].as_bytes()[col] == b'.')?;
    let unit = Query::on(&board).starts([(4, 6)]).moves(Moves::HEX_ODD_R).steps(..=5);

    let mut range = Vec::new();
    for landing in unit.reach()? {
        let landing = landing?;
        // With a range of lengths, each cell comes with a shortest walk.
        println!("{} costs {}: {}", landing.cell(), landing.walk().steps(), landing.walk());
        range.push(landing.cell());
    }
    print!("{}", Picture::of_landings(&unit, range)?.to_text(80, 24));
    Ok(())
}
