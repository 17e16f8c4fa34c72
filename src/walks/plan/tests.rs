//! Each row of the table, forced, against the general methods.

use dashu_int::UBig;

use super::{
    PLANNER,
    planner::{Planner, Row},
};
use crate::{
    grid::{Area, Board, Cell},
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Modulus, Random},
    walks::{
        Length, Query, Rule,
        avoiding::Motzkin,
        examples::{alone, for_random_rules},
        ground::facts,
        method::{Bid, Method, Offer, Record, Wish},
        revisiting::Dijkstra,
        rules::{Demands, Rules, Verdict, check},
        stream::{BoxedSource, drained},
    },
};

/// The rows that no answer can do without: lists by length, numbering, the least length, and the general methods.
fn general() -> &'static Planner {
    let [one_by_one, in_turn, _, _, _, _, scan, .., tables, backtracking] = *PLANNER.0 else {
        unreachable!()
    };
    let dijkstra = Row { method: &Dijkstra, ..tables };
    let ascent = Row { needs: scan.needs | Demands::NO_REVISITS, ..scan };
    Box::leak(Box::new(Planner(
        vec![one_by_one, in_turn, ascent, dijkstra, tables, backtracking].leak(),
    )))
}

/// A heuristic may look for ever, so a row gets this much work.
const PATIENCE: u64 = 1 << 22;

/// The answer of a row on its own, unless it refuses, withdraws or takes too long.
fn forced<'a, T: 'a>(
    row: &'static Row,
    rules: &Rules,
    verb: impl Fn(&dyn Method) -> Offer<'a, T>,
    meter: &Meter,
) -> Option<T> {
    facts::possible_lengths(rules)?;
    let (_, bid) = Planner(std::slice::from_ref(row)).bids(rules, verb).next()?;
    let bids = [bid.then(|answer, _| Ok(Some(answer))).last(), Bid::at_once(|_| Ok(None))];
    meter.trial(PATIENCE, || super::race(bids.into_iter(), meter)).unwrap().flatten()
}

fn first<T>(most: usize, source: BoxedSource<T>, meter: &Meter) -> Vec<T> {
    drained(source, meter).take(most).collect::<Result<_>>().unwrap()
}

/// What the general methods say of some rules.
struct Truth<'a> {
    rules: &'a Rules,
    meter: &'a Meter,
    by_steps: Vec<UBig>,
    /// The least walk of each length that has any.
    least: Vec<Walk>,
}

