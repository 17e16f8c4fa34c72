//! Rooms with thin walls between them, drawn with posts and bars.
//!
//! The posts lie on a lattice. What stands between two of them is a wall or a gap, and what stands
//! among four is a room.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::{
    decimal::plain_whole,
    legend::Sign,
    lines::Line,
    page::Page,
    remarks::{Flaw, Notes},
    sink::{Shape, Sink},
    tiles::{Tile, Tiles},
};
use crate::{
    limits::{Error, Result, Setting, cells_in_grid, hinted},
    text::quoted,
};

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
const BAR: u8 = LEFT | RIGHT;
const UPRIGHT: u8 = UP | DOWN;
/// A post that does not show which walls meet at it.
const PLAIN_POST: u8 = 16;
const UNALIGNED: &str = "is out of place; line the walls up with the posts";

/// The ways that the lines of `sign` lead, or 0 if it has none.
fn arms(sign: char) -> u8 {
    match sign {
        '+' | '·' | '•' => PLAIN_POST,
        '-' | '=' | '─' | '━' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '═' | '╼' | '╾' => {
            BAR
        }
        '|' | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '║' | '╽' | '╿' => {
            UPRIGHT
        }
        '┌'..='┏' | '╒'..='╔' | '╭' => DOWN | RIGHT,
        '┐'..='┓' | '╕'..='╗' | '╮' => DOWN | LEFT,
        '└'..='┗' | '╘'..='╚' | '╰' => UP | RIGHT,
        '┘'..='┛' | '╛'..='╝' | '╯' => UP | LEFT,
        '├'..='┣' | '╞'..='╠' => UPRIGHT | RIGHT,
        '┤'..='┫' | '╡'..='╣' => UPRIGHT | LEFT,
        '┬'..='┳' | '╤'..='╦' => BAR | DOWN,
        '┴'..='┻' | '╧'..='╩' => BAR | UP,
        '┼'..='╋' | '╪'..='╬' => BAR | UPRIGHT,
        '╴' | '╸' => LEFT,
        '╵' | '╹' => UP,
        '╶' | '╺' => RIGHT,
        '╷' | '╻' => DOWN,
        _ => 0,
    }
}

/// Whether `line` can be the top or the bottom of a drawing: posts, with only bars between.
pub(super) fn is_border(line: &str) -> bool {
    let is_post = |sign| sign == 'o' || ![0, BAR, UPRIGHT].contains(&arms(sign));
    let line = line.trim_ascii();
    line.chars().all(|sign| is_post(sign) || sign == ' ' || arms(sign) == BAR)
        && line.matches(is_post).nth(1).is_some()
        && line.contains(|sign| arms(sign) & BAR != 0)
}

/// Gives `tiles` the rooms of the drawing on `page`.
pub(super) fn read(page: Page<'_>, tiles: &mut Tiles, notes: &mut Notes) -> Result<Shape> {
    let drawing = Drawing::new(page, notes);
    let [row_lines, col_lines] = drawing.lattice();
    let (rows, cols) = (row_lines.len() - 1, col_lines.len() - 1);
    if rows == 0 || cols == 0 {
        return Err(drawing.stray(0, 0, "starts a drawing that has no rooms"));
    }
    cells_in_grid(rows, cols)?;
    drawing.ensure_inside(&row_lines, &col_lines)?;
    let (mut walls, mut drawn) = (Vec::new(), 0);
    for (row, &top) in row_lines.iter().enumerate() {
        for (col, &left) in col_lines.iter().enumerate() {
            let (bottom, right, room) =
                (row_lines.get(row + 1), col_lines.get(col + 1), row * cols + col);
            if let Some(&right) = right
                && drawing.is_wall([top, left], [top, right])?
            {
                drawn += 1;
                walls.extend((1..rows).contains(&row).then(|| [room - cols, room]));
            }
            if let Some(&bottom) = bottom
                && drawing.is_wall([top, left], [bottom, left])?
            {
                drawn += 1;
                walls.extend((1..cols).contains(&col).then(|| [room - 1, room]));
            }
            if let (Some(&bottom), Some(&right)) = (bottom, right) {
                drawing.read_room([top, left], [bottom, right], tiles)?;
            }
        }
    }
    if drawn == 2 * rows * cols + rows + cols {
        drawing.ensure_plainly_ruled(&row_lines, &col_lines)?;
        notes.add(format!("read a ruled table of {rows}x{cols} cells, since every wall is drawn"));
        return Ok(Shape { rows, cols });
    }
    notes.add(format!("read a drawing of {rows}x{cols} rooms with thin walls"));
    tiles.thin_walls = walls;
    Ok(Shape { rows, cols })
}

