//! Tracks and tours past the oracle's sizes: that they are found, and where they go.

use std::collections::HashSet;

use exactwalk::{Area, Board, Cell, Length, Moves, Query, Rule, Verdict, Walk, Waypoint};

fn across(rows: u64, cols: u64) -> Query {
    Query::on(&Board::open(rows, cols).unwrap()).starts([Area::Left]).goals([Area::Right])
}

fn valid(query: &Query, seed: u64) -> Walk {
    let walk = query.varied_walk(seed).unwrap().found().unwrap();
    assert_eq!(query.check(&walk).unwrap(), Verdict::Valid, "{walk} for {query:?}");
    walk
}

#[test]
fn tracks_differ_and_spread_over_the_board() {
    for rule in [Rule::SelfAvoiding, Rule::NoTouching, Rule::NoTouchingCorners] {
        let query = across(12, 20).steps(61).rule(rule);
        let cells = |walk: Walk| HashSet::<Cell>::from_iter(walk.cells(walk.start().unwrap()));
        let tracks = Vec::from_iter((0..100).map(|seed| cells(valid(&query, seed))));
        // Each of twelve blocks of 4x5 cells has about its share of all the tracks' cells.
        let block = |cell: &Cell| (cell.row() / 4 * 4 + cell.col() / 5) as usize;
        let mut visits = [0; 12];
        tracks.iter().flatten().for_each(|cell| visits[block(cell)] += 1);
        assert!(visits.iter().all(|visits| (300..800).contains(visits)), "{rule}: {visits:?}");
        let on_rim = |cell: &&Cell| [0, 11].contains(&cell.row()) || [0, 19].contains(&cell.col());
        assert!(tracks.iter().flatten().filter(on_rim).count() < 6200 / 3, "{rule}");
        let blocks =
            |track: &HashSet<Cell>| HashSet::<usize>::from_iter(track.iter().map(block)).len();
        assert!(tracks.iter().filter(|track| blocks(track) >= 7).count() >= 85, "{rule}");
        let shared = tracks.windows(2).map(|pair| pair[0].intersection(&pair[1]).count());
        assert!(shared.sum::<usize>() < 99 * 62 * 2 / 5, "{rule}");
    }
}

#[test]
fn tracks_with_few_turns_differ_among_walls() {
    let board = Board::from_fn(20, 30, |row, col| row % 7 < 4 || col % 8 < 5).unwrap();
    let query = Query::on(&board).starts([Area::Left]).goals([Area::Right]).steps(81).turns(..=10);
    let query = query.rule(Rule::NoTouchingCorners);
    let cells = |walk: Walk| HashSet::<Cell>::from_iter(walk.cells(walk.start().unwrap()));
    let tracks = Vec::from_iter((0..20).map(|seed| cells(valid(&query, seed))));
    for track in &tracks {
        let alike = tracks.iter().filter(|other| other.intersection(track).count() > 41);
        assert!(alike.count() <= 6);
    }
}

#[test]
fn a_start_of_the_wrong_colour_is_passed_over() {
    let query = Query::on(&Board::plane()).starts([(-73, -8), (82, -26)]).to((-75, 8));
    let query = query.via((19, -50)).via((41, 23)).rule(Rule::NoTouchingCorners).steps(7895);
    let walk = query.walk().unwrap().found().unwrap();
    assert_eq!(walk.start(), Some((82, -26).into()));
    assert_eq!(query.check(&walk).unwrap(), Verdict::Valid);
}

#[test]
fn long_tracks_keep_every_constraint() {
    let base = across(30, 30).rule(Rule::NoTouchingCorners).steps(151);
    let round = base.clone().starts([(5, 5)]).goals([(5, 5)]).steps(120);
    let queries = [
        base.clone().steps(351),
        base.clone().steps(201).turns(20..=40),
        base.clone().straight(3..=8),
        base.clone().turns(100..).first_arrival(true),
        base.clone().via((3, 25)).via((26, 4)),
        base.clone().via(Waypoint::at_step((15, 15), 50)).via(Waypoint::at_step((3, 25), 120)),
        base.clone().rule(Rule::NoTouching).moves(Moves::KING),
        base.clone().rule(Rule::NoTouching).moves(Moves::HEX_ODD_Q).turns(30..=60),
        base.clone().rule(Rule::SelfAvoiding).moves("D,L,R,[UR]".parse().unwrap()),
        round.clone(),
        round.straight(2..).via((20, 20)),
        Query::new(&Board::plane(), (0, 0), 1000).rule(Rule::NoTouching),
    ];
    for query in &queries {
        assert_ne!(valid(query, 1), valid(query, 2));
    }
}

