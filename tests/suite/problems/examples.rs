//! Examples as they arrive when copied from the sites. The prose here is our own.

use std::fs;

use exactwalk::{judge, problems::Problem};

use crate::support::program::{run, run_in};

const TABLE: &str = "입출력 예\nn\tm\tx\ty\tr\tc\tk\tresult\n3\t4\t2\t3\t3\t1\t5\t\"dllrl\"\n\
                     3\t3\t1\t2\t3\t3\t4\t\"impossible\"\n";
const BLOCKS: &str = "Examples\n0)\t\n\u{a0}\u{a0}\t\n18\n16\n16\n13\n5\nReturns: \"UULLL\"\n\
                      5 steps lead from (18, 16) to (16, 13):\n\n543\n..2\n\n1) is the next example.\n\
                      1)\n\n4\n7\n4\n7\n0\n\nReturns: \"\"\n2) 4\n7\n4\n8\n42\nReturns:\n\"IMPOSSIBLE\"\nAll rights, 2022.";

#[test]
fn a_table_of_programmers_is_read_without_its_results() {
    let markdown = "| n | m | x | y | r | c | k | result |\n|:--|---|---|---|---|---|---|---|\n\
                    | 3 | 4 | 2 | 3 | 3 | 1 | 5 | \"dllrl\" |\n|3|3|1|2|3|3|4|\"impossible\"|";
    let explained = format!("{TABLE}입출력 예 설명\n입출력 예 #1\n\nS.\n.E\n1. dr\n2. rd\n");
    let bare = TABLE.replace('"', "").replace('\t', ",");
    for input in [TABLE, markdown, &explained, &bare, &TABLE.replace('\t', "\r\n")] {
        run("solve maze-escape", input).gives(0, "dllrl\nimpossible\n").says("the given result");
    }
    run("solve maze-escape", "2 2 1 1 2 2 2 \"rd\"").gives(0, "dr\n");
}

#[test]
fn the_blocks_of_topcoder_are_read_without_results_and_prose() {
    let answers = "LLLUU\n\nIMPOSSIBLE\n";
    run("solve go-there-exactly", BLOCKS).gives(0, answers).says("result on line 9");
    for input in [
        "{18, 16, 16, 13, 5}\n{4, 7, 4, 7, 0}\n{4, 7, 4, 8, 42}",
        "0) {18, 16, 16, 13, 5} Returns: \"UULLL\"\n1) {4, 7, 4, 7, 0} Returns: \"\"\nOurs:\n4 7 4 8 42",
        "18\n16\n16\n13\n5\nReturns: \"UULLL\"\nNear.\n4\n7\n4\n7\n0\nReturns: \"\"\n4 7 4 8 42",
    ] {
        run("solve go-there-exactly", input).gives(0, answers);
    }
    let long = format!("18 16 16 13 5 \"{}\"\n4 7 4 7 0\n4 7 4 8 42", "U".repeat(300_000));
    run("solve go-there-exactly", long).gives(0, answers);
}

#[test]
fn an_example_of_eolymp_is_read_without_its_answer() {
    let example = "Input #1\n1\n2\n2 0\n1 1\nAnswer #1\nSEES\n";
    run("solve division", example).gives(0, "SEES\n").says("result on line 6");
    run("solve division", example.repeat(2)).gives(2, "SEES\n").says("more follows");
}

#[test]
fn a_mistyped_case_is_never_taken_for_prose() {
    for (rest, words) in [
        ("2 2 1 x 2 2 2 \"dr\"", "found \"x\""),
        ("2 2 1 2 2 2 \"dr\"", "found \"dr\""),
        ("2 2 1 1\n1) 2 2 2", "found \"1)\""),
        ("|2|2||1|1|2|2|2|", "empty"),
    ] {
        run("solve maze-escape", format!("{TABLE}{rest}"))
            .gives(2, "dllrl\nimpossible\n")
            .says(words);
    }
    for rest in ["\nNA NA NA NA NA NA NA", " thousand", " \"dr\" 2 2 1 1 2 2 2"] {
        run("solve maze-escape", format!("2 2 1 1 2 2 2{rest}")).gives(2, "dr\n");
    }
    run("solve maze-escape", "x y r c n m k\n1 1 2 2 2 2 2").gives(2, "").says("order n m x y");
}

#[test]
fn a_checker_takes_examples_but_no_quoted_output_and_a_validator_takes_neither() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), TABLE).unwrap();
    let check =
        |output| run_in(folder.path(), &["judge", "check", "maze-escape", "in", "-"], output);
    check("dllrl\nimpossible\n").gives(0, "").says("the given result");
    check("\"dllrl\"\n\"impossible\"\n").gives(2, "");
    for input in ["{1, 1, 1, 2, 1}\n", "0) 1 1 1 2 1\n", "1 1 1 2 1\nReturns: \"R\"\n"] {
        assert!(judge::validate("go-there-exactly".parse().unwrap(), input.as_bytes()).is_err());
    }
}

#[test]
fn answers_too_long_to_hold_are_refused_before_they_are_written() {
    let (problem, mut output): (Problem, _) = ("go-there-exactly".parse().unwrap(), Vec::new());
    let input = "0 0 0 3 3\n0 0 0 0 1000000001\n0 0 0 2 2\n0 0 0 1 1";
    let error = problem.solve_within(5, input.as_bytes(), &mut output).unwrap_err().to_string();
    assert!(error.starts_with("line 4, column 1: the answers so far have 6 letters"), "{error}");
    assert_eq!(output, b"RRR\nIMPOSSIBLE\nRR\n");
}
