//! Stress tests of a function in this process.

use std::{ops::ControlFlow, thread, time::Duration};

use exactwalk::{
    Error, Stop,
    judge::{Arguments, Flaw, Stress, Trial},
};

use super::solutions::{MISTAKES, solve};

fn as_input(case: Arguments) -> String {
    let numbers: Vec<i64> = match case {
        Arguments::Numbers(numbers) => numbers.to_vec(),
        Arguments::Grid(rows) => [1, rows.len() as i64]
            .into_iter()
            .chain(rows.concat().into_iter().map(i64::from))
            .collect(),
        _ => panic!("{case:?}"),
    };
    numbers.iter().map(|number| format!("{number} ")).collect()
}

#[test]
fn right_functions_pass_and_every_mistake_shrinks() {
    for (name, mistakes) in MISTAKES {
        let trial = |mistake| {
            let answer = |case: Arguments| solve(name, mistake, &as_input(case)).trim().to_owned();
            let stress =
                Stress::of_function(name.parse().unwrap(), |case| Ok::<_, Error>(answer(case)));
            stress.timeout(Duration::from_secs(60)).run().unwrap()
        };
        assert!(matches!(trial("none"), Trial::Passed(200..)), "{name}");
        // A function sees one case at a time, so it has no total to keep.
        for &mistake in mistakes.iter().filter(|&&mistake| mistake != "keeps-old-total") {
            let Trial::Failed(failure) = trial(mistake) else { panic!("{name} hides {mistake}") };
            assert_eq!(failure.output(), solve(name, mistake, failure.test().input()));
            assert!(failure.test().input().len() <= 24, "{mistake}: {failure}");
        }
    }
}

#[test]
fn errors_panics_and_slowness_are_flaws() {
    let problem = "maze-escape".parse().unwrap();
    let flaw = |stress: Stress| match stress.run().unwrap() {
        Trial::Failed(failure) => failure.flaw().clone(),
        passed => panic!("{passed:?}"),
    };
    let fails = || Stress::of_function(problem, |_| Err("no idea"));
    assert_eq!(flaw(fails()), Flaw::Crashed("no idea".to_owned()));
    let panics = Stress::of_function::<Error>(problem, |_| panic!("on purpose"));
    assert_eq!(flaw(panics), Flaw::Crashed("a panic".to_owned()));
    let timeout = Duration::from_millis(1);
    let dawdles = Stress::of_function::<Error>(problem, |_| {
        thread::sleep(2 * timeout);
        Ok(String::new())
    });
    assert_eq!(flaw(dawdles.timeout(timeout)), Flaw::TimedOut(timeout));
    let cancelled = fails().observer(|_| ControlFlow::Break(())).run();
    assert!(matches!(cancelled, Err(Error::Undecided(why)) if why.stop() == Stop::Cancelled));
}
