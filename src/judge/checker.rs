//! Checking outputs and validating inputs.

use std::io::Read;

use crate::{
    limits::{Fault, Result},
    problems::{Problem, Solved, ruling::Ruling},
};

/// Rules on a solution's `output` for `input`. Any right answer is accepted.
///
/// It replays each answer, and works out for itself whether a case is impossible. White space
/// around an answer, empty lines and CRLF change nothing. It holds one case at a time.
///
/// # Errors
/// The input is bad, or cannot be read. A bad output is a ruling, not an error.
///
/// ```
/// # use exactwalk::judge::{self, Ruling};
/// let ruling = judge::check("go-there-exactly".parse()?, &b"5 5 4 5 3"[..], &b"UUD"[..])?;
/// assert!(matches!(ruling, Ruling::Wrong(why) if why.starts_with("step 1 arrives early")));
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn check(problem: Problem, input: impl Read, output: impl Read) -> Result<Ruling> {
    Ok(check_with_notes(problem, input, output, None::<&[u8]>)?.0)
}

/// As [`check`], and makes sure that the jury's own `answer` is right too.
///
/// # Errors
/// As for [`check`], or the jury's answer is not accepted.
///
/// ```
/// # use exactwalk::judge;
/// let (input, output, answer) = (&b"2 2 1 1 2 2 2"[..], &b"dr"[..], &b"rd"[..]);
/// assert!(judge::check_with_jury("maze-escape".parse()?, input, output, answer).is_err());
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn check_with_jury(
    problem: Problem,
    input: impl Read,
    output: impl Read,
    answer: impl Read,
) -> Result<Ruling> {
    Ok(check_with_notes(problem, input, output, Some(answer))?.0)
}

/// As [`check`], or with an `answer` as [`check_with_jury`], and tells what was skipped in `input`.
///
/// # Errors
/// As for those.
pub fn check_with_notes(
    problem: Problem,
    mut input: impl Read,
    mut output: impl Read,
    mut answer: Option<impl Read>,
) -> Result<(Ruling, Solved)> {
    let mut outputs: Vec<&mut dyn Read> = vec![&mut output];
    outputs.extend(answer.as_mut().map(|answer| answer as &mut dyn Read));
    let (mut rulings, read) = problem.0.check(&mut input, outputs)?;
    match rulings.get(1) {
        None | Some(Ruling::Accepted) => Ok((rulings.remove(0), read)),
        Some(fault) => Err(Fault::Malformed
            .error(format!("the jury's ANSWER to this input is not accepted: {fault}"))),
    }
}

/// Accepts `input` if it is within the contest's limits and in the strict form.
///
/// That is: single spaces, LF after every line and nothing extra. A walk problem has one case on one
/// line, and Division a count of 1 or more first. It holds the whole input.
///
/// # Errors
/// The first thing that is not so.
///
/// ```
/// # use exactwalk::judge;
/// let problem = "maze-escape".parse()?;
/// assert!(judge::validate(problem, &b"2 2 1 1 2 2 2\n"[..]).is_ok());
/// assert!(judge::validate(problem, &b"2 2 1 1 2 2 2\r\n"[..]).is_err());
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn validate(problem: Problem, mut input: impl Read) -> Result<()> {
    let mut text = Vec::new();
    input.read_to_end(&mut text)?;
    problem.0.validate(&text)
}
