//! Division, Eolymp problem 5545.

mod grids;
mod reader;
mod square;

use super::{
    arguments::{Arguments, Signature},
    contest::{CaseGrid, Contest, Scope, Trap},
    scanner::Scanner,
};
use crate::{
    answer::Answer,
    grid::Weights,
    limits::{Fault, Result},
    notation::{Alphabet, Walk},
    numbers::Random,
    splits::{Border, NoSplit, SplitQuery},
};
use square::{HEAVIEST, Square};

/// Eolymp's Division: a border of `S` and `E` steps that leaves equal sums on its two sides.
/// `rows` run from north to south, and hold 0, 1 or 2. They may form any rectangle.
///
/// Takes time linear in the cells.
///
/// # Errors
/// The rows must be equally long and not empty, with no value past 2.
///
/// ```
/// # use exactwalk::problems::division;
/// assert_eq!(division(&[[2, 0], [1, 1]])?.found().unwrap().to_string(), "SEES");
/// assert!(!division(&[[0, 1, 0], [0, 2, 0], [0, 1, 0]])?.is_found());
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn division(rows: &[impl AsRef<[u8]>]) -> Result<Answer<Border, NoSplit>> {
    let weights = Weights::from_rows(rows)?;
    match weights.heaviest() {
        value if value > HEAVIEST.into() => {
            Err(Fault::OutOfRange.error(format!("a value is {value}, but must be 0, 1 or 2")))
        }
        _ => halve(&weights),
    }
}

fn halve(weights: &Weights) -> Result<Answer<Border, NoSplit>> {
    Ok(SplitQuery::new(weights).anywhere().exact()?.map(|split| split.border().clone()))
}

pub(super) struct Division;

impl Contest for Division {
    type Case = Square;
    type Reason = NoSplit;

    const NAME: &str = "division";
    const LETTERS: &str = "SE";
    const IMPOSSIBLE: &str = "IMPOSSIBLE";
    const IS_COUNTED: bool = true;
    const SIGNATURE: Option<Signature> = None;

    fn read(
        input: &mut Scanner,
        scope: Scope,
        each: impl FnMut(Square) -> Result<()>,
    ) -> Result<()> {
        reader::read(input, scope, each)
    }

    fn solve(case: &Square) -> Result<Answer<Walk, NoSplit>> {
        Ok(halve(&case.0)?
            .map(|border| border.moves().collect::<Walk>().spelt_in(Alphabet::COMPASS)))
    }

    fn grid(case: &Square) -> Result<CaseGrid> {
        Ok(CaseGrid::Weights(case.0.clone()))
    }

    fn with_arguments<T>(case: &Square, call: impl FnOnce(Arguments) -> T) -> T {
        call(Arguments::Grid(&case.rows()))
    }

    fn steps(case: &Square) -> u64 {
        2 * case.side() as u64
    }

    fn check(case: &Square, answer: &Walk) -> Result<Option<String>> {
        let border: Border = answer.to_string().parse()?;
        if border.rows() != case.side() {
            return Ok(Some(format!(
                "the border needs {} of each letter, not {} S and {} E",
                case.side(),
                border.rows(),
                border.cols()
            )));
        }
        let split = SplitQuery::new(&case.0).measure(&border)?;
        let (north_east, south_west) = (split.north_east(), split.south_west());
        Ok((split.gap() != 0).then(|| {
            format!(
                "the north-east side sums to {north_east} and the south-west side to {south_west}"
            )
        }))
    }

    fn broken_limit(_: &Square) -> Option<String> {
        // The reader checks the side, and shrinking never raises it.
        None
    }

    fn traps(random: &mut Random) -> Vec<Trap<Square>> {
        grids::traps(random)
    }

    fn random(size: u64, random: &mut Random) -> Square {
        grids::random(1 + random.index(size.min(40) as usize + 1), random)
    }

    fn shrink(case: Square) -> impl Iterator<Item = Square> {
        grids::simpler(case)
    }
}
