//! The further arguments of testlib and Kattis, the contests' limits, and the manual's recipes.

use std::fs;

use exactwalk::judge;

use crate::support::program::{run, run_in};

#[test]
fn a_checker_writes_testlibs_report() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let report = || fs::read_to_string(folder.path().join("report")).unwrap();
    let check = |rest: &str| {
        let line = format!("judge check maze-escape in out ans {rest}");
        run_in(folder.path(), &Vec::from_iter(line.split(' ')), "")
    };
    write("in", "2 2 1 1 2 2 2\n");
    for (output, answer, code, outcome, reason) in [
        ("dr", "dr", 0, "accepted", "accepted"),
        ("rd", "dr", 1, "wrong-answer", "the walk is valid"),
        ("<é&", "dr", 2, "presentation-error", "\"&#60;&#233;&#38;\" is neither"),
        ("dr", "rd", 3, "fail", "in: the jury's"),
    ] {
        write("out", output);
        write("ans", answer);
        check("report -appes").gives(code, "");
        let head = "<?xml version=\"1.0\" encoding=\"windows-1251\"?>";
        assert!(report().starts_with(&format!("{head}<result outcome = \"{outcome}\">{reason}")));
        assert!(report().ends_with("</result>\n"));
        check("report").gives(code, "").says(&report());
    }
    write("ans", "dr");
    check("--testset tests report -APPES --group 1").gives(0, "");
    for bad in ["report -xml", "--typo", "report -appes more", "missing/report"] {
        check(bad).gives(3, "");
    }
    fs::remove_file(folder.path().join("ans")).unwrap();
    check("report").gives(3, "");
    fs::remove_file(folder.path().join("out")).unwrap();
    check("report -appes").gives(2, "").says("out: ");
    assert!(report().contains("presentation-error"));
}

#[test]
fn a_validator_takes_the_arguments_of_both_systems() {
    for (input, testlib, kattis) in [("1\n1\n0\n", 0, 42), ("1\n1\n3\n", 3, 43)] {
        run("judge validate division --testset tests --group 2", input).gives(testlib, "");
        run("judge validate --kattis division --max_n 5 -x n=1", input).gives(kattis, "");
    }
    let folder = tempfile::tempdir().unwrap();
    let line = "judge validate division --testOverviewLogFileName log --testMarkupFileName stdout --testCase 1";
    run_in(folder.path(), &Vec::from_iter(line.split(' ')), "1\n1\n0\n").gives(0, "");
    assert_eq!(fs::read(folder.path().join("log")).unwrap(), b"");
    run("judge validate division --max_n 5", "1\n1\n0\n").gives(3, "");
}

#[test]
fn a_validator_names_the_contests_limit_however_far_past_it_a_value_is() {
    for (problem, input, limit) in [
        ("division", "1\n100000\n", "n is 100000, but must be from 1 to 1000\n"),
        ("division", "1\n1001\n", "from 1 to 1000\n"),
        ("maze-escape", "2 0 1 1 2 2 2\n", "m is 0, but must be from 2 to 50\n"),
        ("go-there-exactly", "0 0 0 0 10000000000\n", "from 0 to 1000\n"),
    ] {
        run(&format!("judge validate {problem}"), input).gives(3, "").says(limit);
    }
}

#[test]
fn a_seed_gives_the_same_tests_on_every_machine() {
    for (problem, input, answer) in [
        ("go-there-exactly", "0 0 2 1 25\n", "DDDDDDDDDDDDDRUUUUUUUUUUU\n"),
        ("maze-escape", "2 2 2 1 1 1 17\n", "rlrlrlrlrlrlrlrlu\n"),
        (
            "division",
            "6\n1\n0\n1\n0\n1\n0\n3\n1 0 1\n1 1 0\n2 1 1\n3\n2 1 1\n2 2 2\n2 2 2\n4\n2 0 1 1\n2 2 2 0\n2 1 2 2\n2 1 2 2\n",
            "ES\nES\nES\nSSEEES\nSESEES\nSSEEESES\n",
        ),
    ] {
        let tests = judge::generate(problem.parse().unwrap(), 7).unwrap();
        let test = tests.iter().find(|test| test.name() == "random-1").unwrap();
        assert_eq!((test.input(), test.answer()), (input, answer));
    }
}

#[cfg(unix)]
#[test]
fn both_package_recipes_make_validators_that_work() {
    use std::{env, path::Path, process::Command};

    use crate::support::program::PROGRAM;

    let page = include_str!("../../../docs/judging.md");
    let section = page.split_once("## In a Kattis problem package").unwrap().1;
    let recipes = section.split("```sh").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let [shared, current, legacy] = Vec::from_iter(recipes)[..] else { panic!("{section}") };
    let bin = Path::new(PROGRAM).parent().unwrap().display();
    for (recipe, validator) in [(current, "output_validator"), (legacy, "output_validators/replay")]
    {
        let script = format!(
            "{shared}{recipe}
            test=data/secret/all-zeros-1
            input_validators/strict/build && {validator}/build
            input_validators/strict/run --n 2 < $test.in || echo $?
            {validator}/run $test.in $test.ans ./ -a b < $test.ans || echo $?"
        );
        let folder = tempfile::tempdir().unwrap();
        let mut shell = Command::new("sh");
        shell.env("PATH", format!("{bin}:{}", env::var("PATH").unwrap())).current_dir(&folder);
        let output = shell.args(["-ec", &script]).output().unwrap();
        assert_eq!(output.stdout, b"42\n42\n", "{output:?}");
    }
}
