//! The questions of how many walks there are.

use dashu_int::UBig;

use crate::{
    limits::{Fault, Meter, Result},
    numbers::{Count, Modulus, reduced},
    walks::{
        plan::PLANNER,
        query::Query,
        rules::Length,
        stream::{Stream, drained, ready},
        tally::Tally,
        totals::{CellCount, StepCount},
    },
};

impl Query {
    /// The exact number of walks.
    ///
    /// The plane and boxes have closed forms, and a map takes a pass over its cells for each step.
    /// Self-avoiding walks take time exponential in the board's shorter side, or in the steps.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let closed = Query::new(&Board::plane(), (0, 0), 38).to((0, 0)).count()?;
    /// assert_eq!(closed.to_string(), "1249287673091590440000"); // OEIS A002894
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn count(&self) -> Result<Count> {
        let meter = self.meter();
        PLANNER.count(&self.finite_rules("count walks", &meter)?, None, &meter).map(Count)
    }

    /// The number of walks, or `limit` if there are at least that many. The limit is from 1.
    ///
    /// It meets walks in any order, and stops as soon as it knows. So a limit of 2 tells whether a
    /// puzzle has no solution, one or more, far sooner than [`Query::count`] may.
    ///
    /// ```
    /// # use exactwalk::{Board, Clue, ClueKind, Query};
    /// let numbrix = Query::on(&Board::open(9, 9)?).clues(ClueKind::Steps, &[Clue::new((0, 0), 1)])?;
    /// let tally = numbrix.count_up_to(2)?;
    /// assert_eq!(tally.count(), 2);
    /// assert!(tally.pair().is_some_and(|[one, other]| one != other));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn count_up_to(&self, limit: u64) -> Result<Tally> {
        if limit == 0 {
            return Err(Fault::OutOfRange.error("the limit of a count must be 1 or more"));
        }
        let meter = self.meter();
        let mut tally =
            PLANNER.count_up_to(&self.finite_rules("count walks", &meter)?, limit, &meter)?;
        tally.walks.iter_mut().for_each(self.spelling());
        Ok(tally)
    }

    /// The number of walks modulo `modulus`, which is from 1 to 2^63 and need not be prime.
    ///
    /// It costs no more than [`Query::count`]. On a small board it takes up to 10^18 steps.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// assert_eq!(Query::new(&Board::plane(), (0, 0), 5).count_mod(1000)?, 24); // 4^5 = 1024
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn count_mod(&self, modulus: u64) -> Result<u64> {
        let (modulus, meter) = (checked_modulus(Some(modulus))?, self.meter());
        let remainder =
            PLANNER.count(&self.finite_rules("count walks", &meter)?, modulus, &meter)?;
        Ok(u64::try_from(remainder).expect("a remainder is below its modulus"))
    }

    /// The count for each length, rising, zeros too. With a `modulus` it is the remainder.
    ///
    /// A range with no top ends at the last length that has a walk. It costs about as much as
    /// [`Query::count`].
    ///
    /// ```
    /// # use exactwalk::{Board, Moves, Query};
    /// let board = Board::plane();
    /// let returns = Query::on(&board).to((0, 0)).moves(Moves::HEX).steps(..=4);
    /// let terms = returns.count_by_steps(None)?.map(|row| Ok(row?.count().to_string()));
    /// assert_eq!(terms.collect::<Result<Vec<_>, exactwalk::Error>>()?, ["1", "0", "6", "12", "90"]); // OEIS A002898
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn count_by_steps(&self, modulus: impl Into<Option<u64>>) -> Result<Stream<StepCount>> {
        let (modulus, meter) = (checked_modulus(modulus.into())?, self.meter());
        let rules = self.finite_rules("count walks", &meter)?;
        let asked = self.question.checked(&meter)?.lengths;
        let (mut lengths, least) = (asked.least..=asked.most, rules.lengths.least);
        let row = |steps, count| StepCount { steps, count: Count(count) };
        let mut counts = if matches!(self.question.length, Length::Within(span) if span.most().is_none())
        {
            // A remainder of zero would not tell where the walks end.
            let counts = PLANNER.count_by_steps(&rules, None, &meter)?;
            let mut counts: Vec<UBig> = drained(counts, &meter).collect::<Result<_>>()?;
            while counts.pop_if(|count| count.is_zero()).is_some() {}
            lengths = asked.least..=(least + counts.len() as u64).saturating_sub(1);
            if counts.is_empty() {
                return Ok(Stream::ready(Vec::new()));
            }
            ready(counts.into_iter().map(move |count| reduced(count, modulus)))
        } else {
            PLANNER.count_by_steps(&rules, modulus, &meter)?
        };
        let rows = move |meter: &Meter| {
            meter.spend(100)?;
            let Some(steps) = lengths.next() else { return Ok(None) };
            let count = if steps < least { None } else { counts.next(meter)? };
            Ok(Some(row(steps, count.unwrap_or_default())))
        };
        Ok(Stream::new(Box::new(rows), |_| (), meter))
    }

    /// The count for each cell that [`Query::reach`] gives. With a `modulus` it is the remainder.
    ///
    /// It costs about as much as [`Query::count`] does on a map.
    ///
    /// ```
    /// # use exactwalk::{Board, Cell, Query};
    /// let rows = Query::new(&Board::open(1, 3)?, (0, 0), 4).count_by_cell(None)?;
    /// assert_eq!((rows[1].cell(), rows[1].count()), (Cell::new(0, 2), &2.into()));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn count_by_cell(&self, modulus: impl Into<Option<u64>>) -> Result<Vec<CellCount>> {
        let (modulus, meter) = (checked_modulus(modulus.into())?, self.meter());
        PLANNER.count_by_cell(&self.finite_rules("count walks", &meter)?, modulus, &meter)
    }
}

fn checked_modulus(modulus: Option<u64>) -> Result<Option<Modulus>> {
    match modulus {
        Some(value) if !(1..=1 << 63).contains(&value) => {
            Err(Fault::OutOfRange.error(format!("the modulus must be from 1 to 2^63, not {value}")))
        }
        _ => Ok(modulus.map(Modulus::new)),
    }
}