/// The lines from the top border to the bottom one. A place in it is a line and a column, from 0.
struct Drawing {
    lines: Vec<Line<Vec<char>>>,
    /// Whether `o` is a post, as in micromouse mazes.
    has_round_posts: bool,
}

impl Drawing {
    fn new(page: Page<'_>, notes: &mut Notes) -> Drawing {
        let all: Vec<_> = page.filled().collect();
        let is_drawn = |line: &Line<&str>| {
            let signs = || line.text.chars().filter(|&sign| sign != ' ');
            is_border(line.text)
                || line.text.trim().starts_with(|sign| ![0, BAR].contains(&arms(sign)))
                || line.text.trim().ends_with(|sign| arms(sign) == UPRIGHT)
                || signs().all(|sign| sign == 'o')
        };
        let drawn = all.iter().position(is_drawn).unwrap_or(0)
            ..=all.iter().rposition(is_drawn).unwrap_or(0);
        for (_, line) in all.iter().enumerate().filter(|(nth, _)| !drawn.contains(nth)) {
            notes.skipped(line.number, "no part of the drawing", line.text);
        }
        let lines = all[drawn]
            .iter()
            .map(|line| Line { number: line.number, text: line.text.trim_end().chars().collect() });
        let lines: Vec<Line<Vec<char>>> = lines.collect();
        Drawing { has_round_posts: lines[0].text.contains(&'o'), lines }
    }

    fn sign(&self, line: usize, col: usize) -> char {
        self.lines[line].text.get(col).copied().unwrap_or(' ')
    }

    fn arms(&self, line: usize, col: usize) -> u8 {
        match self.sign(line, col) {
            'o' if self.has_round_posts => PLAIN_POST,
            sign => arms(sign),
        }
    }

    /// The lines and the columns that posts stand on. Neither list is empty.
    ///
    /// If some crossings show no post, as where a straight wall runs through them, the rooms are
    /// taken to be as large as will fit the walls and all alike.
    fn lattice(&self) -> [Vec<usize>; 2] {
        let (mut posts, mut walls): ([BTreeSet<usize>; 2], [BTreeSet<usize>; 2]) =
            Default::default();
        let (mut count, mut are_plain) = (0, true);
        for (line, col) in self.signs() {
            match self.arms(line, col) {
                0 => {}
                BAR => _ = walls[0].insert(line),
                UPRIGHT => _ = walls[1].insert(col),
                post => {
                    (count, are_plain) = (count + 1, are_plain && post == PLAIN_POST);
                    posts[0].insert(line);
                    posts[1].insert(col);
                }
            }
        }
        let is_full = count as u64 == posts[0].len() as u64 * posts[1].len() as u64;
        [0, 1].map(|axis| {
            if is_full
                && count > 0
                && (walls[axis].is_subset(&posts[axis]) || are_plain && posts[axis].len() > 2)
            {
                return posts[axis].iter().copied().collect();
            }
            let all = &posts[axis] | &walls[axis];
            let (first, last) = (*all.first().unwrap_or(&0), *all.last().unwrap_or(&0));
            let pitch = all.iter().fold(0, |pitch, at| (at - first).gcd(&pitch));
            (first..=last).step_by(pitch.max(1)).collect()
        })
    }

    /// The place of each sign other than a space.
    fn signs(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = |line: usize| (0..self.lines[line].text.len()).map(move |col| (line, col));
        (0..self.lines.len()).flat_map(places).filter(|&(line, col)| self.sign(line, col) != ' ')
    }

    /// Nothing may stand outside the outer wall, and nothing but walls at a crossing.
    fn ensure_inside(&self, rows: &[usize], cols: &[usize]) -> Result<()> {
        let are_slits = cols[1] == cols[0] + 1 && rows[1] > rows[0] + 1;
        let spans = |all: &[usize], at| (all[0]..=all[all.len() - 1]).contains(&at);
        for (line, col) in self.signs() {
            let fault = match self.arms(line, col) {
                _ if !spans(rows, line) || !spans(cols, col) => {
                    "is outside the drawing's outer wall"
                }
                UPRIGHT if are_slits && line > 0 && self.arms(line - 1, col) == BAR => UNALIGNED,
                0 if rows.binary_search(&line).and(cols.binary_search(&col)).is_ok() => UNALIGNED,
                _ => continue,
            };
            return Err(self.stray(line, col, fault));
        }
        Ok(())
    }

