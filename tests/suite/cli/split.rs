//! `split`.

use std::fs;

use serde_json::{Value, json};

use crate::support::program::{Ran, run, run_in};

const HALVABLE: &str = "2 0\n1 1\n";
const UNHALVABLE: &str = "0 1 0\n0 2 0\n0 1 0\n";

fn object(ran: &Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap()
}

/// A grid with an even total, and weights too large for any quick method to halve it.
fn hard_grid() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cells: Vec<u64> = (0..400).map(|_| random.u64(1 << 53..1 << 54)).collect();
    cells[0] += cells.iter().sum::<u64>() % 2;
    let line = |row: &[u64]| row.iter().map(|cell| format!("{cell} ")).collect::<String>() + "\n";
    cells.chunks(20).map(line).collect()
}

#[test]
fn prints_the_border_alone_and_reports_the_rest() {
    let ran = run("split -", "Plots\n2 0\n1 1");
    ran.gives(0, "SEES\n").says("skipped line 1").says("2x2");
    ran.says("north-east 2, south-west 2, gap 0");
    let found = json!({
        "status": "found", "border": "SEES", "north_east": "2", "south_west": "2", "gap": "0"
    });
    assert_eq!(object(&run("split - --json", HALVABLE)), found);
}

#[test]
fn impossible_names_staircases_and_points_to_closest() {
    run("split -", UNHALVABLE).gives(1, "IMPOSSIBLE\n").says("no staircase").says("--closest");
    run("split - --decimals 1", "0.1 0.2").gives(1, "IMPOSSIBLE\n").says("the total, 0.3,");
    run("split - --target 9", HALVABLE).gives(1, "IMPOSSIBLE\n").says("only 4");
    let ran = run("split - --json", "1 2");
    let reply = object(&ran);
    assert_eq!((ran.code, &reply["status"]), (1, &json!("impossible")));
    assert_eq!((&reply["reason"], reply.get("border")), (&json!("odd-total"), None));
}

#[test]
fn closest_gives_the_least_gap() {
    run("split - --closest", "1 5 9").gives(0, "EESE\n").says("north-east 9, south-west 6, gap 3");
    run("split - --closest --target 13", "1 5 9").gives(0, "ESEE\n").says("gap 1 from the target");
    run("split - --closest --target 99", "1 5 9").gives(0, "SEEE\n").says("gap 84");
}

#[test]
fn sums_are_in_the_units_of_the_file() {
    let file = "0,125;1,0;2,5";
    run("split -", file).gives(2, "").says("line 1, column 1").says("--decimals");
    let reply = object(&run("split - --decimals 2 --target 3.5 --json", file));
    assert_eq!(
        [&reply["north_east"], &reply["south_west"], &reply["gap"]],
        ["3.50", "0.12", "0.00"]
    );
    run("split - --decimals 2 --target 3.505", file).gives(2, "").says("--target");
    run("split - --target -1", HALVABLE).gives(2, "").says("negative");
    let huge = object(&run("split - --json", "9007199254740993 9007199254740993"));
    assert_eq!(huge["north_east"], "9007199254740993");
}

#[test]
fn check_judges_a_border() {
    run("split - --check SEES", HALVABLE).gives(0, "OK\n").says("north-east 2, south-west 2");
    run("split - --check sese --target 3", HALVABLE).gives(0, "OK\n");
    run("split - --check SESE", HALVABLE).gives(1, "WRONG: north-east 3, south-west 1, gap 2\n");
    let reply = object(&run("split - --check SESE --json", HALVABLE));
    assert_eq!([&reply["status"], &reply["reason"], &reply["gap"]], ["wrong", "wrong-sum", "2"]);
    let short = run("split - --check SE", HALVABLE);
    assert!(short.code == 1 && short.stdout.starts_with("WRONG: ") && short.stdout.contains("2 S"));
    run("split - --check SEXS", HALVABLE).gives(2, "").says("--check").says("column 3");
    run("split - --check SEES --closest", HALVABLE).gives(2, "");
}

#[test]
fn check_judges_a_claim_of_impossible() {
    run("split - --check IMPOSSIBLE", UNHALVABLE).gives(0, "OK\n");
    run("split - --check IMPOSSIBLE", HALVABLE).gives(1, "WRONG: a border exists, such as SEES\n");
}

#[test]
fn a_border_may_come_from_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("grid"), HALVABLE).unwrap();
    run_in(folder.path(), &["split", "grid", "--check", "-"], "\u{FEFF}SEES\r\n").gives(0, "OK\n");
    run("split - --check -", HALVABLE).gives(2, "").says("both");
}

#[test]
fn labels_are_written_only_with_a_border() {
    let folder = tempfile::tempdir().unwrap();
    let split = |path, grid| run_in(folder.path(), &["split", "-", "--labels", path], grid);
    let labels = || fs::read_to_string(folder.path().join("sides.csv")).unwrap();
    split("sides.csv", "1 1 1\n5 1 1").gives(0, "SESEE\n");
    assert_eq!(labels(), "1,1,1\n0,1,1\n");
    split("sides.csv", UNHALVABLE).gives(1, "IMPOSSIBLE\n");
    assert_eq!(labels(), "1,1,1\n0,1,1\n");
    split("missing/sides.csv", HALVABLE).gives(2, "").says("missing/sides.csv");
}

