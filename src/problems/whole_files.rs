//! Turns what a problem knows of one case into work on whole files.

use std::{
    fmt::Write as _,
    io::{Read, Write},
    iter,
};

use super::{
    answers::{Answers, example, rule_on},
    arguments::{Arguments, Signature},
    contest::{CaseGrid, Contest, Scope},
    ruling::Ruling,
    scanner::Scanner,
};
use crate::{
    answer::Answer,
    limits::{Fault, Place, Result},
    notation::Walk,
    numbers::Random,
};

/// What [`Problem::solve`](super::Problem::solve) has to report besides the answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    notes: Vec<String>,
}

impl Solved {
    /// Sentences on the titles and given results that were skipped, and on cases laid out in a doubtful way.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// An input file in the strict form, named for the mistake that it exposes.
pub(crate) struct NamedInput {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// One case with an answer to it, for a picture.
pub(crate) struct ShownCase {
    pub(crate) grid: CaseGrid,
    pub(crate) answer: Option<Walk>,
    pub(crate) is_right: bool,
    /// The ruling on a given answer, or else the right answer in short.
    pub(crate) remark: String,
}

/// A [`Contest`] with its types hidden, so that all problems fit one list.
#[cfg_attr(not(feature = "stress"), allow(dead_code, reason = "only stress tests use it all"))]
pub(crate) trait WholeFiles: Sync {
    fn name(&self) -> &'static str;
    fn solve(&self, input: &mut dyn Read, output: &mut dyn Write, room: u64) -> Result<Solved>;
    /// A ruling for each of `outputs`, and the notes on the input.
    fn check(
        &self,
        input: &mut dyn Read,
        outputs: Vec<&mut dyn Read>,
    ) -> Result<(Vec<Ruling>, Solved)>;
    fn show(&self, input: &str, index: usize, output: Option<&str>) -> Result<Option<ShownCase>>;
    fn validate(&self, input: &[u8]) -> Result<()>;
    fn traps(&self, random: &mut Random) -> Vec<NamedInput>;
    fn random(&self, size: u64, random: &mut Random) -> String;
    fn signature(&self) -> Option<Signature>;
    fn for_each_case(
        &self,
        input: &str,
        call: &mut dyn FnMut(Arguments) -> Result<()>,
    ) -> Result<()>;
    /// Simpler inputs within the contest's limits, boldest first.
    fn shrink(&self, input: &str) -> Result<Box<dyn Iterator<Item = String>>>;
}

impl<C: Contest> WholeFiles for C {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn solve(&self, input: &mut dyn Read, output: &mut dyn Write, room: u64) -> Result<Solved> {
        let (mut input, mut letters) = (Scanner::new(input), 0u64);
        C::read(&mut input, Scope::Solvable, |case| {
            match C::solve(&case)? {
                Answer::Found(walk) => {
                    letters = letters.saturating_add(walk.steps());
                    if letters > room {
                        return Err(Fault::OutOfRange.error(format!(
                            "the answers so far have {letters} letters, too many to hold (the limit is {room}); the command line can write them to a file"
                        )));
                    }
                    walk.write_letters(&mut *output)?;
                }
                Answer::Impossible(_) => output.write_all(C::IMPOSSIBLE.as_bytes())?,
            }
            Ok(output.write_all(b"\n")?)
        })?;
        Ok(Solved { notes: input.into_notes() })
    }

    fn check(
        &self,
        input: &mut dyn Read,
        outputs: Vec<&mut dyn Read>,
    ) -> Result<(Vec<Ruling>, Solved)> {
        let mut outputs: Vec<Answers> = outputs.into_iter().map(Answers::new).collect();
        let (mut input, mut is_empty) = (Scanner::new(input), true);
        C::read(&mut input, Scope::Solvable, |case| {
            is_empty = false;
            outputs.iter_mut().try_for_each(|output| output.judge_next::<C>(&case))
        })?;
        if is_empty {
            return Err(Fault::Malformed.error("the input holds no case"));
        }
        let rulings = outputs.into_iter().map(Answers::finish).collect::<Result<_>>()?;
        Ok((rulings, Solved { notes: input.into_notes() }))
    }

