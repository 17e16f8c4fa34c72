//! The judge's kit.

mod checking;
mod conventions;
mod functions;
mod solutions;
mod stress;
mod submissions;

use exactwalk::judge::{self, Ruling};

use solutions::{MISTAKES, solve};

#[test]
fn the_generated_tests_are_legal_and_catch_every_mistake() {
    for (name, mistakes) in MISTAKES {
        let problem = name.parse().unwrap();
        let tests = judge::generate(problem, 5).unwrap();
        let passes = |test: &judge::Test, mistake| {
            let output = solve(name, mistake, test.input());
            let [input, output, answer] = [test.input(), &output, test.answer()].map(str::as_bytes);
            judge::check_with_jury(problem, input, output, answer).unwrap() == Ruling::Accepted
        };
        for test in &tests {
            judge::validate(problem, test.input().as_bytes()).unwrap();
            assert!(passes(test, "none"), "{name} {}", test.name());
        }
        for mistake in mistakes {
            assert!(!tests.iter().all(|test| passes(test, mistake)), "{name} lets {mistake} pass");
        }
        let differs = |test: &judge::Test| solve(name, "none", test.input()) != test.answer();
        assert_eq!(
            tests.iter().any(differs),
            name != "maze-escape",
            "only maze escape has a single answer"
        );
    }
}

#[test]
fn the_traps_for_division_are_what_their_names_say() {
    for test in judge::generate("division".parse().unwrap(), 0).unwrap() {
        let is_possible = test.answer() != "IMPOSSIBLE\n";
        if test.name().contains("lone-one") {
            assert!(is_possible, "{}", test.name());
        } else if test.name().contains("ones-forced") {
            let total: u32 = test
                .input()
                .lines()
                .skip(2)
                .flat_map(str::chars)
                .filter_map(|digit| digit.to_digit(10))
                .sum();
            assert!(!is_possible && total.is_multiple_of(2), "{}", test.name());
        }
    }
}