impl Truth<'_> {
    fn assert_valid(&self, walk: &Walk) {
        assert!(
            walk.start().is_some()
                && check(self.rules, walk, self.meter).unwrap() == Verdict::Valid,
            "{walk} for {:?}",
            self.rules
        );
    }

    /// Tells whether the row has given a walk, or a count other than 0.
    fn holds_against(&self, row: &'static Row, general: &'static Planner) -> bool {
        let Truth { rules, meter, by_steps, least } = self;
        let (rules, meter, total) = (*rules, *meter, by_steps.iter().sum::<UBig>());
        let mut answers = 0;
        for wish in &[Wish::least(), Wish::varied(1)] {
            let Some(walk) = forced(row, rules, |method| method.walk(rules, wish), meter) else {
                continue;
            };
            walk.iter().for_each(|walk| self.assert_valid(walk));
            let key = |walk: &Walk| {
                wish.is_least
                    .then(|| (walk.steps(), (!rules.rule.forbids_revisits()).then(|| walk.clone())))
            };
            assert_eq!(walk.as_ref().map(key), least.first().map(key), "{rules:?}");
            answers += 1;
        }
        let record = Record { walk: None.into(), bound: rules.steps().into() };
        if rules.lengths.exact().is_none()
            && forced(row, rules, |method| method.longest(rules, &record), meter).is_some()
        {
            assert_eq!(
                record.walk.take().map(|walk| walk.steps()),
                least.last().map(Walk::steps),
                "{rules:?}"
            );
            answers += 1;
        }
        if rules.rule.forbids_revisits()
            && let Some(room) = forced(row, rules, |method| method.room(rules), meter)
        {
            assert!(room >= least.last().map(Walk::steps), "{rules:?}");
        }
        if let Some(tally) = forced(row, rules, |method| method.count_up_to(rules, 3), meter) {
            assert_eq!(UBig::from(tally.count), total.clone().min(3u8.into()), "{rules:?}");
        }
        for modulus in [None, Some(Modulus::new(12))] {
            let reduced = |count: UBig| crate::numbers::reduced(count, modulus);
            if let Some(count) = forced(row, rules, |method| method.count(rules, modulus), meter) {
                assert_eq!(reduced(count), reduced(total.clone()), "{rules:?}");
                answers += 1;
            }
            if let Some(counts) =
                forced(row, rules, |method| method.count_by_steps(rules, modulus), meter)
            {
                let padded = |counts: Vec<UBig>| {
                    Vec::from_iter(
                        counts
                            .into_iter()
                            .map(reduced)
                            .chain(std::iter::repeat(UBig::ZERO))
                            .take(99),
                    )
                };
                assert_eq!(padded(first(99, counts, meter)), padded(by_steps.clone()), "{rules:?}");
            }
        }
        if let Some(rows) = forced(row, rules, |method| method.count_by_cell(rules, None), meter) {
            assert_eq!(rows, general.count_by_cell(rules, None, meter).unwrap(), "{rules:?}");
            answers += 1;
        }
        if let Some(draws) = forced(row, rules, |method| method.sample(rules, 2), meter) {
            let draws = first(3, draws, meter);
            assert_eq!(draws.is_empty(), least.is_empty(), "{rules:?}");
            draws.iter().for_each(|walk| self.assert_valid(walk));
            answers += 1;
        }
        answers + self.lists_agree(row, general, &total) > 0 && !least.is_empty()
    }

    fn lists_agree(&self, row: &'static Row, general: &'static Planner, total: &UBig) -> usize {
        let (rules, meter) = (self.rules, self.meter);
        let with_row =
            Box::leak(Box::new(Planner([std::slice::from_ref(row), general.0].concat().leak())));
        let landings = |planner: &'static Planner| {
            let landings = first(99, planner.reach(rules, meter).unwrap().into_source(), meter);
            landings.iter().for_each(|landing| self.assert_valid(&landing.walk));
            Vec::from_iter(landings.iter().map(|landing| (landing.cell, landing.walk.steps())))
        };
        let mut answers = 0;
        if forced(row, rules, |method| method.reach(rules), meter).is_some() {
            assert_eq!(landings(with_row), landings(general), "{rules:?}");
            answers += 1;
        }
        if rules.lengths.exact().is_none() && row.needs != Demands::LENGTHS {
            return answers;
        }
        let middle = total / 2u8;
        let later = first(4, general.list_from(rules, &middle, meter).unwrap(), meter);
        if let Some(walks) = forced(row, rules, |method| method.list(rules, later.first()), meter) {
            assert_eq!(first(3, walks, meter), later[later.len().min(1)..], "{rules:?}");
            answers += 1;
        }
        if let Some(walk) = forced(row, rules, |method| method.nth(rules, &middle), meter) {
            assert_eq!(walk.as_ref(), later.first(), "{rules:?}");
            answers += 1;
        }
        let number = later
            .first()
            .and_then(|walk| forced(row, rules, |method| method.number_of(rules, walk), meter));
        assert!(number.is_none_or(|number| number == middle), "{rules:?}");
        answers
    }
}

