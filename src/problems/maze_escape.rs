//! Maze escape, Programmers problem 150365.

use super::{
    arguments::{Arguments, Signature},
    contest::{CaseGrid, Contest, Scope, Trap},
    numbers::{Field, MAX_STEPS, Numbers},
    scanner::Scanner,
};
use crate::{
    answer::Answer,
    grid::{Board, Cell},
    limits::{Fault, MAX_MAGNITUDE, Result},
    notation::{Order, Walk},
    numbers::Random,
    walks::{NoWalk, Query, Verdict},
};

/// Programmers' maze escape: the alphabetically least walk of `k` letters from `dlru` that leads
/// from row `x`, column `y` to row `r`, column `c`, in a box of `n` rows and `m` columns. Rows and
/// columns count from 1.
///
/// Takes constant time.
///
/// # Errors
/// Both cells must be in the box, and each argument within 10^18.
///
/// ```
/// # use exactwalk::problems::maze_escape;
/// assert_eq!(maze_escape(2, 1, 1, 1, 2, 1, 3)?.found().unwrap().to_string(), "dud");
/// assert!(!maze_escape(3, 3, 1, 2, 3, 3, 4)?.is_found());
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn maze_escape(
    n: u64,
    m: u64,
    x: u64,
    y: u64,
    r: u64,
    c: u64,
    k: u64,
) -> Result<Answer<Walk, NoWalk>> {
    ask([n, m, x, y, r, c, k], |query| query.walk())
}

fn ask<T>([n, m, x, y, r, c, k]: [u64; 7], verb: impl FnOnce(Query) -> Result<T>) -> Result<T> {
    let board = Board::open(n, m)?;
    let cell = |role, row, col| match (1..=n).contains(&row) && (1..=m).contains(&col) {
        true => Ok(Cell::new(row as i64 - 1, col as i64 - 1)),
        false => Err(Fault::OffBoard.error(format!(
            "the {role} {row},{col} is outside the {n}x{m} box, whose cells count from 1"
        ))),
    };
    verb(
        Query::new(&board, cell("start", x, y)?, k)
            .to(cell("goal", r, c)?)
            .order(Order::LOWER_CASE),
    )
}

pub(super) struct MazeEscape;

const FIELDS: [Field; 7] = {
    const fn from(least: i64, name: &'static str) -> Field {
        Field { name, legal: least..=50, solved: 1..=MAX_MAGNITUDE as i64 }
    }
    let steps = Field { name: "k", legal: 1..=2500, solved: 0..=MAX_STEPS };
    [from(2, "n"), from(2, "m"), from(1, "x"), from(1, "y"), from(1, "r"), from(1, "c"), steps]
};

impl Contest for MazeEscape {
    type Case = Numbers<7>;
    type Reason = NoWalk;

    const NAME: &str = "maze-escape";
    const LETTERS: &str = "dlru";
    const IMPOSSIBLE: &str = "impossible";
    const IS_COUNTED: bool = false;
    const SIGNATURE: Option<Signature> = Some(Signature { arguments: FIELDS.len(), method: None });

    fn read(
        input: &mut Scanner,
        scope: Scope,
        each: impl FnMut(Self::Case) -> Result<()>,
    ) -> Result<()> {
        Numbers::read(&FIELDS, input, scope, each)
    }

    fn solve(case: &Self::Case) -> Result<Answer<Walk, NoWalk>> {
        let [n, m, x, y, r, c, k] = case.0.map(i64::unsigned_abs);
        maze_escape(n, m, x, y, r, c, k)
    }

    fn grid(case: &Self::Case) -> Result<CaseGrid> {
        ask(case.0.map(i64::unsigned_abs), |query| {
            Ok(CaseGrid::Walks { query: Box::new(query), counts_from: 1 })
        })
    }

    fn with_arguments<T>(case: &Self::Case, call: impl FnOnce(Arguments) -> T) -> T {
        call(Arguments::Numbers(&case.0))
    }

    fn steps(&Numbers([.., k]): &Self::Case) -> u64 {
        k as u64
    }

