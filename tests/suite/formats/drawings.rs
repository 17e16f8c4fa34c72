//! Thin-walled drawings and clues.

use exactwalk::{Board, Cell, formats::MapReader};

use super::readings::{Reading, map};
use crate::support::program::run;

/// Rooms with the walls that run down and across from each post.
struct Maze {
    rows: usize,
    cols: usize,
    down: Vec<Vec<bool>>,
    across: Vec<Vec<bool>>,
}

impl Maze {
    fn random(random: &mut fastrand::Rng) -> Maze {
        let (rows, cols) = (random.usize(1..6), random.usize(1..6));
        let mut walls = |is_wall: &dyn Fn(usize, usize, bool) -> bool| {
            (0..=rows)
                .map(|row| (0..=cols).map(|col| is_wall(row, col, random.bool())).collect())
                .collect()
        };
        let down = walls(&|row, col, coin| row < rows && (coin || col % cols == 0));
        let across = walls(&|row, col, coin| col < cols && (coin || row % rows == 0));
        Maze { rows, cols, down, across }
    }

    fn board(&self) -> Board {
        let cell = |row: usize, col: usize| Cell::new(row as i64, col as i64);
        let mut walls = Vec::new();
        for (row, col) in (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col))) {
            walls.extend(
                (row > 0 && self.across[row][col]).then(|| (cell(row - 1, col), cell(row, col))),
            );
            walls.extend(
                (col > 0 && self.down[row][col]).then(|| (cell(row, col - 1), cell(row, col))),
            );
        }
        // With every wall, it is a ruled table.
        if walls.len() == (self.rows - 1) * self.cols + self.rows * (self.cols - 1) {
            walls.clear();
        }
        Board::open(self.rows as u64, self.cols as u64).unwrap().with_thin_walls(walls).unwrap()
    }

    /// Which of up, down, left and right have a wall, as bits from the lowest.
    fn arms(&self, row: usize, col: usize) -> usize {
        let walls = [
            row > 0 && self.down[row - 1][col],
            self.down[row][col],
            col > 0 && self.across[row][col - 1],
            self.across[row][col],
        ];
        walls.iter().rfold(0, |arms, &wall| arms << 1 | usize::from(wall))
    }

    fn drawn(&self, posts: &str, bar: &str, upright: char, height: usize) -> String {
        let gap = " ".repeat(bar.chars().count());
        let line = |part: &dyn Fn(usize) -> String| {
            (0..=self.cols).map(part).collect::<String>().trim_end().to_owned() + "\n"
        };
        let post = |row, col| posts.chars().cycle().nth(self.arms(row, col)).unwrap();
        let lines = |row: usize| {
            let top = line(&|col| {
                format!("{}{}", post(row, col), if self.across[row][col] { bar } else { &gap })
            });
            let rooms =
                line(&|col| format!("{}{gap}", if self.down[row][col] { upright } else { ' ' }));
            top + &rooms.repeat(if row < self.rows { height } else { 0 })
        };
        (0..=self.rows).map(lines).collect()
    }

    /// Whether a drawing with no plain posts shows how large its rooms are.
    fn shows_every_line(&self) -> bool {
        (0..self.rows).all(|row| self.across[row].contains(&true))
            && (0..self.cols).all(|col| self.down.iter().any(|row| row[col]))
    }
}

#[test]
fn every_style_of_drawing_gives_the_same_walls() {
    const BOXES: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..400 {
        let maze = Maze::random(&mut random);
        let plain = [
            ("+", "--", '|', 1),
            ("+", "-", '|', 1),
            ("o", "---", '|', 1),
            ("+", " - ", '|', 2),
            ("┼", "───", '│', 1),
        ];
        let joined = [(BOXES, "───", '│', 1), (BOXES, "─", '│', 0), (BOXES, "", '│', 0)];
        for (posts, bar, upright, height) in
            plain.into_iter().chain(joined.into_iter().filter(|_| maze.shows_every_line()))
        {
            let file = maze.drawn(posts, bar, upright, height);
            let board = map().read(file.as_bytes()).map(|map| map.into_board());
            assert_eq!(board.map_err(|error| error.to_string()), Ok(maze.board()), "\n{file}");
        }
    }
}

#[test]
fn rooms_hold_marks_and_the_outer_wall_may_have_gaps() {
    for file in [
        "+  +--+--+\n|S |  |##|\n+  +  +--+\n|      G\n+--+--+--+",
        "Level 1\n  o---o---o---o\n  | S |   | # |\n\n  o   o   o---o\n  | .       G |\n  o---o---o---o\nThe end",
        "```\n╔═╦═╦═╗\n║S║ ║#║\n║ ╨ ╚═╣\n║    G║\n╚═════╝\n```",
    ] {
        map().reads(file, "S.#/..G");
    }
    map().start_mark("@").goal_mark("x").reads("+-+-+\n|@ x|\n+-+-+", "SG");
    map().walls("+-|").reads("+-+-+\n|S G|\n+-+-+", "#####/#S.G#/#####");
}

#[test]
fn faults_in_a_drawing_are_placed() {
    let with = |middle| format!("+---+---+\n{middle}\n+---+---+");
    map().refuses(with("| S  |  |"), "line 2, column 6|out of place");
    map().refuses(with("|S G|   |"), "line 2, column 2|one tile");
    map().refuses(with("S   |   |"), "line 2, column 1|mark belongs in a room");
    map().refuses(with("|   |   | G"), "line 2, column 11|outside");
    map().refuses(with("| 1 |   |"), "line 2, column 3|--clues");
    map().refuses("+---+---+\n|       |\n+--   --+\n|       |\n+---+---+", "line 3, column 4");
    map().refuses("┌───┬───┐\n│    │  │\n└───┴───┘", "line the walls up");
}