#[test]
fn tours_fill_large_boards() {
    for (moves, side) in [(Moves::KNIGHT, 50), (Moves::KING, 31), (Moves::HEX_EVEN_R, 20)] {
        let board = Board::open(side, side).unwrap();
        let tours = Query::on(&board).moves(moves).rule(Rule::SelfAvoiding).steps(Length::All);
        assert_eq!(valid(&tours, 1).steps(), side * side - 1);
        assert_eq!(valid(&tours.to((0, 0)), 1).steps(), side * side);
    }
}

#[test]
fn fillings_end_anywhere_and_wind_differently() {
    let (open, walled) = (Board::open(15, 15), Board::from_fn(15, 15, |row, col| row + col > 0));
    let (open, walled) = (Query::on(&open.unwrap()), Query::on(&walled.unwrap()).starts([(0, 1)]));
    let moves = [Moves::FOUR, Moves::KING, Moves::HEX_ODD_R, Moves::KNIGHT];
    for query in
        moves.map(|moves| open.clone().moves(moves)).into_iter().chain([walled.moves(Moves::KING)])
    {
        let query = query.rule(Rule::SelfAvoiding).steps(Length::All);
        let cells = |walk: Walk| Vec::from_iter(walk.cells(query.start_of(&walk).unwrap()));
        let fillings = Vec::from_iter((0..100).map(|seed| cells(valid(&query, seed))));
        let block = |cells: &Vec<Cell>| cells.last().map(|end| (end.row() / 5, end.col() / 5));
        assert_eq!(HashSet::<_>::from_iter(fillings.iter().map(block)).len(), 9, "{query:?}");
        // A spiral has been all round the rim by its 60th step.
        let on_rim = |cell: &&Cell| cell.row() % 14 == 0 || cell.col() % 14 == 0;
        let early = fillings.iter().flat_map(|cells| &cells[..60]).filter(on_rim).count();
        assert!(early < 100 * 30, "{early} for {query:?}");
    }
}

#[test]
fn waypoints_cost_nothing_for_the_length() {
    let plane = Board::plane();
    for rule in [Rule::Free, Rule::NoUTurn] {
        let query = Query::new(&plane, (0, 0), 10u64.pow(18))
            .via((-7, 1_000_000))
            .via((5, 5))
            .to((3, 3))
            .rule(rule);
        let walk = query.walk().unwrap().found().unwrap();
        assert_eq!(query.check(&walk).unwrap(), Verdict::Valid);
        assert!(walk.compact().to_string().starts_with("D4999999999989"), "{walk}");
    }
}

#[test]
fn a_varied_walk_needs_only_the_cells_that_it_strays_to() {
    let plane = Board::plane();
    for steps in [400, 10u64.pow(18)] {
        let query = Query::new(&plane, (0, 0), steps).to((5, 7)).moves(Moves::KING);
        assert_ne!(valid(&query, 1), valid(&query, 2));
    }
    valid(&Query::new(&plane, (0, 0), 400).moves(Moves::HEX).rule(Rule::NoUTurn), 2);
    // These leave that window.
    valid(&Query::new(&plane, (0, 0), 150).moves(Moves::KING).turns(0), 1);
}

/// A seed gives the same answer on every machine. A release may change these, but nothing else may.
#[test]
fn seeded_answers_are_pinned() {
    let walled = Board::from_fn(6, 6, |row, col| (row, col) != (2, 3)).unwrap();
    let mut answers = Vec::new();
    for board in [&Board::plane(), &Board::open(6, 6).unwrap(), &walled] {
        for rule in [Rule::Free, Rule::NoUTurn, Rule::SelfAvoiding, Rule::NoTouching] {
            let query = Query::new(board, (0, 0), 12).to((4, 4)).rule(rule);
            answers.push(format!(
                "{} {}",
                valid(&query, 7),
                query.sample(7).unwrap().next().unwrap().unwrap()
            ));
        }
    }
    answers.push(
        valid(&across(12, 20).steps(61).rule(Rule::NoTouchingCorners).turns(10..=16), 7)
            .compact()
            .to_string(),
    );
    assert_eq!(answers.join("\n"), include_str!("seeded_answers.txt").trim_end());
}
