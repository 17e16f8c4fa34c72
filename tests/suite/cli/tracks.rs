//! The flags for tracks and puzzles, as a person types them.

use std::path::Path;

use crate::support::program::{Ran, run, run_in};

const MAZE: &str = "+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n";

fn check(walk: &str, flags: &str) -> Ran {
    let words = ["check", walk].into_iter().chain(flags.split(' '));
    run_in(Path::new("."), &words.collect::<Vec<_>>(), MAZE)
}

#[track_caller]
fn assert_reason(ran: &Ran, word: &str) {
    assert!(ran.code == 1 && ran.stdout.contains(&format!(r#""reason":"{word}""#)), "{ran:?}");
    let manual = include_str!("../../../docs/commands.md");
    assert!(manual.contains(&format!("`{word}`")), "the manual lacks {word}");
}

#[test]
fn a_choice_of_starts_is_written_before_the_moves() {
    run("list --size 1x3 --from 0,2 --from 0,0 --from 0,2 --steps 1", "")
        .gives(0, "0,0 R\n0,2 L\n");
    run("count --size 3x3 --from edge --to 1,1 --steps 1", "").gives(0, "4\n");
    run("sample --size 1x2 --from left --steps 1 --seed 1", "").gives(0, "0,0 R\n");
    run("reach --size 2x2 --from top --to bottom --steps 1", "").gives(0, "1,0 0,0 D\n1,1 0,1 D\n");
    run("walk --size 2x2 --from right --steps 1 --json", "")
        .gives(0, "{\"status\":\"found\",\"start\":[0,1],\"moves\":\"D\"}\n");
    check("-1,0 R", "--from -1,0 --from 3,3 --steps 1").gives(0, "OK\n");
    check("R", "--size 2x2 --from left --steps 1").gives(2, "").says("0,0 RRD");
    run("walk --map - --to any --steps 1", MAZE).gives(0, "D\n");
}

#[test]
fn waypoints_turns_and_runs_narrow_the_walks() {
    run("walk --size 3x3 --via 0,2 --via 2,2 --steps 4", "").gives(0, "RRDD\n");
    run("walk --size 3x3 --via 1,1 --via 0,0 --via 0,1@1 --steps 4", "").gives(0, "RDLU\n");
    run("list --to 2,2 --steps 4 --turns 2", "").gives(0, "DRRD\nRDDR\n");
    run("list --to 2,2 --steps 4 --straight 2..", "").gives(0, "DDRR\nRRDD\n");
    // The seam of a loop is no turn, and joins no runs.
    check("RDLLUR", "--to 0,0 --steps 6 --turns 4 --rule self-avoiding").gives(0, "OK\n");
    assert_reason(&check("RDDLLUUR", "--to 0,0 --steps 8 --straight 2 --json"), "run-too-short");
}

#[test]
fn a_range_of_lengths_puts_the_shortest_first() {
    run("walk --to 1,1 --steps 3..", "").gives(0, "DDRU\n");
    run("list --size 1x2 --steps ..2", "").gives(0, "\nR\nRL\n");
    run("count --steps 1..2", "").gives(0, "20\n");
    run("reach --size 1x3 --steps 1..9", "").gives(0, "0,0 RL\n0,1 R\n0,2 RR\n");
    run("count --size 2x2 --steps 1.. --rule self-avoiding", "").gives(0, "6\n");
    run("count --size 2x3 --steps all --rule self-avoiding", "").gives(0, "3\n");
    run("count --size 2x3 --steps all --rule self-avoiding --to 0,0", "").gives(0, "2\n");
    run("walk --size 1x3 --from 0,2 --steps 1 --rule no-touching --grid", "").gives(0, "0,2,1\n");
}

#[test]
fn seeds_follow_on() {
    let walk = |flags: &str| {
        run(&format!("walk --size 9x9 --steps 20 --rule no-touching {flags}"), "").stdout
    };
    assert_eq!(walk("--seed 7 -n 2"), walk("--seed 7") + &walk("--seed 8"));
}

#[test]
fn the_longest_walk_is_proven_or_said_to_be_in_doubt() {
    run("walk --size 1x4 --from 0,1 --rule self-avoiding --longest", "").gives(0, "RR\n");
    run("walk --size 1x2 --to 0,1 --steps ..4 --longest", "").gives(0, "RLR\n");
    let ran = run("walk --size 20x20 --rule no-touching --longest --time-limit 1 --json", "");
    let record: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(ran.code == 3 && record["status"] == "undecided" && record["moves"].is_string());
    ran.says("none has more than");
}

#[test]
fn each_way_to_be_wrong_has_its_word() {
    for (word, walk, flags) in [
        ("touching", "RDL", "--rule no-touching"),
        ("touching-corners", "RRDDLLLU", "--rule no-touching-corners"),
        ("not-a-start", "1,0 R", "--from 0,0"),
        ("missed-waypoint", "RD", "--via 1,1 --via 0,1"),
        ("off-schedule", "RD", "--via 1,0@1"),
        ("too-many-turns", "RDR", "--turns ..1"),
        ("too-few-turns", "RR", "--turns 1.."),
        ("run-too-long", "RRR", "--straight ..2"),
        ("in-margin", "RD", "--size 3x3 --margin 1"),
        ("gap-too-narrow", "RRRDDLLL", "--rule no-touching-corners --gap 2"),
        ("thin-wall", "R", "--map -"),
        ("not-a-move", "[DR]", "--moves four"),
        ("cuts-corner", "[DR]", "--map - --walls +-| --from 2,2 --to any --moves octile"),
    ] {
        assert_reason(&check(walk, &format!("{flags} --steps 0.. --json")), word);
    }
}

#[test]
fn each_way_to_be_impossible_has_its_word() {
    for (word, flags) in [
        ("must-touch", "--size 3x3 --to 2,2 --rule no-touching --steps 6"),
        ("waypoints-too-far", "--via 2,2 --via 0,2 --steps 5"),
        ("waypoint-too-late", "--via 2,2@8 --steps 6"),
        ("waypoint-cut-off", "--size 3x3 --moves knight --via 1,1 --steps 6"),
        ("clues-too-far", "--via 2,2@3 --steps 6"),
        ("clues-parity", "--via 2,2@5 --steps 6"),
        ("waypoints", "--via 1,1 --via 1,1 --steps 2"),
        ("runs", "--to 2,2 --steps 4 --turns 0"),
        ("turns", "--size 8x8 --to 7,0 --steps all --rule self-avoiding --turns 13"),
        ("straight", "--steps 5 --straight 2"),
        ("margin", "--size 9x9 --steps 5 --margin 1"),
        ("gap", "--size 3x3 --to 2,0 --steps 6 --rule no-touching-corners --gap 2"),
        ("stranded", "--moves D,R --to -1,0 --steps 2"),
    ] {
        assert_reason(&run(&format!("walk {flags} --json"), ""), word);
    }
}

#[test]
fn what_cannot_be_asked_is_bad_usage() {
    for (line, advice) in [
        ("walk --from left --steps 1", "finite board"),
        ("walk --size 3x3 --via 5,5 --steps 6", "outside the 3x3 board"),
        ("walk --via 1,1@2 --via 0,2@2 --steps 6", "one cell at a time"),
        ("walk --steps 5..3", "did you mean 3..5"),
        ("walk --steps 4 --turns 1-3", "10..16"),
        ("walk --size 3x3", "--steps K"),
        ("walk --size 3x3 --steps all", "--rule self-avoiding"),
        ("walk --size 3x3 --longest", "needs a top"),
        ("walk --steps 3 --rule self-avoiding --grid", "finite board"),
        ("walk --steps 3 -n 2", "--seed"),
        ("walk --steps 3 --margin 1", "finite board"),
        ("walk --steps 3 --gap 2", "--rule no-touching-corners"),
        ("walk --steps 3 --gap 1 --rule no-touching-corners", "from 2 to 40"),
        ("count --steps 3..", "needs a top"),
        ("list --steps 3..", "needs a top"),
        ("sample --steps 3..", "needs a top"),
        ("reach --steps 3.. --rule self-avoiding", "needs a top"),
        ("walk --steps 3 --rule no-touching-corners --moves king", "four moves only"),
        ("walk --steps 3 --map - --moves king", "four moves only"),
    ] {
        run(line, MAZE).gives(2, "").says(advice);
    }
}
