//! What fuzzing the reader of compact text has found.

use exactwalk::{Move, Walk};

#[test]
fn staying_put_for_ages_does_not_hold_up_the_moves() {
    let walk: Walk = "R []99999999999999999 ([][])9999999999999999 D".parse().unwrap();
    assert!(walk.moves().eq([Move::Right, Move::Down]));
}
