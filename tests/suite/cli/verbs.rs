//! The six verbs: their outputs, exit codes and messages.

use std::{
    io::Read,
    process::{Command, Stdio},
};

use crate::support::program::{PROGRAM, run};

const CORNERS: &str = "--size 2x2 --to 1,1 --steps 2";
const WRONG_PARITY: &str = "--to 2,3 --steps 6";
const WHY: &str = "the goal is 5 steps away, so 6 has the wrong parity; 5 or 7 would work";

#[test]
fn walk_prints_in_every_form() {
    run(&format!("walk {CORNERS}"), "").gives(0, "DR\n");
    run(&format!("walk {CORNERS} --order nesw"), "").gives(0, "es\n");
    run(&format!("walk {CORNERS} --cells"), "").gives(0, "0,0\n1,0\n1,1\n");
    run("walk --steps 0", "").gives(0, "\n");
    run("walk --from -1,-2 --to -3,-2 --steps 2", "").gives(0, "UU\n");
    run("walk --size 4x5 --from 0,2 --to 3,4 --steps 1000003 --compact", "")
        .gives(0, "D3 L2 (RL)499997 R4\n");
    run(&format!("walk {WRONG_PARITY}"), "").gives(1, "IMPOSSIBLE\n").says(WHY);
    run("walk --steps 10^18", "").gives(2, "").says("--compact");
    run("walk --steps 1e18 --cells", "").gives(2, "").says("--compact");
}

#[test]
fn marks_are_defaults() {
    let map = "S.#\n..G\n";
    run("walk --map - --steps 3", map).gives(0, "DRR\n");
    run("walk --map - --steps 1 --from 1,0 --to 0,0", map).gives(0, "U\n");
    run("reach --map - --steps 1", map).gives(0, "0,1 R\n1,0 D\n");
    run("walk --map - --steps 1 --from 0,2", map).gives(2, "").says("on a wall");
    run("walk --map - --steps 1", "S.S\n").gives(2, "").says("--from");
    run("walk --map - --steps 1 --from 0,2", "S.S\n").gives(0, "L\n");
}

#[test]
fn check_judges_walks_and_claims() {
    run(&format!("check RD {CORNERS}"), "").gives(0, "OK\n");
    run(&format!("check - {CORNERS}"), "\u{feff}s e\r\n").gives(0, "OK\n");
    run("check - --steps 0", "\n").gives(0, "OK\n");
    run(&format!("check RR {CORNERS}"), "").gives(1, "WRONG: step 2 leaves the board, at 0,2\n");
    run(&format!("check IMPOSSIBLE {WRONG_PARITY}"), "").gives(0, "OK\n");
    run(&format!("check IMPOSSIBLE {CORNERS}"), "")
        .gives(1, "WRONG: a walk exists, such as \"D R\"\n");
    run(&format!("check RX {CORNERS}"), "").gives(2, "").says("column 2");
    run("check - --map - --steps 1", "").gives(2, "").says("cannot both");
}

#[test]
fn any_large_number_may_be_typed_as_a_power() {
    let list = |skip: &str| run(&format!("list --steps 60 --limit 1 --skip {skip}"), "");
    let plain = list(&format!("1{}", "0".repeat(30)));
    for power in ["1e30", "10^30", "100E28"] {
        list(power).gives(0, &plain.stdout);
    }
    list("4^50").gives(0, &format!("DDDDDDDDDL{}\n", "D".repeat(50)));
    list("9^999999999").gives(2, "").says("10^1000000");
    assert_eq!(run("walk --steps 9 --seed 1e3", ""), run("walk --steps 9 --seed 1000", ""));
}

#[test]
fn the_cells_of_one_walk_are_set_off_from_the_next() {
    let line = "walk --size 1x2 --steps 1 --seed 1 -n 2 --cells";
    run(line, "").gives(0, "0,0\n0,1\n\n0,0\n0,1\n");
    let cell =
        |walk, col| format!("{{\"status\":\"found\",\"cell\":[0,{col}],\"walk\":\"{walk}\"}}\n");
    run(&format!("{line} --json"), "")
        .gives(0, &[cell(0, 0), cell(0, 1), cell(1, 0), cell(1, 1)].concat());
}

