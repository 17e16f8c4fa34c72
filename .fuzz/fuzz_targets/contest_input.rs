//! The contests' input. Whatever is solved must pass the checker.

#![no_main]

use exactwalk::{Error, judge, problems::Problem};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for problem in Problem::all() {
        let is_strict = judge::validate(problem, input).is_ok();
        // A full buffer ends an answer of millions of letters.
        let mut output = std::io::Cursor::new([0; 1 << 14]);
        match problem.solve(input, &mut output) {
            // A walk problem's input may hold no case, which the checker refuses.
            Ok(_) if output.position() == 0 => {}
            Ok(_) => {
                let answer = &output.get_ref()[..output.position() as usize];
                assert!(matches!(
                    judge::check(problem, input, answer),
                    Ok(judge::Ruling::Accepted)
                ));
            }
            Err(Error::Io(_)) => {}
            Err(error) => {
                assert!(!is_strict, "{error}");
                exactwalk_fuzz::assert_plain(Err(error));
            }
        }
    }
});
