//! Other moves and tables of counts, as a person types them.

use crate::support::program::run;

#[test]
fn each_set_has_its_own_moves_in_dictionary_order() {
    for (flags, moves) in [
        ("king", "D [DL] [DR] L R U [UL] [UR]"),
        ("knight", "[D2L] [D2R] [DL2] [DR2] [UL2] [UR2] [U2L] [U2R]"),
        ("hex", "D [DL] L R U [UR]"),
        ("hex-odd-r", "D [DL] L R U [UL]"),
        ("hex-odd-r --from -1,0", "D [DR] L R U [UR]"),
        ("hex-even-r", "D [DR] L R U [UR]"),
        ("hex-odd-q", "D L R U [UL] [UR]"),
        ("hex-even-q", "D [DL] [DR] L R U"),
        ("L,[DR],[DL],[D2R],D,[]", "[] D [D2R] [DL] [DR] L"),
        ("[DR],U,[R2] --order NSWE", "N [SE] [E2]"),
    ] {
        run(&format!("list --steps 1 --moves {flags}"), "")
            .gives(0, &(moves.replace(' ', "\n") + "\n"));
    }
}

#[test]
fn moves_jump_what_lies_between_but_octile_ones_cut_no_corner() {
    run("walk --map - --moves [R2] --steps 1", "S#G\n").gives(0, "[R2]\n");
    run("walk --map - --moves king --steps 1..", "S#\n.G\n").gives(0, "[DR]\n");
    run("walk --map - --moves octile --steps 1..", "S#\n.G\n").gives(0, "DR\n");
}

#[test]
fn brackets_stand_wherever_a_letter_can() {
    run("check - --moves king --steps 11 --to 5,2", "[DR]5 (D[UL])3").gives(0, "OK\n");
    run("check NE --moves king --steps 2", "").gives(0, "OK\n");
    run("walk --moves [DR] --steps 5 --compact", "").gives(0, "[DR]5\n");
    // On offset hexes these are one direction.
    run("check D[DR]D --moves hex-odd-r --steps 3 --turns 0", "").gives(0, "OK\n");
    run("count --moves king --to 0,0 --steps 1..3 --rule self-avoiding", "").gives(0, "24\n");
}

#[test]
fn a_bad_move_shows_the_spelling() {
    for (moves, advice) in [
        ("queen", "king, octile"),
        ("D,DR", "[DR] or [U2L]"),
        ("[RD]", "is spelt [DR]"),
        ("D,R,D", "listed twice"),
        ("[D65]", "at most 64"),
        ("[],D --rule no-u-turn", "--rule free"),
    ] {
        run(&format!("walk --steps 1 --moves {moves}"), "").gives(2, "").says(advice);
    }
}

#[test]
fn tables_have_a_line_for_each_length_or_cell() {
    run("count --to 0,0 --steps 0..3 --by steps", "").gives(0, "0 1\n1 0\n2 4\n3 0\n");
    run("count --size 2x2 --steps 2.. --rule self-avoiding --by steps --mod 2", "")
        .gives(0, "2 0\n3 0\n");
    run("count --map - --steps 2 --by cell", "S.G\n").gives(0, "0,0 1\n0,2 1\n");
    run("count --size 1x1 --steps 1 --by cell", "").gives(0, "");
    run("count --steps 1 --by steps --json", "")
        .gives(0, "{\"status\":\"found\",\"steps\":\"1\",\"count\":\"4\"}\n");
    run("count --size 1x2 --steps 1 --by cell --json", "")
        .gives(0, "{\"status\":\"found\",\"cell\":[0,1],\"count\":\"1\"}\n");
}
