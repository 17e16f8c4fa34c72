//! Tests named for the mistakes that they expose.

use crate::{
    limits::Result,
    numbers::Random,
    problems::{Problem, whole_files::NamedInput},
};

/// The sizes of the random tests in a set.
const RANDOM_SIZES: [u64; 6] = [3, 5, 10, 20, 50, 100];

/// An input within the contest's limits, with a right answer. See [`generate`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    name: String,
    input: String,
    answer: String,
}

impl Test {
    pub(super) fn solved(problem: Problem, NamedInput { name, text }: NamedInput) -> Result<Test> {
        let mut answer = Vec::new();
        problem.solve(text.as_bytes(), &mut answer)?;
        Ok(Test { name, input: text, answer: String::from_utf8_lossy(&answer).into_owned() })
    }

    /// The mistake that it exposes and a number, such as `parity-2`. It is fit for a file name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The input, in the contest's strict form.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// One right output. There may be others.
    pub fn answer(&self) -> &str {
        &self.answer
    }
}

/// A set of a few dozen tests: edge cases, random ones and the largest.
///
/// A seed gives the same set on every machine, within a release.
///
/// ```
/// let tests = exactwalk::judge::generate("maze-escape".parse()?, 1)?;
/// assert!(tests.iter().any(|test| test.name() == "parity-1" && test.answer() == "impossible\n"));
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn generate(problem: Problem, seed: u64) -> Result<Vec<Test>> {
    inputs(problem, seed, RANDOM_SIZES.into_iter())
        .into_iter()
        .map(|input| Test::solved(problem, input))
        .collect()
}

/// The edge cases, then a random input of each size, then the largest.
pub(super) fn inputs(
    problem: Problem,
    seed: u64,
    sizes: impl Iterator<Item = u64>,
) -> Vec<NamedInput> {
    let random = &mut Random::new(seed);
    let (largest, mut inputs): (Vec<_>, Vec<_>) =
        problem.0.traps(random).into_iter().partition(|input| input.name.starts_with("largest"));
    inputs.extend((1..).zip(sizes).map(|(number, size)| NamedInput {
        name: format!("random-{number}"),
        text: problem.0.random(size, random),
    }));
    inputs.extend(largest);
    inputs
}