    fn check(case: &Self::Case, answer: &Walk) -> Result<Option<String>> {
        ask(case.0.map(i64::unsigned_abs), |query| {
            if let Verdict::Wrong(mistake) = query.check(answer)? {
                return Ok(Some(format!("the walk is broken: {}", mistake.counted_from_one())));
            }
            let parting = query.walk()?.found().and_then(|least| least.first_difference(answer));
            Ok(parting.map(|step| {
                format!(
                    "the walk is valid, but not the least: step {step} can be an earlier letter"
                )
            }))
        })
    }

    fn broken_limit(case: &Self::Case) -> Option<String> {
        let [n, m, x, y, r, c, _] = case.0;
        let outside = (x.max(r) > n || y.max(c) > m).then_some("both cells must be in the box");
        let same = ((x, y) == (r, c)).then_some("the start must not be the goal");
        case.broken_limit(&FIELDS).or(outside.or(same).map(str::to_owned))
    }

    fn traps(_: &mut Random) -> Vec<Trap<Self::Case>> {
        let trap = |name, cases: &[[i64; 7]]| Trap::new(name, cases.iter().copied().map(Numbers));
        vec![
            trap("parity", &[[2, 2, 1, 1, 1, 2, 2], [3, 3, 1, 2, 3, 3, 4], [9, 9, 5, 5, 2, 3, 40]]),
            trap(
                "too-far",
                &[[2, 4, 1, 1, 1, 4, 1], [9, 9, 9, 1, 1, 9, 14], [9, 9, 1, 1, 9, 9, 15]],
            ),
            trap(
                "no-spare-steps",
                &[
                    [2, 2, 1, 1, 2, 2, 2],
                    [3, 3, 3, 3, 1, 1, 4],
                    [3, 3, 3, 1, 1, 3, 4],
                    [3, 3, 1, 3, 3, 1, 4],
                ],
            ),
            trap(
                "goal-passed-on-the-way",
                &[[2, 2, 1, 1, 2, 1, 3], [4, 4, 1, 3, 3, 3, 8], [3, 4, 2, 3, 3, 1, 5]],
            ),
            trap(
                "few-spare-steps",
                &[[9, 9, 2, 5, 3, 6, 6], [9, 9, 8, 8, 2, 7, 13], [5, 9, 5, 9, 1, 8, 9]],
            ),
            trap(
                "corners",
                &[
                    [2, 2, 2, 1, 1, 2, 6],
                    [2, 2, 1, 2, 1, 1, 7],
                    [5, 5, 5, 1, 5, 2, 9],
                    [5, 5, 5, 5, 1, 1, 20],
                ],
            ),
            trap(
                "non-square",
                &[
                    [2, 7, 1, 6, 2, 7, 20],
                    [7, 2, 3, 2, 6, 1, 18],
                    [2, 50, 1, 50, 1, 49, 201],
                    [50, 2, 1, 1, 1, 2, 201],
                ],
            ),
            trap(
                "largest",
                &[
                    [50, 50, 1, 50, 1, 48, 2500],
                    [50, 50, 1, 1, 50, 50, 2500],
                    [2, 2, 1, 1, 1, 2, 2499],
                ],
            ),
            trap(
                "largest-impossible",
                &[[50, 50, 1, 1, 50, 49, 2500], [50, 50, 25, 25, 26, 26, 2499]],
            ),
        ]
    }

    fn random(size: u64, random: &mut Random) -> Self::Case {
        let [n, m] = [(); 2].map(|()| 2 + random.below(size.min(49)) as i64);
        let start = random.below((n * m) as u64) as i64;
        let goal = (start + 1 + random.below((n * m - 1) as u64) as i64) % (n * m);
        let (x, y, r, c) = (1 + start / m, 1 + start % m, 1 + goal / m, 1 + goal % m);
        let spare =
            2 * random.below(size.min(100) * 3) as i64 - [0, 0, 0, 0, 1, 2][random.index(6)];
        Numbers([n, m, x, y, r, c, ((x - r).abs() + (y - c).abs() + spare).max(1)])
    }

    fn shrink(case: Self::Case) -> impl Iterator<Item = Self::Case> {
        case.shrink()
    }
}
