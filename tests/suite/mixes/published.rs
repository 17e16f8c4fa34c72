//! Published values, for other moves and rules.

use exactwalk::{Area, Board, Length, Moves, Query, Rule};

fn terms(query: Query) -> Vec<u64> {
    query.count_by_steps(None).unwrap().map(|row| row.unwrap().count().to_u64().unwrap()).collect()
}

#[test]
fn sequences_on_the_plane() {
    let plane = Board::plane();
    let (walks, closed) = (|| Query::on(&plane), || Query::on(&plane).to((0, 0)));
    // OEIS A173380, A094061, A002898 and A001334.
    assert_eq!(
        terms(walks().rule(Rule::NoTouching).steps(1..=9)),
        [4, 12, 28, 68, 164, 396, 940, 2244, 5324]
    );
    assert_eq!(
        terms(closed().moves(Moves::KING).steps(2..=8)),
        [8, 24, 216, 1200, 8840, 58800, 423_640]
    );
    for hexes in
        [Moves::HEX, Moves::HEX_ODD_R, Moves::HEX_EVEN_R, Moves::HEX_ODD_Q, Moves::HEX_EVEN_Q]
    {
        assert_eq!(
            terms(closed().moves(hexes.clone()).steps(2..=7)),
            [6, 12, 90, 360, 2040, 10080]
        );
        assert_eq!(
            terms(walks().moves(hexes).rule(Rule::SelfAvoiding).steps(1..=6)),
            [6, 30, 138, 618, 2730, 11946]
        );
    }
}

#[test]
fn moves_without_opposites() {
    let quarter = Board::open(10u64.pow(18), 10u64.pow(18)).unwrap();
    // OEIS A135404, Gessel's walks.
    let gessel = Query::on(&quarter).to((0, 0)).moves("L,R,[DR],[UL]".parse().unwrap());
    assert_eq!(terms(gessel.steps(2..=10)), [2, 0, 11, 0, 85, 0, 782, 0, 8004]);
    // OEIS A001850, the central Delannoy numbers.
    for (side, count) in (1..).zip([3, 13, 63, 321, 1683]) {
        let query = Query::on(&quarter).to((side, side)).moves("D,R,[DR]".parse().unwrap());
        assert_eq!(query.steps(..=1000).count().unwrap(), count.into());
    }
}

#[test]
fn knights_tours() {
    // OEIS A165134.
    let board = Board::open(5, 5).unwrap();
    let tours = Query::on(&board).starts([Area::Any]).moves(Moves::KNIGHT).rule(Rule::SelfAvoiding);
    assert_eq!(tours.steps(Length::All).count().unwrap(), 1728.into());
}

#[test]
fn the_longest_walks_that_do_not_touch() {
    // OEIS A331968.
    for (side, cells) in (1..).zip([1, 3, 7, 11, 17, 24]) {
        let board = Board::open(side, side).unwrap();
        let longest = Query::on(&board)
            .starts([Area::Any])
            .rule(Rule::NoTouching)
            .longest()
            .unwrap()
            .found()
            .unwrap();
        assert_eq!((longest.walk().steps() + 1, longest.stopped()), (cells, None));
    }
}
