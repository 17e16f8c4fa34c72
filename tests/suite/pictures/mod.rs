//! Pictures: what they show, and that they fit.

mod other_moves;
mod puzzles;

use exactwalk::{
    Board, Query, Rule, Walk, Weights,
    formats::WeightsReader,
    pictures::Picture,
    splits::{Amount, SplitQuery},
};

use crate::support::{
    oracle::{Case, RULES, open_art, random_art},
    program::run_in,
};

fn text_of(query: &Query, moves: &str) -> String {
    Picture::of_walk(query, &moves.parse().unwrap()).unwrap().to_text(80, 24)
}

#[test]
fn a_walk_shows_walls_direction_and_ends() {
    let board = Board::from_fn(2, 3, |row, col| (row, col) != (0, 1)).unwrap();
    let expected = "4 steps from 0,0 to 0,2\nS   ██  G\n↓       ↑\n╰─→───→─╯\nS start; G goal; cells 0,0 to 1,2\n";
    assert_eq!(text_of(&Query::new(&board, (0, 0), 4).to((0, 2)), "DRRU"), expected);
}

#[test]
fn a_bounce_is_drawn_once_with_its_count_however_it_is_typed() {
    let board = Board::open(2, 2).unwrap();
    let query = Query::new(&board, (0, 0), 11);
    let text = text_of(&query, "D(RL)5");
    assert!(text.contains("* repeated 5 times") && text.contains('═'), "{text}");
    assert_eq!(text, text_of(&query, "DRLRLRLRLRL"));
}

#[test]
fn a_wrong_walk_stops_at_its_first_bad_step() {
    let board = Board::open(1, 3).unwrap();
    let text = text_of(&Query::new(&board, (0, 0), 5).rule(Rule::NoUTurn), "RRLLL");
    assert!(text.starts_with("WRONG: step 3") && text.contains("S─→─X─═─╴"), "{text}");
}

#[test]
fn a_small_split_shows_its_figures_and_sums() {
    let weights = Weights::from_rows(&[[20u8, 0], [10, 10]]).unwrap();
    let split = SplitQuery::new(&weights).measure(&"SEES".parse().unwrap()).unwrap();
    let text = Picture::of_weights(&weights, Some(&split), 1).to_text(80, 24);
    let expected = "North-east 2.0, south-west 2.0\n╻\n┃ 2.0   0.0\n┗━━━━━━━━━━━┓\n  1.0   1.0 ┃\n            ╹\ncells 0,0 to 1,1\n";
    assert_eq!(text, expected);
}

fn assert_fits(picture: &Picture, columns: usize, lines: usize) {
    let text = picture.to_text(columns, lines);
    assert!(
        text.lines().count() <= lines && text.lines().all(|line| line.chars().count() <= columns),
        "{text}"
    );
    assert!(!text.contains('\x1b') && picture.to_coloured_text(columns, lines).contains('\x1b'));
    let svg = picture.to_svg();
    assert!(svg.len() < 5_000_000 && svg.ends_with("</svg>\n") && !svg.contains("NaN"));
}

#[test]
fn any_walk_on_any_board_fits_the_terminal() {
    let random = &mut fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let (rows, cols) = (random.usize(1..90), random.usize(1..90));
        let art = [Vec::new(), open_art(rows, cols), random_art(rows, cols, 5, random)]
            [random.usize(..3)]
        .clone();
        let times = 10u64.pow(random.u32(..18));
        let mut item = || {
            format!(
                "({}){}",
                random.choice(["D", "RL", "DRU", "URDL", "L", "UL"]).unwrap(),
                random.u64(..=times) / 4
            )
        };
        let walk: Walk = [item(), item(), item()].concat().parse().unwrap();
        let case = Case::random(art, RULES[round % 2], walk.steps() as usize, random);
        let board = case.board();
        assert_fits(
            &Picture::of_walk(&case.query(&board), &walk).unwrap(),
            random.usize(50..120),
            random.usize(14..50),
        );
    }
}

#[test]
#[ignore = "it draws a picture of the greatest size"]
fn noise_at_full_size_stays_under_five_megabytes() {
    let random = &mut fastrand::Rng::with_seed(2);
    for (rows, cols) in [(1, 1), (1, 3000), (3000, 2), (540, 540), (1024, 1024)] {
        let weights = Weights::from_fn(rows, cols, |_, _| random.u64(..256)).unwrap();
        let split = SplitQuery::new(&weights).closest().unwrap();
        let picture = Picture::of_weights(&weights, Some(split.split()), 0);
        assert_fits(&picture, 80, 24);
        assert!(picture.to_png().unwrap().len() < 5_000_000);
    }
    let board =
        Board::from_fn(1024, 1024, |row, col| row + col < 2 || random.u8(..100) > 15).unwrap();
    for steps in [50_000, 1_000_000] {
        let query = Query::new(&board, (0, 0), steps).rule(Rule::NoUTurn);
        assert_fits(
            &Picture::of_walk(&query, &query.varied_walk(1).unwrap().found().unwrap()).unwrap(),
            80,
            24,
        );
    }
}

#[test]
fn the_program_keeps_pictures_off_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |line: &str| run_in(folder.path(), &line.split(' ').collect::<Vec<_>>(), "2 0\n1 1\n");
    let file = |name| std::fs::read(folder.path().join(name)).unwrap();
    run("walk --steps 1 --show --draw a.svg").gives(0, "D\n").says("↓");
    run("walk --steps 1 --to 1,1 --show").gives(1, "IMPOSSIBLE\n").says("G goal");
    run("reach --size 1x2 --steps 1 --show --draw b.PNG").gives(0, "0,1 R\n").says("S ●");
    run("split - --show").gives(0, "SEES\n").says("┗");
    assert!(file("a.svg").starts_with(b"<svg") && file("b.PNG").starts_with(b"\x89PNG"));
    run("walk --steps 1 --draw c.gif").gives(2, "").says(".svg or .png");
    run("walk --steps 1 --draw missing/c.svg").gives(2, "").says("missing/c.svg");
}

#[test]
fn parts_have_their_sums_and_a_raster_its_place() {
    let row = format!("{}{}\n", "-1 ".repeat(30), "1500 ".repeat(90));
    let header =
        "ncols 120\nnrows 40\nxllcorner -20\nyllcorner 10\ncellsize 0.5\nNODATA_value -1\n";
    let file = WeightsReader::new().read((header.to_owned() + &row.repeat(40)).as_bytes()).unwrap();
    for count in [2, 3, 90, 900] {
        let parts = SplitQuery::new(file.weights()).closest_parts(count).unwrap().split().clone();
        let sum = format!("{:#}", Amount::new(parts.sums()[0], 0));
        let picture = Picture::of_file(&file, Some(parts));
        assert_fits(&picture, 80, 24);
        let svg = picture.to_svg();
        assert!(sum.contains(',') && svg.matches(&sum).count() > count / 2, "{count}");
        assert!(svg.contains("no data") && svg.contains("longitude -20 to 40, latitude 10 to 30"));
    }
}
