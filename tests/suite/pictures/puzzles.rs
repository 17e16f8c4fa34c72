//! Pictures of starts and goals by name, waypoints, clues, thin walls and contest cases.

use exactwalk::{Area, Board, Cell, Clue, ClueKind, Query, Waypoint, pictures::Picture};

use super::text_of;

#[test]
fn a_walk_has_its_own_ends_among_those_that_it_might_have() {
    let board = Board::open(2, 3).unwrap();
    let query = Query::on(&board).starts([Area::Left]).goals([Area::Right]).steps(..=3);
    let text = text_of(&query, "1,0 RR");
    assert!(text.contains("s   ·   g\n\nS─→───→─G\n") && text.contains("s may start"), "{text}");
    assert_eq!(Picture::of_board(&query).unwrap().title(), "Walks of up to 3 steps from the left");
}

#[test]
fn waypoints_show_their_order_or_step_and_clues_their_numbers() {
    let board = Board::open(1, 4).unwrap();
    let query = Query::on(&board).via((0, 1)).via(Waypoint::at_step((0, 2), 2)).via((0, 3));
    let text = text_of(&query, "RRR");
    assert!(text.contains("S─→─1─→─@2→E,2\n"), "{text}");
    let clues = [Clue::new((0, 0), 10), Clue::new((0, 3), 25)];
    let text = text_of(&Query::on(&board).clues(ClueKind::Order, &clues).unwrap(), "RRR");
    assert!(text.contains("10→───→───→─25\n"), "{text}");
}

#[test]
fn thin_walls_are_drawn_or_their_absence_is_noted() {
    let wall = [(Cell::new(0, 0), Cell::new(0, 1))];
    let board = Board::open(2, 2).unwrap().with_thin_walls(wall).unwrap();
    let text = text_of(&Query::on(&board), "DRU");
    assert!(text.contains("┏━━━┳━━━┓\n┃ S ┃ E ┃\n┃ ↓ ╹ ↑ ┃\n┃ ╰─→─╯ ┃\n┗━━━━━━━┛\n"), "{text}");
    let picture =
        Picture::of_bare_board(&Board::open(30, 30).unwrap().with_thin_walls(wall).unwrap());
    assert!(picture.to_text(80, 40).contains("no room") && !picture.to_svg().contains("no room"));
}

#[test]
fn a_contest_case_shows_its_own_answer() {
    let text = |problem: &str, input, index, output| {
        let picture = Picture::of_case(problem.parse().unwrap(), input, index, output).unwrap();
        picture.map_or(String::new(), |picture| picture.to_text(200, 24))
    };
    let mazes = "2 2 1 1 2 2 2\n2 2 1 1 2 2 3\n";
    assert!(
        text("maze-escape", mazes, 0, None).ends_with("╰─→─G\nS start; G goal; cells 1,1 to 2,2\n")
    );
    assert!(text("maze-escape", mazes, 1, None).starts_with("Case 2: impossible: "));
    assert!(text("maze-escape", mazes, 1, Some("dr\nrrr")).contains("S─→───→─X"));
    assert!(text("maze-escape", mazes, 1, Some("dr")).contains("ends before the answer"));
    assert_eq!(text("maze-escape", mazes, 2, None), "");
    assert!(text("go-there-exactly", "4 7 4 7 0\n0 0 0 1 1", 1, Some("\nR")).contains("S─→─G"));
    let split = text("division", "1\n2\n2 0\n1 1\n", 0, Some("SESE"));
    assert!(split.contains("sums to 3") && split.contains('┗'), "{split}");
    let marked_up =
        Picture::of_case("division".parse().unwrap(), "1\n1\n0\n", 0, Some("<b>")).unwrap();
    assert!(!marked_up.unwrap().to_svg().contains("<b>"));
}
