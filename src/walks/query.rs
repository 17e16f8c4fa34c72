//! One question about walks, and the verbs that answer it.

use super::{
    check, counting, finding,
    landing::Landing,
    reason::NoWalk,
    rule::Rule,
    self_avoiding,
    stream::{BoxedSource, Stream},
    task::Task,
    verdict::Verdict,
};
use crate::{
    answer::Answer,
    grid::{Board, Cell},
    limits::{Fault, Limits, Meter, Result},
    notation::{Order, Walk},
    numbers::{Count, Random},
};

/// The walks of an exact length from one start.
///
/// Build it with [`Query::new`] and the methods that return `Self`, then ask any number of
/// questions. Every question takes every combination of board, rule and goals.
///
/// # Errors
/// Each question fails with [`Error::Input`](crate::Error::Input) if the start or a goal is not an
/// open cell, or a coordinate or the length is past 10^18. It fails with
/// [`Error::Undecided`](crate::Error::Undecided) if it cannot be answered within the [`Limits`].
///
/// ```
/// # use exactwalk::{Board, Query};
/// let board = Board::open(3, 4)?;
/// let query = Query::new(&board, (1, 2), 5).to((2, 0));
/// assert_eq!(query.walk()?.found().unwrap().to_string(), "DLLRL");
/// assert_eq!(query.count()?.to_u64(), Some(query.list()?.count() as u64));
/// # Ok::<(), exactwalk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<'a> {
    pub(crate) task: Task<'a>,
    limits: Limits,
}

impl<'a> Query<'a> {
    /// The walks of exactly `steps` steps from `start`: free, and ending anywhere.
    pub fn new(board: &'a Board, start: impl Into<Cell>, steps: u64) -> Self {
        let task = Task {
            board,
            start: start.into(),
            goals: Vec::new(),
            steps,
            rule: Rule::Free,
            first_arrival: false,
            order: Order::default(),
        };
        Query { task, limits: Limits::default() }
    }

    /// Adds a goal. A walk must end on one of the goals, if there are any.
    pub fn to(mut self, goal: impl Into<Cell>) -> Self {
        self.task.goals.push(goal.into());
        self
    }

    /// Sets the rule of movement.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.task.rule = rule;
        self
    }

    /// Sets whether a walk must stay off the goals until its last step. It may still start on one.
    pub fn first_arrival(mut self, required: bool) -> Self {
        self.task.first_arrival = required;
        self
    }

    /// Sets which walk is the least, and the letters that walks are spelt in.
    pub fn order(mut self, order: Order) -> Self {
        self.task.order = order;
        self
    }

    /// Sets the time and memory that each question may take.
    pub fn limits(self, limits: Limits) -> Self {
        Query { limits, ..self }
    }

    /// The least walk, or the reason that there is none.
    ///
    /// Under [`Rule::SelfAvoiding`] it is a valid walk, but not always the least.
    ///
    /// Under the other rules the cost does not grow with the steps: a free walk takes constant time
    /// without walls, and one search with them. A self-avoiding walk takes linear time without
    /// walls; with them the problem is NP-complete.
    ///
    /// ```
    /// # use exactwalk::{Board, Query};
    /// let answer = Query::new(&Board::open(4, 5)?, (0, 2), 1_000_003).to((3, 4)).walk()?;
    /// assert_eq!(answer.found().unwrap().compact().to_string(), "D3 L2 (RL)499997 R4");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn walk(&self) -> Result<Answer<Walk, NoWalk>> {
        self.find(None)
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
        self.find(Some(Random::new(seed)))
    }

    /// Whether `walk` meets the query, and if not, its first bad step.
    ///
    /// Repeats are not spelt out. Under [`Rule::SelfAvoiding`] that holds only for straight runs.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, Verdict};
    /// let board = Board::plane();
    /// let query = Query::new(&board, (0, 0), 10u64.pow(18)).to((0, 0));
    /// assert_eq!(query.check(&"(RL)500000000000000000".parse()?)?, Verdict::Valid);
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn check(&self, walk: &Walk) -> Result<Verdict> {
        check::check(&self.task.checked()?, walk, &self.meter())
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
        let (task, meter) = (self.task.checked()?.loosened(), self.meter());
        match task.rule {
            Rule::SelfAvoiding => self_avoiding::counting::count(&task, &meter),
            _ => counting::count(&task, &meter),
        }
        .map(Count)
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
        if !(1..=1 << 63).contains(&modulus) {
            return Err(Fault::OutOfRange
                .error(format!("the modulus must be from 1 to 2^63, not {modulus}")));
        }
        let (task, meter) = (self.task.checked()?.loosened(), self.meter());
        match task.rule {
            Rule::SelfAvoiding => self_avoiding::counting::count_mod(&task, modulus, &meter),
            _ => counting::count_mod(&task, modulus, &meter),
        }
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
    pub fn list(&self) -> Result<Stream<'a, Walk>> {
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
    pub fn list_from(&self, number: &Count) -> Result<Stream<'a, Walk>> {
        let (task, meter) = (self.task.checked()?.loosened(), self.meter());
        let walks = match task.rule {
            Rule::SelfAvoiding => self_avoiding::counting::list(&task, &number.0, &meter)?,
            _ => counting::list(&task, &number.0, &meter)?,
        };
        Ok(self.stream(walks, meter))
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
        let (task, meter) = (self.task.checked()?.loosened(), self.meter());
        if check::check(&task, walk, &meter)? != Verdict::Valid {
            return Ok(None);
        }
        let number = match task.rule {
            Rule::SelfAvoiding => self_avoiding::counting::number_of(&task, walk, &meter)?,
            _ => counting::number_of(&task, walk, &meter)?,
        };
        Ok(Some(Count(number)))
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
    pub fn sample(&self, seed: u64) -> Result<Stream<'a, Walk>> {
        let (task, meter) = (self.task.checked()?.loosened(), self.meter());
        let walks = match task.rule {
            Rule::SelfAvoiding => {
                self_avoiding::counting::sample(&task, Random::new(seed), &meter)?
            }
            _ => counting::sample(&task, Random::new(seed), &meter)?,
        };
        Ok(self.stream(walks, meter))
    }

    /// Every cell that a walk can end on, row by row, each with one walk to it.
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
    pub fn reach(&self) -> Result<Stream<'a, Landing>> {
        let (task, meter) = (self.task.checked()?, self.meter());
        let landings = match task.rule {
            Rule::SelfAvoiding => self_avoiding::finding::reach(&task, &meter)?,
            _ => finding::reach(&task, &meter)?,
        };
        let alphabet = task.order.alphabet();
        let spell =
            move |landing: Landing| Landing { walk: landing.walk.spelt_in(alphabet), ..landing };
        Ok(Stream::new(landings, spell, meter))
    }

    fn find(&self, random: Option<Random>) -> Result<Answer<Walk, NoWalk>> {
        let (task, meter) = (self.task.checked()?, self.meter());
        let answer = match task.rule {
            Rule::SelfAvoiding => self_avoiding::finding::walk(&task, random, &meter)?,
            _ => finding::walk(&task, random, &meter)?,
        };
        Ok(answer.map(|walk| walk.spelt_in(task.order.alphabet())))
    }

    fn stream(&self, walks: BoxedSource<'a, Walk>, meter: Meter) -> Stream<'a, Walk> {
        let alphabet = self.task.order.alphabet();
        Stream::new(walks, move |walk| walk.spelt_in(alphabet), meter)
    }

    fn meter(&self) -> Meter {
        Meter::new(&self.limits)
    }
}
