//! GoThereExactly, from TopCoder SRM 834.

use super::{
    arguments::{Arguments, Method, Signature},
    contest::{CaseGrid, Contest, Scope, Trap},
    numbers::{Field, MAX_STEPS, Numbers},
    scanner::Scanner,
};
use crate::{
    answer::Answer,
    grid::Board,
    limits::{MAX_MAGNITUDE, Result},
    notation::Walk,
    numbers::Random,
    walks::{NoWalk, Query, Verdict},
};

/// TopCoder's GoThereExactly: a walk on the plane from `r1, c1` that first lands on `r2, c2` at
/// step `s`, spelt in `UDLR`. Starting on the goal is not a landing.
///
/// Takes constant time.
///
/// # Errors
/// Each argument must be within 10^18.
///
/// ```
/// # use exactwalk::problems::go_there_exactly;
/// assert_eq!(go_there_exactly(18, 16, 16, 13, 5)?.found().unwrap().to_string(), "LLLUU");
/// assert!(!go_there_exactly(4, 7, 4, 8, 42)?.is_found());
/// # Ok::<(), exactwalk::Error>(())
/// ```
pub fn go_there_exactly(
    r1: i64,
    c1: i64,
    r2: i64,
    c2: i64,
    s: u64,
) -> Result<Answer<Walk, NoWalk>> {
    query(r1, c1, r2, c2, s).walk()
}

fn query(r1: i64, c1: i64, r2: i64, c2: i64, s: u64) -> Query {
    Query::new(&Board::plane(), (r1, c1), s).to((r2, c2)).first_arrival(true)
}

pub(super) struct GoThereExactly;

const FIELDS: [Field; 5] = {
    const fn coordinate(name: &'static str) -> Field {
        Field { name, legal: 0..=100, solved: -(MAX_MAGNITUDE as i64)..=MAX_MAGNITUDE as i64 }
    }
    let steps = Field { name: "s", legal: 0..=1000, solved: 0..=MAX_STEPS };
    [coordinate("r1"), coordinate("c1"), coordinate("r2"), coordinate("c2"), steps]
};

impl Contest for GoThereExactly {
    type Case = Numbers<5>;
    type Reason = NoWalk;

    const NAME: &str = "go-there-exactly";
    const LETTERS: &str = "UDLR";
    const IMPOSSIBLE: &str = "IMPOSSIBLE";
    const IS_COUNTED: bool = false;
    const SIGNATURE: Option<Signature> = Some(Signature {
        arguments: FIELDS.len(),
        method: Some(Method { class: "GoThereExactly", name: "walk" }),
    });

    fn read(
        input: &mut Scanner,
        scope: Scope,
        each: impl FnMut(Self::Case) -> Result<()>,
    ) -> Result<()> {
        Numbers::read(&FIELDS, input, scope, each)
    }

    fn solve(&Numbers([r1, c1, r2, c2, s]): &Self::Case) -> Result<Answer<Walk, NoWalk>> {
        go_there_exactly(r1, c1, r2, c2, s as u64)
    }

    fn grid(&Numbers([r1, c1, r2, c2, s]): &Self::Case) -> Result<CaseGrid> {
        Ok(CaseGrid::Walks { query: Box::new(query(r1, c1, r2, c2, s as u64)), counts_from: 0 })
    }

    fn with_arguments<T>(case: &Self::Case, call: impl FnOnce(Arguments) -> T) -> T {
        call(Arguments::Numbers(&case.0))
    }

    fn steps(&Numbers([.., s]): &Self::Case) -> u64 {
        s as u64
    }

    fn check(&Numbers([r1, c1, r2, c2, s]): &Self::Case, answer: &Walk) -> Result<Option<String>> {
        Ok(match query(r1, c1, r2, c2, s as u64).check(answer)? {
            Verdict::Valid => None,
            Verdict::Wrong(mistake) => Some(mistake.to_string()),
        })
    }

    fn broken_limit(case: &Self::Case) -> Option<String> {
        case.broken_limit(&FIELDS)
    }

    fn traps(_: &mut Random) -> Vec<Trap<Self::Case>> {
        let trap = |name, cases: &[[i64; 5]]| Trap::new(name, cases.iter().copied().map(Numbers));
        let around = [
            (4, 5),
            (6, 5),
            (5, 4),
            (5, 6),
            (3, 5),
            (7, 5),
            (5, 3),
            (5, 7),
            (4, 4),
            (4, 6),
            (6, 4),
            (6, 6),
        ];
        let with_spare = |spare: i64| {
            around
                .map(|(r2, c2): (i64, i64)| [5, 5, r2, c2, (r2 - 5).abs() + (c2 - 5).abs() + spare])
        };
        vec![
            trap(
                "zero-steps",
                &[[0, 0, 0, 0, 0], [4, 7, 4, 7, 0], [0, 0, 0, 1, 0], [0, 0, 1, 1, 0]],
            ),
            trap("parity", &[[0, 0, 0, 1, 2], [0, 0, 1, 1, 3], [4, 7, 4, 8, 42], [9, 2, 3, 5, 10]]),
            trap("too-far", &[[0, 0, 0, 3, 1], [9, 9, 2, 3, 11], [3, 9, 9, 3, 2]]),
            trap(
                "start-is-goal",
                &[
                    [0, 0, 0, 0, 1],
                    [0, 0, 0, 0, 2],
                    [4, 7, 4, 7, 4],
                    [4, 7, 4, 7, 12],
                    [4, 7, 4, 7, 13],
                ],
            ),
            trap("no-spare-steps", &with_spare(0)[4..]),
            trap("goal-passed-on-the-way", &[&with_spare(2)[..], &with_spare(6)[..4]].concat()),
            trap(
                "corners",
                &[
                    [0, 0, 100, 100, 200],
                    [100, 0, 0, 100, 202],
                    [0, 100, 100, 0, 198],
                    [100, 100, 0, 0, 201],
                ],
            ),
            trap(
                "longest",
                &[
                    [0, 0, 0, 0, 1000],
                    [100, 100, 0, 0, 1000],
                    [50, 50, 50, 51, 999],
                    [0, 100, 1, 100, 1000],
                ],
            ),
        ]
    }

    fn random(size: u64, random: &mut Random) -> Self::Case {
        let [r1, c1, r2, c2] = [(); 4].map(|()| random.below(size.min(100) + 1) as i64);
        let spare =
            2 * random.below(size.min(100) * 4) as i64 - [0, 0, 0, 0, 1, 2][random.index(6)];
        Numbers([r1, c1, r2, c2, ((r1 - r2).abs() + (c1 - c2).abs() + spare).max(0)])
    }

    fn shrink(case: Self::Case) -> impl Iterator<Item = Self::Case> {
        case.shrink()
    }
}
