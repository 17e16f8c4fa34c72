//! Questions that a person rules out at a glance, and a search would take minutes over.

use exactwalk::{Answer, Board, Moves, Query, Rule, Waypoint};

use crate::support::work::within_work;

#[test]
fn plain_impossibilities_are_told_at_once() {
    let square = |side| Query::on(&Board::open(side, side).unwrap()).rule(Rule::SelfAvoiding);
    let (hundred, dozen) = (square(20).steps(100), square(12).to((11, 11)).rule(Rule::NoTouching));
    let (pin, across) = (|text: &str| text.parse::<Waypoint>().unwrap(), square(24).to((23, 23)));
    let plane = Query::on(&Board::plane()).steps(0..);
    let questions = [
        (hundred.clone().via((5, 6)).via((1, 10)).via((5, 6)), "second-visit"),
        (hundred.clone().via(pin("5,5@20")).via(pin("5,5@40")), "second-visit"),
        (hundred.clone().to((19, 19)).via(pin("19,19@60")), "second-visit"),
        (
            hundred.clone().rule(Rule::NoTouching).via(pin("5,5@20")).via(pin("5,6@41")),
            "stops-touch",
        ),
        (hundred.rule(Rule::NoTouchingCorners).starts([(5, 5)]).to((6, 6)), "stops-touch"),
        (square(12).starts([(0, 2)]).to((2, 11)).steps(77).via((11, 2)).via((2, 0)), "legs-cross"),
        (dozen.clone().steps(112), "no-room"),
        (dozen.steps(76).moves(Moves::KING), "no-room"),
        (across.clone().steps(238).turns(118..).straight(3..), "runs"),
        (across.steps(240).turns(0..=58).straight(1..=3), "runs"),
        (plane.clone().steps(100_000).moves(Moves::KING).to((100_001, 1)), "too-far"),
        (plane.clone().steps(100_001).moves(Moves::KNIGHT).to((1, 1)), "parity"),
        (plane.clone().to((3, 3)).turns(0), "runs"),
        (plane.clone().to((0, 1)).moves("[DR],[DL],[UR],[UL]".parse().unwrap()), "stranded"),
        (plane.to((3, 3)).via(pin("9,9@3")).rule(Rule::SelfAvoiding), "clues-too-far"),
    ];
    for (query, word) in questions {
        let Answer::Impossible(why) = within_work(&query, 5).walk().unwrap() else {
            panic!("{query:?}")
        };
        assert_eq!(why.word(), word, "{query:?}");
    }
}
