//! Someone checking a sequence: prints the OEIS b-file of the walks with a set of steps.
//!
//! `cargo run --release --example oeis_terms -- MOVES LONGEST [WORD...]`, where the words are any of
//! `quarter-plane`, `closed`, `first-return` and the rules. With no arguments it prints Gessel's walks.

use std::error::Error;

use exactwalk::{Board, Query};

const GESSEL: [&str; 4] = ["L,R,[DR],[UL]", "20", "quarter-plane", "closed"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.is_empty() {
        arguments = GESSEL.map(String::from).into();
    }
    let [moves, longest, words @ ..] = &arguments[..] else {
        return Err(format!("give the moves and the longest length, as in {GESSEL:?}").into());
    };
    // A box costs only the cells in reach, so the corner of a vast one is a quarter plane.
    let is_cornered = words.iter().any(|word| word == "quarter-plane");
    let board = if is_cornered { Board::open(1 << 59, 1 << 59)? } else { Board::plane() };
    let mut query = Query::on(&board).moves(moves.parse()?).steps(0..=longest.parse()?);
    for word in words {
        query = match word.as_str() {
            "quarter-plane" => query,
            "closed" => query.to((0, 0)),
            "first-return" => query.to((0, 0)).first_arrival(true),
            rule => query.rule(rule.parse()?),
        };
    }
    println!("# {}", arguments.join(" "));
    for row in query.count_by_steps(None)? {
        let row = row?;
        println!("{} {}", row.steps(), row.count());
    }
    Ok(())
}