/// The tiles, then each clue.
fn puzzle(reader: MapReader, file: &str) -> String {
    let reader = reader.clues();
    let read = reader.read(file.as_bytes()).unwrap_or_else(|error| panic!("{file}: {error}"));
    let clues = read.clues().iter().map(|clue| format!(" {}@{}", clue.number(), clue.cell()));
    reader.reading(file.as_bytes()).unwrap() + &clues.collect::<String>()
}

#[test]
fn numbers_are_clues_in_every_form() {
    for file in [
        ". 12 #\n1  .  .\n.  .  .",
        "0 12 #\n1 0 0\n0 0 0",
        "3 3\n00 12 #\n01 00 00\n00 00 00",
        ",12,#\n1,,\n,,",
        "\t12\t#\n1\t\t\n\t\t",
        "Monday\n.;12;#\n1;;0\n;;",
        r##"[[0, 12, "#"], [1, "", "."], [0, 0, 0]]"##,
        "+--+--+--+\n|   12|##|\n+  +--+  +\n| 1      |\n+  +  +  +\n|     | .|\n+--+--+--+",
    ] {
        assert_eq!(puzzle(map(), file), "..#/.../... 1@1,0 12@0,1", "{file}");
    }
    assert_eq!(puzzle(map(), "1.#\n..3"), "..#/... 1@0,0 3@1,2");
    assert_eq!(puzzle(map(), "1,,\n,5,"), ".../... 1@0,0 5@1,1");
    assert_eq!(puzzle(map(), ",2,3\n4,,\n7,,9"), ".../.../... 2@0,1 3@0,2 4@1,0 7@2,0 9@2,2");
    assert_eq!(puzzle(map().walls("-1"), "5 -1 0"), ".#. 5@0,0");
    map().clues().refuses("A . 5\n. 2 B", "Ambiguous|write each as a number");
    assert_eq!(puzzle(map().no_marks(), "S . 2"), "... 2@0,2");
    map().clues().refuses("1 . 2.5\n. 5 .", "line 1, column 3");
}

#[test]
fn the_program_solves_puzzles() {
    let numbrix = ". . 3\n. 1 .\n. . 5";
    run("walk --map - --clues steps", numbrix).gives(0, "URDDLLUU\n");
    run("count --map - --clues steps", numbrix).gives(0, "1\n");
    run("list --map - --clues steps", ". 2\n4 .").gives(0, "0,0 RDL\n1,1 ULD\n");
    run("count --map - --clues steps", "1 . 5\n. 5 .").gives(2, "").says("clue 5 is at both 0,2");
    let zip = |bar| format!("+--+--+--+\n| 1      |\n+  +{bar}+  +\n|       2|\n+--+--+--+");
    run("list --map - --clues order", zip("  ")).gives(0, "DRURD\n");
    run("count --map - --clues order", zip("--")).gives(0, "0\n");
    run("walk --map - --clues order --rule free --steps 3", zip("--")).gives(0, "DRR\n");
}

#[test]
fn a_drawing_with_every_wall_is_a_ruled_table() {
    let ruled = "+---+---+\n| 1 |   |\n+---+---+\n| 4 |   |\n+---+---+";
    run("walk --map - --clues steps", ruled).gives(0, "RDL\n").says("ruled table");
    run("walk --map - --steps 2", "┌─┬─┐\n│S│#│\n├─┼─┤\n│ │G│\n└─┴─┘").gives(0, "DR\n");
    assert_eq!(puzzle(map().walls("x"), &ruled.replace("4", "x")), "../#. 1@0,0");
    map()
        .clues()
        .refuses("┌─┬─┐\n│1┃ │\n├─┼─┤\n│ │2│\n└─┴─┘", "line 4, column 3|second kind of line");
    map().clues().refuses("+-+-+\n|1| |\n| |3|\n+-+-+", "line 3, column 4|another row");
}

#[test]
fn a_cell_with_no_clue_has_many_signs() {
    run("walk --map - --clues steps", "_ _\n1 2").gives(0, "RUL\n");
    for file in [
        "1 -\n4 -",
        "1 __\n4 __",
        "1,--\n4,--",
        "1_\n4_",
        "01 ..\n04 ..",
        "1,.,\n4,.,",
        "1,_\n,\n4,_",
        "1\t_\n4\t__",
    ] {
        run("walk --map - --clues steps", file).gives(0, "RDL\n");
    }
    let holed = "__ __  .\n 1  2  .";
    map().clues().refuses(holed, "Ambiguous line 1, column 3|--walls _|--walls .");
    assert_eq!(puzzle(map().walls("."), holed), "..#/..# 1@1,0 2@1,1");
    for first in ["x x", "? ?", "## ##", "X,X"] {
        map()
            .clues()
            .refuses(format!("{first}\n1{}2", if first == "X,X" { ',' } else { ' ' }), "line 1");
    }
}

#[test]
fn a_puzzle_has_an_empty_last_column_only_if_it_needs_one() {
    map().clues().refuses("1,,,4,\n,,,,\n,10,,,\n16,,,13,", "Ambiguous|--separator ,|delete it");
    map().clues().refuses("1,,\n,,\n6,,", "Ambiguous|--separator ,");
    assert_eq!(puzzle(map(), "1,,\n,,\n3,,"), ".../.../... 1@0,0 3@2,0");
}
