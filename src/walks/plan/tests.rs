//! Each method, forced, against the general one.

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::{
    Method,
    counting::{count_by, count_by_cell_by, count_by_steps_by},
    finding::{Shortcut, any_by, shortest_by},
    landings::reach_by,
    listing::{list_by, number_by, sample_by},
    longest::longest_by,
};
use crate::{
    grid::{Area, Board, Cell},
    limits::{Limits, Meter},
    notation::Walk,
    numbers::{Modulus, Random},
    walks::{
        Length, Query, Rule,
        examples::for_random_rules,
        rules::{Rules, Verdict, check},
        stream::BoxedSource,
        totals::CellCount,
    },
};

/// All that two right methods must agree on.
#[derive(Debug, PartialEq)]
struct Answers {
    counts: [UBig; 2],
    by_steps: Vec<UBig>,
    by_cell: Vec<CellCount>,
    first_walks: Vec<Walk>,
    from_the_middle: Vec<Walk>,
    least_and_most_steps: Option<[u64; 2]>,
    landings: Vec<(Cell, u64)>,
}

fn first<T>(most: usize, mut source: BoxedSource<T>, meter: &Meter) -> Vec<T> {
    std::iter::from_fn(|| source.next(meter).unwrap()).take(most).collect()
}

fn answers(method: &Method, rules: &Rules, meter: &Meter) -> Answers {
    let method = || method.clone();
    let assert_valid = |walk: &Walk| {
        assert_eq!(
            check(rules, walk, meter).unwrap(),
            Verdict::Valid,
            "{walk} by {:?} for {rules:?}",
            method()
        )
    };
    let counts = [None, Some(Modulus::new(12))]
        .map(|modulus| count_by(method(), rules, modulus, meter).unwrap());
    let mut by_steps = first(100, count_by_steps_by(method(), rules, None, meter).unwrap(), meter);
    while by_steps.pop_if(|count| count.is_zero()).is_some() {}
    let middle = &counts[0] / 2u8;
    let [first_walks, from_the_middle] = [&UBig::ZERO, &middle]
        .map(|skip| first(5, list_by(method(), rules, skip, meter).unwrap(), meter));
    if let (Some(walk), Some(_)) = (from_the_middle.first(), rules.lengths.exact()) {
        assert_eq!(number_by(method(), rules, walk, meter).unwrap(), middle, "{rules:?}");
    }
    let shortest = shortest_by(method(), rules, meter).unwrap().found();
    let longest = longest_by(method(), rules, meter).unwrap().map(|longest| longest.walk);
    let varied = any_by(method(), rules, Some(Random::new(1)), meter).unwrap().found();
    let draws = first(3, sample_by(method(), rules, Random::new(2), meter).unwrap(), meter);
    let landings = first(100, reach_by(method(), rules, meter).unwrap().into_source(), meter);
    assert_eq!([varied.is_some(), !draws.is_empty()], [shortest.is_some(); 2], "{rules:?}");
    assert!(rules.rule.forbids_revisits() || shortest.as_ref() == first_walks.first(), "{rules:?}");
    let to_landings = landings.iter().map(|landing| &landing.walk);
    shortest
        .iter()
        .chain(&longest)
        .chain(&varied)
        .chain(&draws)
        .chain(to_landings)
        .for_each(assert_valid);
    Answers {
        counts,
        by_steps,
        by_cell: count_by_cell_by(method(), rules, None, meter).unwrap(),
        first_walks,
        from_the_middle,
        least_and_most_steps: shortest
            .zip(longest)
            .map(|(shortest, longest)| [shortest.steps(), longest.steps()]),
        landings: landings.iter().map(|landing| (landing.cell, landing.walk.steps())).collect(),
    }
}

#[test]
fn every_method_agrees_with_the_general_one() {
    let mut used = BTreeSet::new();
    let mut compare = |rules: &Rules, meter: &Meter| {
        let general = answers(&Method::general(rules), rules, meter);
        for method in Method::all(rules) {
            assert_eq!(answers(&method, rules, meter), general, "{method:?} for {rules:?}");
            if !general.first_walks.is_empty() {
                used.extend(format!("{method:?}").split('(').next().map(str::to_owned));
            }
        }
    };
    for_random_rules(2500, 12, &mut compare);
    // Random rules hardly ever make a puzzle that can be solved.
    let board = Board::open(4, 4).unwrap();
    let puzzle = Query::on(&board).starts([Area::Any]).via((1, 1)).via((0, 2));
    let puzzle = puzzle.rule(Rule::SelfAvoiding).steps(Length::All);
    compare(&puzzle.rules().unwrap(), &puzzle.meter());
    assert_eq!(used.len(), Method::KINDS, "only {used:?} came up");
}

#[test]
fn every_shortcut_finds_the_general_method_s_walk() {
    let (mut used, random) = (BTreeSet::new(), &mut Random::new(1));
    for_random_rules(3000, 12, |rules, meter| {
        let extra = [0, random.below(40), 10u64.pow(17)][random.index(3)];
        let (least, most) = (rules.lengths.least + extra, rules.lengths.most + extra);
        let rule = [Rule::Free, Rule::NoUTurn][random.index(2)];
        let mut rules = Rules { rule, first_arrival: false, ..rules.with_lengths(least..=most) };
        let size = rules.board.size().unwrap();
        if random.below(3) == 0 {
            rules.board =
                Board::open(size.rows() + random.below(12), size.cols() + random.below(12))
                    .unwrap();
        }
        let mut cell =
            || Cell::new(random.below(size.rows()) as i64, random.below(size.cols()) as i64);
        let more = [cell(), cell()].into_iter().take(extra as usize % 3);
        rules.waypoints.extend(more.filter(|&cell| rules.board.is_open(cell)));
        let rules = &rules;
        let Some(shortcut) = Shortcut::of(&Method::Tables, rules, false) else { return };
        let least = shortcut.find(rules, None, meter).unwrap();
        assert_eq!(least, shortest_by(Method::Tables, rules, meter).unwrap().found(), "{rules:?}");
        if let Some(varied) = shortcut.find(rules, Some(Random::new(extra)), meter).unwrap() {
            assert_eq!(
                check(rules, &varied, meter).unwrap(),
                Verdict::Valid,
                "{varied:?} for {rules:?}"
            );
        }
        used.extend(least.map(|_| shortcut));
    });
    assert_eq!(used.len(), 3);
}

/// The boards above fit one tile.
#[test]
fn bitboards_agree_with_tables_across_tiles() {
    let (random, meter) = (&mut Random::new(2), &Meter::new(&Limits::default()));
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
        let rules = query.steps(random.below(60)..=60).rules().unwrap();
        let by_tables = shortest_by(Method::Tables, &rules, meter).unwrap().found();
        assert_eq!(Shortcut::Bitboards.find(&rules, None, meter).unwrap(), by_tables, "{rules:?}");
    }
}
