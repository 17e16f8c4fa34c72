//! The questions that a query answers.

mod counting;
mod places;

use super::{
    ground::implied,
    landing::Landing,
    longest::Longest,
    method::Wish,
    plan::{self, PLANNER, Reached},
    query::Query,
    reason::NoWalk,
    rules::{Demands, Rules, Verdict, check},
    stream::Stream,
};
use crate::{
    answer::Answer,
    limits::{Error, Fault, MAX_MAGNITUDE, Meter, Result},
    notation::Walk,
    numbers::Count,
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