#[test]
#[ignore = "a long sweep"]
fn every_row_agrees_with_the_general_methods() {
    let (general, mut unused) = (general(), Vec::from_iter(0..PLANNER.0.len()));
    let mut compare = |rules: &Rules, meter: &Meter| {
        let by_steps = first(99, general.count_by_steps(rules, None, meter).unwrap(), meter);
        let lengths = rules.lengths.least..=rules.lengths.most;
        let least = lengths.filter_map(|steps| {
            first(1, general.list(&rules.with_lengths(steps), None, meter).unwrap(), meter).pop()
        });
        let truth = Truth { rules, meter, by_steps, least: least.collect() };
        for (place, row) in PLANNER.0.iter().enumerate() {
            if truth.holds_against(row, general) {
                unused.retain(|&other| other != place);
            }
        }
    };
    for_random_rules(1200, 12, &mut compare);
    for_random_rules(300, 8, |rules, meter| {
        compare(&Rules { board: Board::plane(), ..rules.clone() }, meter)
    });
    // Random rules hardly ever make a puzzle that can be solved, or need a wide window.
    let (board, plane) = (Board::open(4, 4).unwrap(), Board::plane());
    let puzzle = Query::on(&board)
        .starts([Area::Any])
        .via((1, 1))
        .via((0, 2))
        .rule(Rule::SelfAvoiding)
        .steps(Length::All);
    let far = Query::on(&plane).to((0, 18)).moves("L,R".parse().unwrap()).steps(..=20);
    let leaps = Query::new(&plane, (0, 0), 5)
        .moves("[D40],[R40],[U40L]".parse().unwrap())
        .rule(Rule::SelfAvoiding);
    let across = Query::on(&board).to((3, 3)).rule(Rule::SelfAvoiding).steps(0..=15);
    let sloped = board.clone().with_arrows([(Cell::new(0, 1), crate::Move::Down)]).unwrap();
    let downhill = Query::on(&sloped).to((3, 0)).rule(Rule::SelfAvoiding).steps(0..=12);
    for query in [downhill, puzzle, far, leaps, across] {
        compare(&query.rules().unwrap(), &query.meter());
    }
    // Two can only refute, and two serve only walks too long for the general methods.
    assert!(unused.len() <= 4, "rows {unused:?} never answered");
}

#[test]
fn the_least_walk_of_any_length_is_that_of_the_tables() {
    let (general, random) = (general(), &mut Random::new(1));
    for_random_rules(3000, 12, |rules, meter| {
        let extra = [0, random.below(40), 10u64.pow(17)][random.index(3)];
        let (least, most) = (rules.lengths.least + extra, rules.lengths.most + extra);
        let rule = [Rule::Free, Rule::NoUTurn][random.index(2)];
        let (mut rules, size) =
            (Rules { rule, ..rules.with_lengths(least..=most) }, rules.board.size().unwrap());
        if random.below(3) == 0 {
            rules.board =
                Board::open(size.rows() + random.below(12), size.cols() + random.below(12))
                    .unwrap();
        }
        let mut cell =
            || Cell::new(random.below(size.rows()) as i64, random.below(size.cols()) as i64);
        let more = [cell(), cell()].into_iter().take(extra as usize % 3);
        rules.waypoints.extend(more.filter(|&cell| rules.board.is_open(cell)));
        assert_eq!(
            PLANNER.least(&rules, meter).unwrap(),
            general.least(&rules, meter).unwrap(),
            "{rules:?}"
        );
        if let Some(varied) = PLANNER.walk(&rules, &Wish::varied(extra), meter).unwrap() {
            assert_eq!(
                check(&rules, &varied, meter).unwrap(),
                Verdict::Valid,
                "{varied:?} for {rules:?}"
            );
        }
    });
}