    fn show(&self, input: &str, index: usize, output: Option<&str>) -> Result<Option<ShownCase>> {
        let mut answers = output.map(|output| Answers::new(output.as_bytes()));
        let (mut seen, mut wanted) = (0, None);
        C::read(&mut Scanner::new(input.as_bytes()), Scope::Solvable, |case| {
            let line = answers.as_mut().map(|answers| answers.next::<C>(&case)).transpose()?;
            if seen == index {
                wanted = Some((case, line));
            }
            seen += 1;
            Ok(())
        })?;
        let Some((case, given)) = wanted else { return Ok(None) };
        let (answer, is_right, remark) = match given {
            Some(line) => {
                let ruling = rule_on::<C>(&case, line.as_deref())?;
                let line = line.filter(|_| !matches!(ruling, Ruling::Malformed(_)));
                (
                    line.and_then(|line| line.parse().ok()),
                    ruling == Ruling::Accepted,
                    ruling.to_string(),
                )
            }
            None => match C::solve(&case)? {
                Answer::Found(walk) => (Some(walk.clone()), true, example(&walk)),
                Answer::Impossible(why) => (None, true, format!("{}: {why}", C::IMPOSSIBLE)),
            },
        };
        Ok(Some(ShownCase { grid: C::grid(&case)?, answer, is_right, remark }))
    }

    fn validate(&self, input: &[u8]) -> Result<()> {
        let cases = cases_in::<C>(input)?;
        if cases.is_empty() || cases.len() > 1 && !C::IS_COUNTED {
            let wanted = if C::IS_COUNTED { "at least" } else { "exactly" };
            return Err(Fault::Malformed
                .error(format!("the input must hold {wanted} one case, not {}", cases.len())));
        }
        if let Some((number, limit)) =
            (1..).zip(&cases).find_map(|(number, case)| Some((number, C::broken_limit(case)?)))
        {
            return Err(Fault::OutOfRange.error(format!("case {number}: {limit}")));
        }
        ensure_same(input, file_of::<C>(&cases).as_bytes())
    }

    fn traps(&self, random: &mut Random) -> Vec<NamedInput> {
        let mut inputs = Vec::new();
        for trap in C::traps(random) {
            let files = trap.cases.chunks(if trap.together { trap.cases.len() } else { 1 });
            let name = |number| format!("{}-{number}", trap.name);
            inputs.extend((1..).zip(files).map(|(number, cases)| NamedInput {
                name: name(number),
                text: file_of::<C>(cases),
            }));
        }
        inputs
    }

    fn random(&self, size: u64, random: &mut Random) -> String {
        let cases = if C::IS_COUNTED { 1 + random.below(8) } else { 1 };
        file_of::<C>(&(0..cases).map(|_| C::random(size, random)).collect::<Vec<_>>())
    }

    fn signature(&self) -> Option<Signature> {
        C::SIGNATURE
    }

    fn for_each_case(
        &self,
        input: &str,
        call: &mut dyn FnMut(Arguments) -> Result<()>,
    ) -> Result<()> {
        cases_in::<C>(input.as_bytes())?
            .iter()
            .try_for_each(|case| C::with_arguments(case, &mut *call))
    }

    fn shrink(&self, input: &str) -> Result<Box<dyn Iterator<Item = String>>> {
        let cases = cases_in::<C>(input.as_bytes())?;
        let (count, all) = (cases.len(), cases.clone());
        let gaps =
            iter::successors(Some(count / 2), |len| Some(len / 2)).take_while(|&len| len > 0);
        let gaps = gaps.flat_map(move |len| {
            (0..count).step_by(len).map(move |first| first..count.min(first + len))
        });
        let fewer =
            gaps.map(move |gap| file_of::<C>(&[&all[..gap.start], &all[gap.end..]].concat()));
        let simpler = (0..count).flat_map(move |place| {
            let mut cases = cases.clone();
            C::shrink(cases[place].clone()).filter(|case| C::broken_limit(case).is_none()).map(
                move |case| {
                    cases[place] = case;
                    file_of::<C>(&cases)
                },
            )
        });
        Ok(Box::new(fewer.chain(simpler)))
    }
}

fn cases_in<C: Contest>(input: &[u8]) -> Result<Vec<C::Case>> {
    let mut cases = Vec::new();
    C::read(&mut Scanner::new(input), Scope::Legal, |case| {
        cases.push(case);
        Ok(())
    })?;
    Ok(cases)
}

fn file_of<C: Contest>(cases: &[C::Case]) -> String {
    let mut text = if C::IS_COUNTED { format!("{}\n", cases.len()) } else { String::new() };
    cases.iter().for_each(|case| write!(text, "{case}").expect("a string takes any text"));
    text
}

/// Fails at the first place where `input` departs from its `strict` form.
fn ensure_same(input: &[u8], strict: &[u8]) -> Result<()> {
    if input == strict {
        return Ok(());
    }
    let same = input.iter().zip(strict).take_while(|(a, b)| a == b).count();
    let name = |text: &[u8]| {
        text.get(same)
            .map_or("the end of the file".to_owned(), |byte| format!("'{}'", byte.escape_ascii()))
    };
    let message = format!(
        "expected {}, found {}; the strict form has single spaces, LF after every line and nothing extra",
        name(strict),
        name(input)
    );
    Err(Fault::Malformed.error(message).at(Place::after(&input[..same])))
}