#[test]
fn a_reached_limit_is_never_called_impossible() {
    run("split - --memory-limit 100KB", hard_grid()).gives(3, "").says("--memory-limit");
    let reply = object(&run("split - --memory-limit 100KB --json", hard_grid()));
    assert_eq!([&reply["status"], &reply["reason"]], ["undecided", "memory-limit"]);
}

#[test]
fn closest_gives_its_best_border_at_a_limit() {
    let ran = run("split - --closest --memory-limit 100KB --json", hard_grid());
    let reply = object(ran.says("smaller gap may exist"));
    assert_eq!((ran.code, &reply["status"]), (3, &json!("undecided")));
    let border = reply["border"].as_str().unwrap();
    run("split - --closest --memory-limit 100KB", hard_grid()).gives(3, &format!("{border}\n"));
    let checked = object(&run(&format!("split - --json --check {border}"), hard_grid()));
    assert_eq!(checked["gap"], reply["gap"]);
}

#[test]
fn flags_settle_how_the_file_is_read() {
    let sized = "2 2\n2 0\n1 1";
    run("split -", sized).gives(2, "").says("standard input: line 1").says("--skip-rows 1");
    run("split - --skip-rows 1", sized).gives(0, "SEES\n");
    run("split - --skip-cols 1 --separator |", "a|2|0\nb|1|1").gives(0, "SEES\n");
    run("split - --separator ab", HALVABLE).gives(2, "").says("cannot separate");
    run("split no-such-file", "").gives(2, "").says("no-such-file");
}

#[test]
fn flags_settle_how_a_map_is_read() {
    let walk = "walk --steps 2 --map -";
    run(walk, "Cellar\nS#\n.G").gives(0, "DR\n").says("skipped line 1");
    run(&format!("{walk} --walls x --skip-cols 1"), "|S#\n|xG").gives(0, "RD\n");
    run(&format!("{walk} --no-marks --to 1,1"), ".#\nS.").gives(0, "DR\n");
    run(walk, "S#\nAG").gives(2, "").says("--from");
    run(&format!("{walk} --from 0,0"), "S#\nAG").gives(0, "DR\n");
    run("walk --steps 2 --skip-rows 1", "").gives(2, "").says("--map");
}

#[test]
fn a_direction_names_its_sides_and_its_border_can_be_checked() {
    const GRID: &str = "1 2 3\n4 1 1\n";
    run("split - --direction north-south --band 0", GRID).gives(1, "IMPOSSIBLE\n").says("5 and 8");
    let ran = run("split - --direction west-east --band 0", GRID);
    ran.gives(0, "1,0 EEE\n").says("north 6, south 6, gap 0");
    let found = json!({ "status": "found", "border": "0,1 SES", "sums": ["6", "6"], "gap": "0" });
    assert_eq!(object(&run("split - --direction north-south --json", GRID)), found);
    let check = |flags| run(&format!("split - --check 0,1SES {flags}"), GRID);
    check("--direction north-south").gives(0, "OK\n");
    check("--direction north-south --target 1/3 --tolerance 50%").gives(0, "OK\n");
    check("--direction north-south --band 0")
        .gives(1, "WRONG: its crossings are 1 apart, past the band of 0\n");
    check("--closest").gives(2, "");
    check("--band 1").gives(2, "").says("--direction north-south");
    run("split - --target 1/0", GRID).gives(2, "").says("--target: ");
}

#[test]
fn parts_are_printed_as_labels() {
    run("split - --parts 3", "4 1 1\n2 2 2\n").gives(0, "1,3,3\n2,2,3\n").says("part 3 4, gap 0");
    let found = json!({ "status": "found", "grid": "1,2", "sums": ["0.1", "0.2"], "gap": "0.1" });
    assert_eq!(object(&run("split - --parts 2 --decimals 1 --json", "0.1 0.2")), found);
    run("split - --parts 2", "9 1 1").gives(1, "IMPOSSIBLE\n").says("one cell weighs 9");
    run("split - --parts 2 --closest", "9 1 1").gives(0, "1,2,2\n");
    for flags in
        ["--parts 1", "--parts 4", "--parts x", "--parts 2 --band 1", "--parts 2 --check SEEE"]
    {
        run(&format!("split - {flags}"), "9 1 1").gives(2, "");
    }
}

#[test]
fn a_stalled_search_names_a_tolerance_that_is_accepted() {
    let split = |flags| run(&format!("split - --parts 2 --decimals 1 {flags}"), "0.4 0.5 0.5");
    split("--time-limit 0").gives(3, "").says("--tolerance 0.4 accepts");
    split("--closest").gives(3, "1,1,2\n");
    split("--tolerance 0.4").gives(0, "1,1,2\n");
    assert_eq!(object(&split("--json"))["reason"], "stalled");
}
