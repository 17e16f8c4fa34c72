//! Weights, costs and arrows, as a person types them.

use crate::support::program::run;

const WEIGHTS: &str = "1 2 3\n4 6 5\n3 2 1\n";

#[test]
fn the_length_may_be_left_out_where_walks_are_finite() {
    run("list --weights - --moves D,R --to 2,2 --sum 12", WEIGHTS).gives(0, "RDDR\nRRDD\n");
    run("count --size 1000x1000 --moves D,R --to 999,999 --mod 1000000007", "")
        .gives(0, "965601742\n");
    run("count --size 3x3 --to 2,2 --rule self-avoiding", "").gives(0, "12\n");
    run("count --sum 3 --by steps", "").gives(0, "0 0\n1 0\n2 16\n");
    run("walk --cost 1e18 --compact", "").gives(0, "D1000000000000000000\n");
    run("count --weights -", WEIGHTS).gives(2, "").says("the length is missing");
    run("count --weights - --cost 5..", WEIGHTS).gives(2, "").says("--cost needs a top");
}

#[test]
fn totals_are_in_the_units_of_the_file() {
    let file = "0.5 -1\n1.25 2\n";
    run("walk --weights - --decimals 2 --nodata -1 --cost 3.25 --json", file)
        .gives(0, "{\"status\":\"found\",\"moves\":\"DR\",\"cost\":\"3.25\"}\n")
        .says("NODATA as a wall");
    run("walk --weights - --decimals 2 --nodata -1 --to 1,1 --sum ..3", file)
        .gives(1, "IMPOSSIBLE\n")
        .says("less than 3.75");
    run("count --map - --tile-costs ~=1.5 --cost 2.5", ".~.").gives(0, "2\n");
    run("count --weights - --cost 1.5", WEIGHTS).gives(2, "").says("--decimals");
}

#[test]
fn tiles_may_be_characters_values_or_words() {
    for (map, flags) in [
        (".~>\n...\n", "--tile-costs ~=3,T=2 --arrows ^v<>"),
        (".,~,>\n.,.,.\n", "--tile-costs ~=3 --arrows ^v<>"),
        ("0,12,8\n0,0,0\n", "--tile-costs 10-20=3 --arrows 5,6,7,8"),
        ("028\n000\n", "--tile-costs 2=3 --arrows 5,6,7,8"),
        (
            "Road,Mud,East\nRoad,Road,Road\n",
            "--floor Road --tile-costs Mud=3 --arrows North,South,West,East",
        ),
    ] {
        run(&format!("list --map - --to 1,2 --cost ..5 --rule no-u-turn {flags}"), map)
            .gives(0, "DRR\nRDR\n");
    }
    run("walk --map - --tile-costs S=5,G=2 --sum 8", "S.G").gives(0, "RR\n");
}

#[test]
fn each_way_to_fail_has_its_word() {
    for (line, input, word) in [
        ("walk --weights - --moves D,R --to 2,2 --sum 10", WEIGHTS, "too-dear"),
        ("walk --weights - --moves D,R --to 2,2 --sum 18", WEIGHTS, "too-cheap"),
        ("walk --weights - --moves D,R --to 2,2 --sum 16", WEIGHTS, "no-such-total"),
        ("walk --weights - --cost 7", "2 4\n6 8\n", "divisor"),
        ("walk --map - --arrows ^v<> --steps 0..", "S<G", "arrow"),
        ("check RR --map - --arrows ^v<> --steps 2", "S<G", "against-arrow"),
        ("check D --weights - --cost 3", WEIGHTS, "too-dear"),
        ("check R --weights - --cost 3", WEIGHTS, "too-cheap"),
    ] {
        let ran = run(&format!("{line} --json"), input);
        assert!(ran.code == 1 && ran.stdout.contains(&format!(r#""reason":"{word}""#)), "{ran:?}");
        assert!(include_str!("../../../docs/commands.md").contains(&format!("`{word}`")), "{word}");
    }
}

#[test]
fn bad_terrain_is_refused() {
    for (flags, input, words) in [
        ("--weights -", "1 -2\n3 4\n", "negative"),
        ("--weights - --size 2x2", WEIGHTS, "cannot be used with"),
        ("--weights - --tile-costs ~=3", WEIGHTS, "cannot be used with"),
        ("--map - --decimals 1", "..", "cannot be used with"),
        ("--map - --tile-costs ~=-3", ".~", "negative"),
        ("--map - --tile-costs ~", ".~", "~=3"),
        ("--map - --tile-costs ~=3,~=2", ".~", "twice"),
        ("--map - --tile-costs 1-5=3,4=2", ".~", "twice"),
        ("--map - --tile-costs ~=3 --walls #~", ".~", "both"),
        ("--map - --tile-costs ~=1e19", ".~~", "2^64"),
        ("--map - --arrows ^v<", ".^", "four tiles"),
        ("--map - --arrows ^v^>", ".^", "twice"),
        ("--map - --arrows ^v<> --moves king", ".^", "four moves only"),
    ] {
        run(&format!("walk --cost 1 {flags}"), input).gives(2, "").says(words);
    }
}