    /// In a table, a heavier rule may be a wall, and two lines between rules may be two rows.
    fn ensure_plainly_ruled(&self, rows: &[usize], cols: &[usize]) -> Result<()> {
        let (mut rules, mut last_filled) = ([None; 2], (0, 0));
        let is_inner = |all: &[usize], at| all[0] < at && at < all[all.len() - 1];
        for (line, col) in self.signs().filter(|it| is_inner(rows, it.0) && is_inner(cols, it.1)) {
            let (sign, row) = (self.sign(line, col), rows.partition_point(|&top| top <= line));
            let fault = match self.arms(line, col) {
                arms @ (BAR | UPRIGHT)
                    if *rules[usize::from(arms == BAR)].get_or_insert(sign) != sign =>
                {
                    "is a second kind of line; draw only the walls, or all lines alike"
                }
                0 if sign.is_alphanumeric() => {
                    match std::mem::replace(&mut last_filled, (row, line)) {
                        last if last.0 != row || last.1 == line => continue,
                        _ => "may start another row; rule a line between all rows",
                    }
                }
                _ => continue,
            };
            return Err(self.stray(line, col, fault));
        }
        Ok(())
    }

    /// Whether a wall joins two posts that are side by side, or one above the other.
    fn is_wall(&self, [top, left]: [usize; 2], [bottom, right]: [usize; 2]) -> Result<bool> {
        let (out, back, between): (_, _, Vec<_>) = match top == bottom {
            true => (RIGHT, LEFT, (left + 1..right).map(|col| (top, col)).collect()),
            false => (DOWN, UP, (top + 1..bottom).map(|line| (line, left)).collect()),
        };
        if between.is_empty() {
            // With no room for a bar, the posts' own arms make the wall.
            let (one, other) = (self.arms(top, left), self.arms(bottom, right));
            if (one | other) & PLAIN_POST != 0 || (one & out == 0) != (other & back == 0) {
                return Err(self.stray(bottom, right, UNALIGNED));
            }
            return Ok(one & out != 0);
        }
        let is_filled = |&(line, col): &(usize, usize)| self.sign(line, col) != ' ';
        let Some(first) = between.iter().position(is_filled) else { return Ok(false) };
        // A bar may have a space at each end, as in `+ - +`.
        let is_flaw = |&(nth, place): &(usize, &(usize, usize))| {
            let is_in_bar = nth >= first && nth + first < between.len();
            if is_in_bar { self.arms(place.0, place.1) != out | back } else { is_filled(place) }
        };
        match between.iter().enumerate().find(is_flaw) {
            None => Ok(true),
            Some((_, &(line, col))) => {
                Err(self.stray(line, col, "breaks a wall or a gap; a mark belongs in a room"))
            }
        }
    }

    fn read_room(
        &self,
        [top, left]: [usize; 2],
        [bottom, right]: [usize; 2],
        tiles: &mut Tiles,
    ) -> Result<()> {
        let mut found: Option<(usize, usize, String)> = None;
        for line in top + 1..bottom {
            let Some(col) = (left + 1..right).find(|&col| self.sign(line, col) != ' ') else {
                continue;
            };
            let text = String::from_iter((col..right).map(|col| self.sign(line, col)))
                .trim_end_matches(' ')
                .to_owned();
            if found.is_some_and(|(.., above)| above != text) {
                return Err(self.stray(line, col, "is a second tile in one room"));
            }
            found = Some((line, col, text));
        }
        let Some((line, col, text)) = found else {
            tiles.push(Tile::Open);
            return Ok(());
        };
        let sign = self.sign(line, col);
        let outcome = match plain_whole(text.as_bytes()) {
            Some(number) if tiles.reads_clues || tiles.is_listed(Sign::Number(number as f64)) => {
                tiles.whole(number)
            }
            Some(_) => Err(Flaw::malformed(hinted!(
                "this room holds a number; if it is a clue, use {}",
                Setting::Clues
            ))),
            None if arms(sign) != 0 => return Err(self.stray(line, col, UNALIGNED)),
            None if text.chars().all(|it| it == sign) => tiles.character(sign),
            None => {
                Err(Flaw::malformed(format!("{} is not one tile, as a room holds", quoted(text))))
            }
        };
        outcome.map_err(|flaw| flaw.at(self.lines[line].number, col + 1))
    }

    #[cold]
    fn stray(&self, line: usize, col: usize, fault: &str) -> Error {
        let message = format!("{} {fault}", quoted(self.sign(line, col).to_string()));
        Flaw::malformed(message).at(self.lines[line].number, col + 1)
    }
}
