//! Pictures of hexagons, diagonals, jumps and counts.

use exactwalk::{Area, Board, Cell, Jump, Moves, Query, Walk, Waypoint, pictures::Picture};

use super::{assert_fits, text_of};
use crate::support::program::run_in;

const HEXES: [&str; 5] = ["hex", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];

/// The middles of an SVG's discs of this width.
fn discs(svg: &str, width: &str) -> Vec<[f64; 2]> {
    let middle = |line: &str| {
        let (_, path) = line.split_once(&format!(r#"stroke-width="{width}" d="M "#))?;
        let (x, y) = path.split_once(' ')?.0.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    svg.lines().filter_map(middle).collect()
}

#[test]
fn the_six_neighbours_of_a_hexagon_lie_in_a_ring_round_it() {
    let board = Board::plane();
    for moves in HEXES {
        for start in [(0, 0), (1, 1), (-3, 4), (2, -7)] {
            let query = Query::new(&board, start, 1).moves(moves.parse().unwrap());
            let landings = query.reach().unwrap().map(|landing| landing.unwrap().cell());
            let svg = Picture::of_landings(&query, landings).unwrap().to_svg();
            let (ring, [x, y]) = (discs(&svg, "19.2"), discs(&svg, "32.0")[0]);
            let is_one_tile_away =
                |at: &[f64; 2]| ((at[0] - x).hypot(at[1] - y) - 64.0).abs() < 0.2;
            assert!(ring.len() == 6 && ring.iter().all(is_one_tile_away), "{moves} {start:?}");
        }
    }
}

#[test]
fn the_terminal_shifts_rows_of_hexagons_and_slants_diagonals() {
    let board = Board::open(2, 3).unwrap();
    let text = text_of(&Query::new(&board, (0, 0), 3).moves(Moves::HEX_ODD_R), "DR[UR]");
    assert!(text.contains("S   ·   E\n ↘     ↗\n  •─→─•   ·\n"), "{text}");
    let text = text_of(&Query::new(&board, (0, 0), 3).moves(Moves::KING), "[DR]U[DL]");
    assert!(text.contains("S   •   ·\n  ╳ ↑\nE   •   ·\n"), "{text}");
}

#[test]
fn jumps_are_numbered_and_a_stay_is_marked() {
    let board = Board::open(1, 5).unwrap();
    let query = Query::new(&board, (0, 0), 4).moves("[R2],[],L".parse().unwrap());
    let text = text_of(&query, "[R2][][R2]L");
    assert!(text.contains("S   ·   1o E:4  3\n") && text.contains("o stays put"), "{text}");
}

#[test]
fn counts_are_shown_in_figures_or_else_as_bars() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), &line.split(' ').collect::<Vec<_>>(), "");
    run("count --size 1x3 --steps 4 --by cell --show")
        .gives(0, "0,0 2\n0,2 2\n")
        .says("S:2  ·   2");
    run("count --steps 4 --show").gives(2, "").says("--by cell");
    let board = Board::open(3, 3).unwrap();
    let query = Query::new(&board, (0, 0), 2000).moves(Moves::KING);
    let text =
        Picture::of_counts(&query, &query.count_by_cell(None).unwrap()).unwrap().to_text(80, 24);
    assert!(text.contains("S ▃ ▁\n▃ ▇ ▃\n▁ ▃ ▁\n"), "{text}");
}

#[test]
fn any_moves_marks_and_walls_fit_the_terminal() {
    let random = &mut fastrand::Rng::with_seed(3);
    for round in 0..300 {
        let names = [&HEXES[..], &["four", "four", "king", "knight", "[],[R3],[U64L9],D"]].concat();
        let moves: Moves = random.choice(names).unwrap().parse().unwrap();
        let most = random.choice([3, 9, 20, 70]).unwrap();
        let (rows, cols) = (random.i64(2..=most), random.i64(1..=most));
        let mut board = Board::open(rows as u64, cols as u64).unwrap();
        if moves == Moves::FOUR {
            board = board.with_thin_walls([(Cell::new(0, 0), Cell::new(1, 0))]).unwrap();
        } else if round % 3 == 0 {
            board = Board::plane();
        }
        let mut cell = || Cell::new(random.i64(0..rows), random.i64(0..cols));
        let (start, via, pin) = (cell(), cell(), cell());
        let mut query = Query::new(&board, start, 6).moves(moves);
        let counts = query.count_by_cell(None).unwrap();
        let mut walk = query.varied_walk(round).unwrap().found().unwrap_or_default();
        if round % 4 == 0 {
            let jump = Jump::new(random.i64(-3..=3), random.i64(-3..=3)).unwrap();
            walk = format!("{walk}{jump}{}", 10u64.pow(random.u32(..16))).parse::<Walk>().unwrap();
            query = query.steps(..);
        }
        if round % 2 == 0 {
            query = query.via(via).via(Waypoint::at_step(pin, 10u64.pow(random.u32(..8))));
        }
        if round % 5 == 0 && board.size().is_some() {
            query = query.starts([Area::Edge]).goals([Area::Right]);
        }
        let walk = walk.with_start(Some(start));
        for picture in [Picture::of_walk(&query, &walk), Picture::of_counts(&query, &counts)] {
            assert_fits(&picture.unwrap(), random.usize(50..120), random.usize(16..50));
        }
    }
}

#[test]
fn the_busiest_hexagons_and_mazes_stay_under_five_megabytes() {
    let random = &mut fastrand::Rng::with_seed(4);
    let cells = (0..219).flat_map(|row| (0..219).map(move |col| Cell::new(row, col)));
    let walls = cells.filter(|cell| cell.row() > 0).flat_map(|cell| {
        [(cell.row() + 1, cell.col()), (cell.row(), cell.col() + 1)].map(|next| (cell, next.into()))
    });
    let maze = Board::open(220, 220).unwrap().with_thin_walls(walls).unwrap();
    let noise = Board::from_fn(160, 160, |row, _| row == 0 || random.bool()).unwrap();
    let to_and_fro: Walk =
        format!("{}{}", "R".repeat(150), "L".repeat(150)).repeat(199).parse().unwrap();
    for query in [Query::on(&maze), Query::on(&noise).moves(Moves::HEX_ODD_Q)] {
        assert_fits(&Picture::of_walk(&query, &to_and_fro).unwrap(), 80, 24);
    }
}

#[test]
fn a_walk_at_the_ends_of_the_integers_is_refused() {
    let (board, walk) = (Board::plane(), "-9223372036854775808,0 U".parse().unwrap());
    assert!(Picture::of_walk(&Query::on(&board), &walk).is_err());
}
