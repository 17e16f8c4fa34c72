//! The questions that a query answers.

use dashu_int::UBig;

use super::{
    ground::implied,
    landing::Landing,
    longest::Longest,
    method::Wish,
    plan::{self, PLANNER, Reached},
    query::Query,
    reason::NoWalk,
    rules::{Demands, Length, Rules, Verdict, check},
    stream::{Stream, drained, ready},
    tally::Tally,
    totals::{CellCount, StepCount},
};
use crate::{
    answer::Answer,
    grid::Rect,
    limits::{Error, Fault, MAX_MAGNITUDE, Meter, Result, cells_in_grid},
    notation::Walk,
    numbers::{Count, Modulus, reduced},
};

impl Query {
    /// The least walk, or the reason that there is none.
    ///
    /// It has the least length that works. Under a rule that forbids revisits it is a valid walk of
    /// that length, but not always the least.
    ///
    /// Under the other rules the cost does not grow with the steps: a free walk of four moves takes
    /// constant time without walls, and one search with them. A self-avoiding one takes linear time
    /// without walls; with walls or waypoints the problem is NP-complete.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let answer = Query::new(&Board::open(4, 5)?, (0, 2), 1_000_003).to((3, 4)).walk()?;
    /// assert_eq!(answer.found().unwrap().compact().to_string(), "D3 L2 (RL)499997 R4");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn walk(&self) -> Result<Answer<Walk, NoWalk>> {
        self.find(&Wish::least())
    }

    /// A walk that looks random, or the reason that there is none.
    ///
    /// It works at sizes far past [`Query::sample`], in about linear time, but is not uniform. A
    /// seed gives the same walk on every machine, within a release.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, Rule, Verdict};
    /// let board = Board::open(8, 8)?;
    /// let query = Query::new(&board, (0, 0), 24).to((7, 7)).rule(Rule::SelfAvoiding);
    /// let track = query.varied_walk(7)?.found().unwrap();
    /// assert_eq!(query.check(&track)?, Verdict::Valid);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn varied_walk(&self, seed: u64) -> Result<Answer<Walk, NoWalk>> {
        self.find(&Wish::varied(seed))
    }

    /// The walks that [`Query::varied_walk`] gives for `seed`, the next seed and so on, without end.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let board = Board::plane();
    /// let query = Query::new(&board, (0, 0), 30);
    /// let second = query.varied_walks(7)?.found().unwrap().nth(1).transpose()?;
    /// assert_eq!(second, query.varied_walk(8)?.found());
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn varied_walks(&self, seed: u64) -> Result<Answer<Stream<Walk>, NoWalk>> {
        let meter = self.meter();
        let rules = self.question.checked(&meter)?;
        let mut first = match find(&rules, &Wish::varied(seed), &meter)? {
            Answer::Found(walk) => Some(walk),
            Answer::Impossible(reason) => return Ok(Answer::Impossible(reason)),
        };
        let mut seed = seed;
        let walks = move |meter: &Meter| {
            if first.is_some() {
                return Ok(first.take());
            }
            seed = seed.wrapping_add(1);
            meter.spend(100)?;
            find(&rules, &Wish::varied(seed), meter).map(Answer::found)
        };
        Ok(Answer::Found(Stream::new(Box::new(walks), self.spelling(), meter)))
    }

    /// A walk of the greatest length that works, or the reason that there is none.
    ///
    /// If a limit is reached once some walk is found, that is the answer, with a proven bound. Where
    /// revisits are forbidden the problem is NP-hard.
    ///
    /// ```
    /// # use exactwalk::{Area, Board, Query, Rule};
    /// let board = Board::open(4, 4)?;
    /// let snake = Query::on(&board).starts([Area::Any]).rule(Rule::NoTouching).longest()?.found().unwrap();
    /// assert_eq!((snake.walk().steps(), snake.stopped()), (10, None)); // OEIS A331968
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn longest(&self) -> Result<Answer<Longest, NoWalk>> {
        let meter = self.meter();
        let rules = self.finite_rules("find the longest walk", &meter)?;
        let Some(mut longest) = PLANNER.longest(&rules, &meter)? else {
            return plan::explain(&PLANNER, &self.question.checked(&meter)?, &meter)
                .map(Answer::Impossible);
        };
        self.spelling()(&mut longest.walk);
        Ok(Answer::Found(longest))
    }

    /// Whether `walk` meets the query, and if not, its first bad step.
    ///
    /// Repeats are not spelt out. Where revisits are forbidden, that holds only for straight runs.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, Verdict};
    /// let board = Board::plane();
    /// let query = Query::new(&board, (0, 0), 10u64.pow(18)).to((0, 0));
    /// assert_eq!(query.check(&"(RL)500000000000000000".parse()?)?, Verdict::Valid);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn check(&self, walk: &Walk) -> Result<Verdict> {
        let meter = self.meter();
        check(&self.question.checked(&meter)?, walk, &meter)
    }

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

    /// Every walk, least first, in memory that does not grow with their number.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let board = Board::open(2, 2)?;
    /// let mut walks = Query::new(&board, (0, 0), 2).to((1, 1)).list()?;
    /// assert_eq!(walks.next().unwrap()?.to_string(), "DR");
    /// assert_eq!(walks.next().unwrap()?.to_string(), "RD");
    /// assert!(walks.next().is_none());
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn list(&self) -> Result<Stream<Walk>> {
        self.list_from(&Count::default())
    }

    /// [`Query::list`] from walk `number` on, counted from 0. It jumps there by counting.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let board = Board::open(3, 4)?;
    /// let query = Query::new(&board, (0, 0), 5).to((2, 3)).order("RDLU".parse()?);
    /// assert_eq!(query.list_from(&2.into())?.next().unwrap()?.to_string(), "RRDDR");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn list_from(&self, number: &Count) -> Result<Stream<Walk>> {
        let meter = self.meter();
        let walks =
            PLANNER.list_from(&self.finite_rules("list walks", &meter)?, &number.0, &meter)?;
        Ok(Stream::new(walks, self.spelling(), meter))
    }

    /// The place of `walk` in [`Query::list`], from 0, or `None` if it does not meet the query.
    ///
    /// It is the inverse of [`Query::list_from`], and costs as much.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let number = Query::new(&Board::plane(), (0, 0), 2).number_of(&"LU".parse()?)?;
    /// assert_eq!(number, Some(7.into()));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn number_of(&self, walk: &Walk) -> Result<Option<Count>> {
        let meter = self.meter();
        let rules = self.question.checked(&meter)?;
        if check(&rules, walk, &meter)? != Verdict::Valid {
            return Ok(None);
        }
        let walk = walk.clone().with_start(walk.start().or(Some(rules.starts[0])));
        Ok(Some(Count(PLANNER.number_of(&implied::narrowed(rules), &walk, &meter)?)))
    }

    /// Independent draws, each exactly uniform among all walks. Endless, or empty if there are none.
    ///
    /// The first draw costs about as much as [`Query::count`]. A seed gives the same draws on every
    /// machine, within a release.
    ///
    /// ```
    /// # use exactwalk::{Board, Cell, Query};
    /// let board = Board::plane();
    /// for walk in Query::new(&board, (0, 0), 100).to((3, 5)).sample(1)?.take(3) {
    ///     assert_eq!(walk?.end((0, 0)), Cell::new(3, 5));
    /// }
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn sample(&self, seed: u64) -> Result<Stream<Walk>> {
        let meter = self.meter();
        let walks = PLANNER.sample(&self.finite_rules("draw walks", &meter)?, seed, &meter)?;
        Ok(Stream::new(walks, self.spelling(), meter))
    }

    /// Every cell that a walk can end on, row by row, each with one [walk](Landing::walk) to it.
    ///
    /// The cost follows the cells in reach, not the size of the board.
    ///
    /// ```
    /// # use exactwalk::{Board, Cell, Query, Rule};
    /// let board = Board::open(1, 9)?;
    /// let mut landings = Query::new(&board, (0, 4), 3).rule(Rule::NoUTurn).reach()?;
    /// assert_eq!(landings.next().unwrap()?.cell(), Cell::new(0, 1));
    /// assert_eq!(landings.next().unwrap()?.walk().to_string(), "RRR");
    /// assert!(landings.next().is_none());
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn reach(&self) -> Result<Stream<Landing>> {
        let meter = self.meter();
        let rules = self.finite_rules("find the landings", &meter)?;
        let spell = self.spelling();
        let finish = move |landing: &mut Landing| spell(&mut landing.walk);
        Ok(match PLANNER.reach(&rules, &meter)? {
            Reached::OneByOne(landings) => Stream::new(landings, finish, meter),
            Reached::Ready(mut landings) => {
                landings.iter_mut().for_each(finish);
                Stream::ready(landings)
            }
        })
    }

    /// The board with each cell's place in `walk`, from 1, or 0: a list for each row.
    ///
    /// # Errors
    /// The board must have at most 2^28 cells, the rule must forbid revisits, and `walk` must be valid.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, Rule};
    /// let board = Board::open(2, 2)?;
    /// let places = Query::on(&board).rule(Rule::SelfAvoiding).places(&"RD".parse()?)?;
    /// assert_eq!(places, [[1, 2], [0, 3]]);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn places(&self, walk: &Walk) -> Result<Vec<Vec<u32>>> {
        self.ensure_places()?;
        if let Verdict::Wrong(mistake) = self.check(walk)? {
            return Err(
                Fault::Malformed.error(format!("only a valid walk has places, and {mistake}"))
            );
        }
        let (whole, rules) = (Rect::whole(self.board()), self.rules()?);
        // Fresh zeros cost nothing until they are touched, unlike copies of one row.
        let mut places = Vec::from_iter((0..whole.rows()).map(|_| vec![0; whole.cols() as usize]));
        for (cell, place) in walk.cells(walk.start().unwrap_or(rules.starts[0])).zip(1..) {
            let known = &mut places[cell.row() as usize][cell.col() as usize];
            // A loop's start keeps its first place.
            *known = if *known == 0 { place } else { *known };
        }
        Ok(places)
    }

    /// Fails unless the query's walks have [`Query::places`], without looking for one.
    ///
    /// # Errors
    /// The board must have at most 2^28 cells, and the rule must forbid revisits.
    pub fn ensure_places(&self) -> Result<()> {
        self.question.ensure_fillable("a grid of places")?;
        let whole = Rect::whole(self.board());
        let [rows, cols] =
            [whole.rows(), whole.cols()].map(|side| side.try_into().unwrap_or(usize::MAX));
        cells_in_grid(rows, cols).map(drop)
    }

    fn find(&self, wish: &Wish) -> Result<Answer<Walk, NoWalk>> {
        let meter = self.meter();
        let mut answer = find(&self.question.checked(&meter)?, wish, &meter)?;
        if let Answer::Found(walk) = &mut answer {
            self.spelling()(walk);
        }
        Ok(answer)
    }

    fn finite_rules(&self, purpose: &str, meter: &Meter) -> Result<Rules> {
        let rules = self.question.checked(meter)?;
        self.question.ensure_finite(implied::lengths(&rules), purpose)?;
        Ok(implied::narrowed(rules))
    }

    /// Gives a walk the query's letters, and keeps its start only where there is a choice.
    fn spelling(&self) -> impl Fn(&mut Walk) + Send + 'static {
        let (alphabet, names_starts) =
            (self.question.order.alphabet(), self.question.names_starts());
        move |walk| {
            walk.spell_in(alphabet);
            walk.set_start(walk.start().filter(|_| names_starts));
        }
    }
}

pub(super) fn find(rules: &Rules, wish: &Wish, meter: &Meter) -> Result<Answer<Walk, NoWalk>> {
    let narrowed;
    let asked = if rules.ask_for(Demands::BUDGET | Demands::ONE_WAY_MOVES) {
        narrowed = implied::narrowed(rules.clone());
        &narrowed
    } else {
        rules
    };
    if asked.lengths.least > MAX_MAGNITUDE && rules.steps() == MAX_MAGNITUDE {
        return Err(Fault::OutOfRange.error("such a walk would pass the limit of 10^18 steps"));
    }
    let found = match wish.seed {
        Some(_) => plan::varied(&PLANNER, asked, wish, meter),
        None => PLANNER.walk(asked, wish, meter),
    };
    match (found, wish.longest_met.get()) {
        (Ok(Some(walk)), _) => Ok(Answer::Found(walk)),
        (Ok(None), _) => plan::explain(&PLANNER, rules, meter).map(Answer::Impossible),
        (Err(Error::Undecided(why)), Some(steps)) => Err(why.with_longest(steps).into()),
        (Err(error), _) => Err(error),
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
