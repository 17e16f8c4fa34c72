//! Reads a solution's output, and rules on it case by case.

use std::io::{BufRead, BufReader, Read};

use super::{contest::Contest, ruling::Ruling};
use crate::{
    answer::Answer,
    limits::Result,
    notation::Walk,
    text::{decoded, quoted},
};

/// How much longer than a right answer a line may be and still be read whole.
const SLACK: u64 = 1 << 12;

pub(super) struct Answers<'a> {
    output: BufReader<Box<dyn Read + 'a>>,
    cases: u64,
    /// The ruling so far. Nothing is read after the first fault.
    ruling: Ruling,
}

impl<'a> Answers<'a> {
    pub(super) fn new(output: impl Read + 'a) -> Self {
        Answers {
            output: BufReader::new(Box::new(decoded(output))),
            cases: 0,
            ruling: Ruling::Accepted,
        }
    }

    pub(super) fn judge_next<C: Contest>(&mut self, case: &C::Case) -> Result<()> {
        self.cases += 1;
        if self.ruling != Ruling::Accepted {
            return Ok(());
        }
        let line = self.next::<C>(case)?;
        let label = |reason| {
            if C::IS_COUNTED || self.cases > 1 {
                format!("case {}: {reason}", self.cases)
            } else {
                reason
            }
        };
        self.ruling = match rule_on::<C>(case, line.as_deref())? {
            Ruling::Accepted => Ruling::Accepted,
            Ruling::Wrong(reason) => Ruling::Wrong(label(reason)),
            Ruling::Malformed(reason) => Ruling::Malformed(label(reason)),
        };
        Ok(())
    }

    /// The line that answers `case`, if the output has not ended.
    pub(super) fn next<C: Contest>(&mut self, case: &C::Case) -> Result<Option<String>> {
        // The answer for no steps is an empty line, so only then does an empty line count.
        match C::steps(case) {
            0 => Ok(Some(self.line(0)?.unwrap_or_default())),
            steps => self.filled_line(steps),
        }
    }

    pub(super) fn finish(mut self) -> Result<Ruling> {
        if self.ruling == Ruling::Accepted
            && let Some(extra) = self.filled_line(0)?
        {
            return Ok(Ruling::Malformed(format!("{} follows the last answer", quoted(extra))));
        }
        Ok(self.ruling)
    }

    /// The next line without its outer white space, cut short if it is far too long.
    fn line(&mut self, steps: u64) -> Result<Option<String>> {
        let mut line = Vec::new();
        let read = self.output.by_ref().take(steps + SLACK).read_until(b'\n', &mut line)?;
        Ok((read > 0).then(|| String::from_utf8_lossy(line.trim_ascii()).into_owned()))
    }

    fn filled_line(&mut self, steps: u64) -> Result<Option<String>> {
        loop {
            match self.line(steps)? {
                Some(line) if line.is_empty() => {}
                other => return Ok(other),
            }
        }
    }
}

pub(super) fn rule_on<C: Contest>(case: &C::Case, line: Option<&str>) -> Result<Ruling> {
    let Some(line) = line else {
        return Ok(Ruling::Malformed("the output ends before the answer".to_owned()));
    };
    let claims_impossible = line == C::IMPOSSIBLE;
    if !claims_impossible && !line.chars().all(|letter| C::LETTERS.contains(letter)) {
        let (found, letters, word) = (quoted(line), C::LETTERS, C::IMPOSSIBLE);
        return Ok(Ruling::Malformed(format!(
            "{found} is neither letters from {letters} nor the word {word}"
        )));
    }
    let fault = match C::solve(case)? {
        Answer::Impossible(_) if claims_impossible => None,
        Answer::Found(walk) if claims_impossible => {
            Some(format!("it is possible, as {} shows", example(&walk)))
        }
        right => {
            let fault = fault_in::<C>(case, &line.parse()?)?;
            match right {
                Answer::Found(_) => fault,
                Answer::Impossible(why) => fault
                    .map(|fault| format!("{fault}. The right answer is {}: {why}", C::IMPOSSIBLE)),
            }
        }
    };
    Ok(fault.map_or(Ruling::Accepted, Ruling::Wrong))
}

fn fault_in<C: Contest>(case: &C::Case, answer: &Walk) -> Result<Option<String>> {
    match (answer.steps(), C::steps(case)) {
        (found, wanted) if found == wanted => C::check(case, answer),
        (found, wanted) if found >= wanted + SLACK => {
            Ok(Some(format!("the answer must have {wanted} letters, and has far more")))
        }
        (found, wanted) => Ok(Some(format!("the answer must have {wanted} letters, not {found}"))),
    }
}

pub(super) fn example(walk: &Walk) -> String {
    match walk.steps() {
        0 => "an empty line".to_owned(),
        1..=40 => quoted(walk.to_string()),
        _ => quoted(walk.compact().to_string()),
    }
}