#[test]
fn leaps_agree_with_tables_and_cost_the_same_at_any_length() {
    let (general, random, meter) = (general(), &mut Random::new(3), &Meter::unlimited());
    let sets =
        ["king", "knight", "hex", "hex-odd-r", "knight", "hex-even-r", "hex-odd-q", "hex-even-q"];
    let orders = ["DLRU", "URLD", "LUDR", "RDUL", "DULR"];
    for (moves, order) in sets.iter().cycle().zip(orders.iter().cycle()).take(2000) {
        let [rows, cols] = [(); 2].map(|()| 5 + random.below(3).pow(2) * random.below(8));
        let mut cell = |scale: u64| {
            let [row, col] = [rows, cols]
                .map(|side| [0, side * scale - 1, random.below(side * scale)][random.index(3)]);
            Cell::new(row as i64, col as i64)
        };
        let (small, vast) =
            ([cell(1), cell(1), cell(1)], [cell(1 << 40), cell(1 << 40), cell(1 << 40)]);
        let rules = |board: Result<Board>, [start, goal, other]: [Cell; 3], steps: u64| {
            let query = Query::on(&board.unwrap())
                .starts([start])
                .goals([goal, [goal, other][steps as usize % 2]]);
            let query = query.moves(moves.parse().unwrap()).order(order.parse().unwrap());
            query.steps(steps..=steps + steps % 3).rules().unwrap()
        };
        let near = rules(Board::open(rows, cols), small, random.below(8).pow(2) + random.below(3));
        assert_eq!(
            PLANNER.least(&near, meter).unwrap(),
            general.least(&near, meter).unwrap(),
            "{near:?}"
        );

        let far = rules(
            Board::open(rows << 40, cols << 40),
            vast,
            (1 << random.below(59)) + random.below(6),
        );
        let walk = meter.trial(1 << 20, || PLANNER.least(&far, meter)).unwrap();
        let walk = walk.unwrap_or_else(|| panic!("too slow: {far:?}"));
        assert!(
            walk.is_none_or(|walk| check(&far, &walk, meter).unwrap() == Verdict::Valid),
            "{far:?}"
        );
    }
}

#[test]
fn motzkin_words_count_as_the_search_does() {
    let (general, random, meter) = (general(), &mut Random::new(4), &Meter::unlimited());
    let mut counted = 0;
    for _ in 0..1500 {
        let [rows, cols] = [(); 2].map(|()| 2 + random.index(4));
        let [start, goal] = [(); 2].map(|()| (random.index(rows), random.index(cols)));
        let (ends, walls) = ([start, [start, goal, goal][random.index(3)]], random.below(3));
        let board = Board::from_fn(rows, cols, |row, col| {
            ends.contains(&(row, col)) || random.below(12) >= walls
        });
        let [start, goal] = ends.map(|(row, col)| (row as i64, col as i64));
        let query = Query::on(&board.unwrap()).starts([start]).to(goal).rule(Rule::SelfAvoiding);
        let query = if random.below(3) == 0 {
            query.steps(Length::All)
        } else {
            query.steps(random.below(2)..)
        };
        let rules = &query.rules().unwrap();
        let modulus = [None, Some(Modulus::new(7))][random.index(2)];
        if let Some(bid) = Motzkin.count(rules, modulus) {
            let count = crate::numbers::reduced(alone(Some(bid), meter).unwrap(), modulus);
            assert_eq!(count, general.count(rules, modulus, meter).unwrap(), "{rules:?}");
            counted += usize::from(count > UBig::ONE);
        }
    }
    assert!(counted > 400, "{counted}");
}

/// The boards above fit one tile.
#[test]
fn bitboards_agree_with_tables_across_tiles() {
    let (general, random, meter) = (general(), &mut Random::new(2), &Meter::unlimited());
    let sets =
        ["king", "octile", "knight", "hex", "hex-odd-r", "hex-even-q", "four", "[D9R],[U9L],L,R"];
    for moves in sets.iter().cycle().take(160) {
        let [rows, cols] = [(); 2].map(|()| 5 + random.index(30));
        let ends = [(); 2].map(|()| (random.index(rows), random.index(cols)));
        let board = Board::from_fn(rows, cols, |row, col| {
            ends.contains(&(row, col)) || random.below(4) > 0
        })
        .unwrap();
        let [start, goal] = ends.map(|(row, col)| (row as i64, col as i64));
        let query = Query::on(&board).starts([start]).to(goal).moves(moves.parse().unwrap());
        let rules =
            query.first_arrival(random.below(2) == 0).steps(random.below(60)..=60).rules().unwrap();
        assert_eq!(
            PLANNER.least(&rules, meter).unwrap(),
            general.least(&rules, meter).unwrap(),
            "{rules:?}"
        );
    }
}
