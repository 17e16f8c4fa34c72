//! `judge stress`, on real processes.

use std::{fs, path::Path, process::Command, sync::LazyLock, time::Duration};

use exactwalk::judge::{self, Arguments, Flaw, Stress, Trial};

use super::solutions::{MISTAKES, solve};
use crate::support::program::{Ran, run_in};

static SOLUTIONS: LazyLock<&str> = LazyLock::new(|| {
    // Tests may run as processes of their own, so each builds apart and then moves its result in.
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/solutions");
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let draft = folder.path().join("solutions");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/judge/solutions.rs");
    let rustc = Command::new("rustc")
        .args(["--edition=2024", "-Copt-level=1", source, "-o"])
        .arg(&draft)
        .output()
        .unwrap();
    assert!(rustc.status.success(), "{}", String::from_utf8_lossy(&rustc.stderr));
    fs::rename(draft, program).unwrap();
    program
});

fn stress(folder: &Path, flags: &[&str], command: &[&str]) -> Ran {
    run_in(
        folder,
        &[&["judge", "stress", "go-there-exactly"], flags, &["--"], command].concat(),
        "",
    )
}

#[test]
fn right_solutions_pass_and_every_mistake_shrinks_to_a_small_legal_input() {
    for (name, mistakes) in MISTAKES {
        let problem = name.parse().unwrap();
        let trial = |mistake| {
            Stress::new(problem, [*SOLUTIONS, name, mistake])
                .timeout(Duration::from_secs(60))
                .run()
                .unwrap()
        };
        assert!(matches!(trial("none"), Trial::Passed(200..)), "{name}");
        for &mistake in mistakes {
            let Trial::Failed(failure) = trial(mistake) else {
                panic!("{name} lets {mistake} pass")
            };
            let input = failure.test().input();
            judge::validate(problem, input.as_bytes()).unwrap();
            assert!(matches!(failure.flaw(), Flaw::Rejected(_)), "{failure}");
            assert_eq!(failure.output(), solve(name, mistake, input));
            assert!(
                input.len() <= 24 && failure.to_string().lines().count() < 25,
                "{mistake}: {failure}"
            );
        }
    }
}

#[test]
fn the_report_shows_the_case_and_save_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let report = "FAILED, first on the test start-is-goal-3\n\
                  wrong answer: step 1 arrives early on the goal 0,0; the first arrival must be step 3\n\n\
                  Input:\n  0 1 0 0 3\n\nIts output:\n  LUD\n\nA right answer:\n  DLU\n";
    stress(
        folder.path(),
        &["--save", "bad.in"],
        &[*SOLUTIONS, "go-there-exactly", "bounces-on-the-goal"],
    )
    .gives(1, report);
    assert_eq!(fs::read_to_string(folder.path().join("bad.in")).unwrap(), "0 1 0 0 3\n");
}

#[test]
fn each_way_of_going_wrong_has_its_verdict() {
    let verdicts = [
        ("crashes", "index out of bounds"),
        ("crashes", "crash:"),
        ("floods", "endless output:"),
        ("never-reads", "input never read:"),
        ("hangs", "timeout:"),
    ];
    for (mistake, verdict) in verdicts {
        let timeout = if mistake == "hangs" { "0.2" } else { "60" };
        let ran = stress(
            Path::new("."),
            &["--timeout", timeout],
            &[*SOLUTIONS, "go-there-exactly", mistake],
        );
        assert!(
            ran.code == 1 && ran.stdout.contains(verdict) && ran.stdout.len() < 1500,
            "{ran:?}"
        );
    }
    stress(Path::new("."), &[], &["./no-such-program"]).gives(2, "").says("cannot run");
}

/// Each run takes a good share of the timeout, as when Java starts.
#[test]
fn a_slow_solution_is_shrunk_as_far_as_a_quick_one() {
    let shrunk = |pause| {
        let stress = Stress::of_function("maze-escape".parse().unwrap(), move |case| {
            let Arguments::Numbers(&[n, m, x, y, r, c, k]) = case else { unreachable!() };
            std::thread::sleep(pause);
            let right = solve("maze-escape", "none", &format!("{n} {m} {x} {y} {r} {c} {k}"));
            if k < 993 { Ok(right.trim().to_owned()) } else { Err("too deep") }
        });
        let trial = stress.random_inputs(0).timeout(Duration::from_millis(500)).run().unwrap();
        let Trial::Failed(failure) = trial else { panic!("it passed") };
        failure.test().input().to_owned()
    };
    assert_eq!([0, 20].map(Duration::from_millis).map(shrunk), ["2 2 1 1 1 2 993\n"; 2]);
}

#[cfg(unix)]
#[test]
fn progress_is_told_where_no_bar_can_be_drawn() {
    stress(Path::new("."), &["--timeout", "60"], &["sh", "-c", "sleep 3.5; exit 1"])
        .says("s: passed 0% of the inputs");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        stress(folder.path(), &[], &["sh", "-c", "sleep 600 & echo $! >> children"]).code,
        1
    );
    for child in fs::read_to_string(folder.path().join("children")).unwrap().lines() {
        // A zombie has no command line.
        assert_eq!(fs::read_to_string(format!("/proc/{child}/cmdline")).unwrap_or_default(), "");
    }
}