#[test]
fn nothing_to_print_is_exit_one_unless_it_was_skipped() {
    for verb in ["list", "list --skip 3", "sample", "reach"] {
        run(&format!("{verb} {WRONG_PARITY}"), "").gives(1, "").says(WHY);
    }
    run(&format!("count {WRONG_PARITY}"), "").gives(0, "0\n");
    run(&format!("list {CORNERS} --skip 99999999999999999999999999"), "").gives(0, "");
    run(&format!("list {CORNERS} --limit 0"), "").gives(0, "");
    run(&format!("list {CORNERS} --skip 1"), "").gives(0, "RD\n");
    run(&format!("list {CORNERS} --limit 1"), "").gives(0, "DR\n");
}

#[test]
fn a_sample_tells_how_to_repeat_it() {
    let first = run("sample --steps 6 -n 9", "");
    let seed = first.stderr.split(' ').nth(1).unwrap();
    assert_eq!(first.stdout.lines().count(), 9);
    run(&format!("sample --steps 6 -n 9 --seed {seed}"), "").gives(0, &first.stdout);
}

#[test]
fn json_is_one_object_a_line() {
    let json = |line: &str, code, objects: &[&str]| {
        run(&format!("{line} --json"), "").gives(code, &(objects.join("\n") + "\n"));
    };
    json(&format!("walk {CORNERS}"), 0, &[r#"{"status":"found","moves":"DR"}"#]);
    json(
        "walk --steps 1 --cells",
        0,
        &[r#"{"status":"found","cell":[0,0]}"#, r#"{"status":"found","cell":[1,0]}"#],
    );
    json(
        &format!("walk {WRONG_PARITY}"),
        1,
        &[&format!(r#"{{"status":"impossible","reason":"parity","message":"{WHY}"}}"#)],
    );
    json(&format!("check DR {CORNERS}"), 0, &[r#"{"status":"ok"}"#]);
    let wrong = r#"{"status":"wrong","cell":[-1,0],"reason":"off-board","message":"step 1 leaves the board, at -1,0"}"#;
    json(&format!("check UR {CORNERS}"), 1, &[wrong]);
    json(&format!("count {CORNERS}"), 0, &[r#"{"status":"found","count":"2"}"#]);
    json("reach --size 1x2 --steps 1", 0, &[r#"{"status":"found","cell":[0,1],"moves":"R"}"#]);
}

#[test]
fn limits_are_exit_three_and_name_their_flag() {
    run("count --steps 10^18", "").gives(3, "").says("--memory-limit");
    run("reach --steps 10^9", "").gives(3, "").says("--time-limit");
    let ran = run("walk --steps 10^7 --seed 1 --memory-limit 1MiB --json", "");
    assert!(
        ran.code == 3 && ran.stdout.starts_with(r#"{"status":"undecided","reason":"memory-limit""#),
        "{ran:?}"
    );
}

#[test]
fn bad_usage_is_exit_two() {
    for line in [
        "walk",
        "walk --steps -1",
        "walk --steps 1000000000000000001",
        "walk --steps 1 --size 0x3",
        "walk --steps 1 --size 2x2 --map -",
        "walk --steps 1 --size 2x2 --to 2,0",
        "walk --steps 1 --order DLRR",
        "walk --steps 1 --map no-such-file",
        "walk --steps 1 --time-limit nan",
        "count --steps 1 --mod 0",
        "count --steps 1 --mod 9223372036854775809",
        "list --steps 1 --skip -1",
    ] {
        run(line, "").gives(2, "").says("error:");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["walk --steps 4000000000", "list --steps 30", "list --steps 30 --json"] {
        let mut child = Command::new(PROGRAM)
            .args(line.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn completions_and_man_pages_cover_the_verbs() {
    assert!(run("completions bash", "").stdout.contains("--first-arrival"));
    assert!(run("man", "").stdout.contains("exactwalk\\-reach(1)"));
}

#[test]
fn shortest_walks_are_counted_at_once_under_every_rule() {
    for rule in ["free", "no-u-turn", "self-avoiding"] {
        run(&format!("count --size 2x1e9 --to 1,999999999 --steps 1e9 --rule {rule}"), "")
            .gives(0, "1000000000\n");
    }
}
