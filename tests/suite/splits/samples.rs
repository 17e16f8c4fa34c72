//! Published values, and the wording of borders and reasons.

use exactwalk::{
    Answer, Error, Move, Weights,
    splits::{Amount, Border, NoSplit, SplitQuery},
};

fn halves<const N: usize>(rows: &[[u64; N]]) -> Answer<String, NoSplit> {
    let weights = Weights::from_rows(rows).unwrap();
    SplitQuery::new(&weights).exact().unwrap().map(|split| split.border().to_string())
}

fn reason(answer: Answer<String, NoSplit>) -> NoSplit {
    let Answer::Impossible(why) = answer else { panic!("{answer:?}") };
    why
}

#[test]
fn the_samples_of_division_hold() {
    assert_eq!(reason(halves(&[[0, 1, 0], [0, 2, 0], [0, 1, 0]])).word(), "no-staircase");
    assert_eq!(halves(&[[2, 0], [1, 1]]).found().unwrap(), "SEES");
    let weights = Weights::from_rows(&[[2u8, 0, 2], [0, 0, 2], [0, 0, 2]]).unwrap();
    let query = SplitQuery::new(&weights);
    assert_eq!(query.exact().unwrap().found().unwrap().north_east(), 4);
    assert_eq!(query.measure(&"EESSES".parse().unwrap()).unwrap().gap(), 0);
}

#[test]
fn a_grid_with_a_connected_split_may_have_no_staircase() {
    let rows = [[50, 85, 9, 33], [301, 46, 40, 19], [105, 29, 11, 12], [20, 13, 23, 16]];
    assert_eq!(reason(halves(&rows)).word(), "no-staircase");
}

#[test]
fn an_empty_grid_keeps_cells_on_both_sides() {
    for (rows, cols) in [(1, 2), (2, 1), (3, 3)] {
        let weights = Weights::from_fn(rows, cols, |_, _| 0).unwrap();
        let split = SplitQuery::new(&weights).exact().unwrap().found().unwrap();
        assert!(split.border().is_north_east(0, cols - 1));
        assert!(!split.border().is_north_east(rows - 1, 0));
    }
}

#[test]
fn division_gives_one_empty_cell_to_the_south_west() {
    assert_eq!(exactwalk::problems::division(&[[0]]).unwrap().found().unwrap().to_string(), "ES");
}

#[test]
fn reasons_give_their_numbers_in_the_units_of_the_file() {
    let odd = reason(halves(&[[1200, 51]]));
    assert_eq!(odd.to_string(), "the total, 1251, is odd, so no staircase halves it");
    assert_eq!(
        odd.in_decimals(2).to_string(),
        "the total, 12.51, ends in an odd digit, so no staircase halves it"
    );
    assert_eq!(
        reason(halves(&[[50, 100]])).in_decimals(2).to_string(),
        "every weight is a multiple of 0.50, so no staircase leaves 0.75 on the north-east side"
    );
    assert_eq!(reason(halves(&[[2, 2, 2]])).word(), "common-divisor");
    assert_eq!(Amount::new(u64::MAX, 21).to_string(), "0.018446744073709551615");
}

#[test]
fn a_border_reads_back_and_names_its_faults() {
    let border: Border = " eSse\nE ".parse().unwrap();
    assert_eq!((border.to_string().as_str(), border.rows(), border.cols()), ("ESSEE", 2, 3));
    assert!(border.moves().eq([Move::Right, Move::Down, Move::Down, Move::Right, Move::Right]));
    assert!(border.is_north_east(1, 1) && !border.is_north_east(1, 0));
    assert!(!border.is_north_east(2, 2) && !border.is_north_east(0, 3));

    let Err(Error::Input(bad)) = "SE\nSN".parse::<Border>() else { panic!("N is no step") };
    assert_eq!(bad.to_string(), "line 2, column 2: 'N' is not a step of a border; use S and E");
    let weights = Weights::from_fn(3, 2, |_, _| 1).unwrap();
    assert_eq!(
        SplitQuery::new(&weights).measure(&border).unwrap_err().to_string(),
        "a border of this 3x2 grid needs 3 S and 2 E, not 2 S and 3 E"
    );
}
