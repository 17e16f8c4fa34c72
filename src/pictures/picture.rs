//! What can be pictured, and in which forms.

use std::borrow::Cow;

use super::{
    lattice::Lattice,
    marks::{Mark, Sign, WalkEnds, marks, roles},
    panels,
    scene::{Backdrop, Line, Scene, Shading},
    svg, terminal,
    trace::{Bounce, Trace},
};
use crate::{
    formats::WeightsFile,
    grid::{Area, Board, Cell, Rect, Weights},
    limits::{Fault, MAX_MAGNITUDE, Result},
    notation::Walk,
    numbers::Span,
    problems::{Problem, contest::CaseGrid},
    splits::{Amount, Border, Parts, Split, SplitQuery},
    text::counted,
    walks::{CellCount, Query, Rules, Verdict},
};

/// A frame within this of 0,0 has sides, with their margins, that fit an `i64`.
const FARTHEST: u64 = 4 * MAX_MAGNITUDE;
/// How many rows and columns are shown of a bare board with no walls, at most.
const BARE_SIDE: u64 = 40;
/// More bounces than this are drawn once each, but not labelled.
const MOST_BOUNCES: usize = 4;

/// A picture that can be made at any size. Its colours suit colour-blind readers, and nothing in it
/// depends on them.
///
/// It shows the part of the board that matters, with several cells to a tile if need be. Making it
/// takes time linear in those cells and in the stored walk, whose repeats are drawn once.
#[derive(Clone, Debug)]
pub struct Picture<'a>(Scene<'a>);

impl<'a> Picture<'a> {
    /// The most walks on one sheet.
    pub const MOST_ON_A_SHEET: usize = 1000;

    /// `board` alone, in squares. Of the plane, or of a large box, it shows the cells near 0,0.
    ///
    /// ```
    /// # use exactwalk::{Board, pictures::Picture};
    /// assert_eq!(Picture::of_bare_board(&Board::open(3, 4)?).title(), "A 3x4 board");
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn of_bare_board(board: &Board) -> Self {
        let (title, radius) = match board.size() {
            None => ("The endless plane".to_owned(), 4),
            Some(size)
                if matches!(board.ground(), crate::grid::Ground::Map(_))
                    || board.weights().is_some() =>
            {
                (format!("A {size} map"), u64::MAX)
            }
            Some(size) => (format!("A {size} board"), BARE_SIDE - 1),
        };
        let backdrop =
            Backdrop::Board { board: board.clone(), roles: Vec::new(), shading: Shading::None };
        Picture(Scene::new(title, Rect::around(Cell::default(), radius, board), backdrop))
    }

    /// The query's board, with its starts, goals, waypoints and clues.
    ///
    /// # Errors
    /// The query is not valid.
    pub fn of_board(query: &Query) -> Result<Self> {
        let rules = query.rules()?;
        let title = match (query.clue_list().len() as u64, query.board().size()) {
            (clues @ 1.., Some(size)) => format!("A {size} puzzle with {}", counted(clues, "clue")),
            _ => format!("Walks of {}", steps_from(query, &rules)),
        };
        board_scene(query, &rules, title, None, Shading::None).map(Picture)
    }

    /// `walk` on the query's board. If it is wrong, it is drawn as far as its first bad step.
    ///
    /// # Errors
    /// As for [`Query::check`].
    pub fn of_walk(query: &Query, walk: &'a Walk) -> Result<Self> {
        walk_scene(query, Cow::Borrowed(walk)).map(Picture)
    }

    /// A sheet of `walks` in rows, numbered from 1. Just one is drawn as [`Picture::of_walk`] does.
    ///
    /// # Errors
    /// As for [`Query::check`]. There may be at most [`Picture::MOST_ON_A_SHEET`].
    pub fn of_walks(query: &Query, walks: &'a [Walk]) -> Result<Self> {
        let panel = |(number, walk): (u64, &'a Walk)| {
            let scene = walk_scene(query, Cow::Borrowed(walk))?;
            Ok(Scene { title: format!("{number}: {}", scene.title), ..scene })
        };
        match walks {
            [walk] => Picture::of_walk(query, walk),
            _ if walks.len() > Picture::MOST_ON_A_SHEET => Err(Fault::OutOfRange
                .error(format!("a sheet holds at most {} walks", Picture::MOST_ON_A_SHEET))),
            _ => Ok(Picture(Scene {
                title: format!("A sheet of {}", counted(walks.len(), "walk")),
                panels: (1..).zip(walks).map(panel).collect::<Result<_>>()?,
                ..Picture::of_board(query)?.0
            })),
        }
    }

    /// The query's board with `landings` shaded, as [`Query::reach`] gives them.
    ///
    /// # Errors
    /// The query is not valid.
    pub fn of_landings(query: &Query, landings: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let rules = query.rules()?;
        let landings: Vec<Cell> = landings.into_iter().filter(in_reach(&rules)).collect();
        let title =
            format!("Where {} can land: {} in all", steps_from(query, &rules), landings.len());
        board_scene(query, &rules, title, None, Shading::Landings(landings)).map(Picture)
    }

    /// The query's board with `counts` as a heat map, as [`Query::count_by_cell`] gives them. They
    /// are shown in figures too, if there is room.
    ///
    /// # Errors
    /// The query is not valid.
    ///
    /// ```
    /// # use exactwalk::{Board, Query, pictures::Picture};
    /// let board = Board::plane();
    /// let query = Query::new(&board, (0, 0), 4);
    /// let picture = Picture::of_counts(&query, &query.count_by_cell(None)?)?;
    /// assert!(picture.to_text(80, 40).contains("S:36"));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn of_counts(query: &Query, counts: &[CellCount]) -> Result<Self> {
        let rules = query.rules()?;
        let in_reach = in_reach(&rules);
        let counts = counts.iter().filter(|row| in_reach(&row.cell)).cloned().collect();
        let title = format!("Walks of {}, by last cell", steps_from(query, &rules));
        board_scene(query, &rules, title, None, Shading::Counts(counts)).map(Picture)
    }

    /// `weights` as a heat map, with the border and both sums of `split` if there is one. Each weight
    /// is shown as a number of `decimals` places, if there is room.
    pub fn of_weights(weights: &'a Weights, split: Option<&Split>, decimals: u32) -> Self {
        Picture(weights_scene(Cow::Borrowed(weights), split.map(Parts::from), decimals, None))
    }

    /// The same with any [`Parts`], each in a colour of its own and with its sum.
    pub fn of_parts(weights: &'a Weights, parts: Parts, decimals: u32) -> Self {
        Picture(weights_scene(Cow::Borrowed(weights), Some(parts), decimals, None))
    }

    /// The same for the weights of a file, with its cells of no data and its coordinates.
    pub fn of_file(file: &'a WeightsFile, parts: Option<Parts>) -> Self {
        Picture(weights_scene(Cow::Borrowed(file.weights()), parts, file.decimals(), Some(file)))
    }

    /// The case of `input` at `index`, from 0, or `None` if there are fewer.
    ///
    /// With `output`, which holds a solution's answers to all the cases, it shows that answer and
    /// the title rules on it. Else it shows a right one. It reads the whole input.
    ///
    /// # Errors
    /// The input is not valid.
    ///
    /// ```
    /// # use exactwalk::pictures::Picture;
    /// let picture = Picture::of_case("maze-escape".parse()?, "2 2 1 1 2 2 2", 0, Some("dd"))?.unwrap();
    /// assert!(picture.title().ends_with("step 2 leaves the board, at 3,1"));
    /// let not_least = Picture::of_case("maze-escape".parse()?, "2 2 1 1 2 2 2", 0, Some("rd"))?.unwrap();
    /// assert!(not_least.to_text(80, 40).contains("X bad step"));
    /// # Ok::<(), exactwalk::Error>(())
    /// ```
    pub fn of_case(
        problem: Problem,
        input: &str,
        index: usize,
        output: Option<&str>,
    ) -> Result<Option<Self>> {
        let Some(case) = problem.0.show(input, index, output)? else { return Ok(None) };
        let title = format!("Case {}: {}", index + 1, case.remark);
        let scene = match (case.grid, case.answer) {
            (CaseGrid::Walks { query, counts_from }, Some(walk)) => {
                let parting = if case.is_right { None } else { parting(&query, &walk)? };
                let mut scene = walk_scene(&query, Cow::Owned(walk))?;
                scene.marks.extend(parting.map(|cell| Mark::new(cell, Sign::Mistake)));
                Scene { counts_from, ..scene }
            }
            (CaseGrid::Walks { query, counts_from }, None) => {
                Scene { counts_from, ..Picture::of_board(&query)?.0 }
            }
            (CaseGrid::Weights(weights), answer) => {
                let border = answer.and_then(|walk| walk.to_string().parse::<Border>().ok());
                let split = border.and_then(|it| SplitQuery::new(&weights).measure(&it).ok());
                weights_scene(Cow::Owned(weights), split.as_ref().map(Parts::from), 0, None)
            }
        };
        Ok(Some(Picture(Scene { title, ..scene })))
    }

    /// The sentence above the picture, which also serves those who cannot see it.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Lines of text for a terminal of this size. A size below 20 by 10 counts as that.
    pub fn to_text(&self, columns: usize, lines: usize) -> String {
        self.text(columns, lines, false)
    }

    /// As [`Picture::to_text`], with ANSI codes for 256 colours.
    pub fn to_coloured_text(&self, columns: usize, lines: usize) -> String {
        self.text(columns, lines, true)
    }

    /// The walks of a sheet follow each other, each at the full size.
    fn text(&self, columns: usize, lines: usize, in_colour: bool) -> String {
        let text = |scene| terminal::text(scene, columns, lines, in_colour);
        match &self.0.panels[..] {
            [] => text(&self.0),
            panels => Vec::from_iter(panels.iter().map(text)).join("\n"),
        }
    }

    /// An SVG document of less than 5 MB, or for a sheet of no more than its walks' together.
    pub fn to_svg(&self) -> String {
        svg::document(&panels::draw(&self.0))
    }

    /// A PNG file, within the same bound.
    ///
    /// # Errors
    /// The encoder failed.
    #[cfg(feature = "images")]
    pub fn to_png(&self) -> Result<Vec<u8>> {
        Ok(super::png::file(&panels::draw(&self.0))?)
    }
}

/// Where a valid walk's first step away from the least walk lands.
fn parting(query: &Query, walk: &Walk) -> Result<Option<Cell>> {
    let Verdict::Valid = query.check(walk)? else { return Ok(None) };
    let step = query.walk()?.found().and_then(|least| least.first_difference(walk));
    Ok(step
        .zip(query.start_of(walk))
        .and_then(|(step, start)| walk.cells(start).nth(step as usize)))
}

/// Parts of a grid of another shape are left out.
fn weights_scene<'a>(
    weights: Cow<'a, Weights>,
    parts: Option<Parts>,
    decimals: u32,
    file: Option<&'a WeightsFile>,
) -> Scene<'a> {
    let (rows, cols) = (weights.rows(), weights.cols());
    let parts = parts.filter(|parts| parts.shape() == [rows, cols]);
    let split = parts.as_ref().and_then(Parts::split);
    let amount = |sum| format!("{:#}", Amount::new(sum, decimals));
    let title = match (split, parts.as_ref().map(Parts::sums)) {
        (Some(split), _) => {
            let ([first, second], [one, other]) =
                (split.border().direction().sides(), split.sums().map(amount));
            format!("{}{} {one}, {second} {other}", first[..1].to_uppercase(), &first[1..])
        }
        (None, Some(sums)) => {
            match [sums.iter().min(), sums.iter().max()].map(|it| amount(*it.unwrap_or(&0))) {
                [least, most] if least == most => format!("{} parts of {least} each", sums.len()),
                [least, most] => format!("{} parts of {least} to {most}", sums.len()),
            }
        }
        (None, None) => format!("Weights that total {}", amount(weights.total())),
    };
    let line = split.map(|split| Line::Border(split.border().clone()));
    let backdrop = Backdrop::Weights { weights, decimals, parts, file };
    Scene { line, ..Scene::new(title, Rect::sized(rows, cols), backdrop) }
}

fn walk_scene<'a>(query: &Query, walk: Cow<'a, Walk>) -> Result<Scene<'a>> {
    let rules = query.rules()?;
    let start = walk.start().unwrap_or(rules.starts[0]);
    let (title, shown, end, mistake) = match query.check(&walk)? {
        Verdict::Valid => {
            let (steps, end) = (walk.steps(), walk.end(start));
            let cost = query
                .cost_of(&walk)
                .map_or(String::new(), |cost| format!(", at a cost of {cost:#}"));
            (
                format!("{} from {start} to {end}{cost}", counted(steps, "step")),
                steps,
                Some(end),
                None,
            )
        }
        Verdict::Wrong(mistake) => {
            (format!("WRONG: {mistake}"), mistake.step(), None, Some(mistake.cell()))
        }
    };
    let trace = Trace::new(walk, start, shown);
    let drawn = Some((WalkEnds { start, end }, trace.extent));
    let mut scene = board_scene(query, &rules, title, drawn, Shading::None)?;
    if trace.bounces.len() <= MOST_BOUNCES {
        let mark = |&Bounce { cell, times }| Mark::new(cell, Sign::Bounce(times));
        scene.marks.splice(..0, trace.bounces.iter().map(mark));
    }
    scene.marks.extend(mistake.map(|cell| Mark::new(cell, Sign::Mistake)));
    Ok(Scene { line: Some(Line::Walk(trace)), ..scene })
}

/// The board, framed to hold its marks, its shading, and the ends and extent of a walk.
fn board_scene<'a>(
    query: &Query,
    rules: &Rules,
    title: String,
    walk: Option<(WalkEnds, Rect)>,
    shading: Shading,
) -> Result<Scene<'a>> {
    let (marks, roles) = (marks(query, rules, walk.map(|(ends, _)| ends)), roles(query, rules));
    let mut subject = match walk {
        Some((_, extent)) => extent,
        None => rules.starts.iter().copied().fold(Rect::of(rules.starts[0]), Rect::including),
    };
    subject = marks.iter().map(|mark| mark.cell).fold(subject, Rect::including);
    subject = roles.iter().map(|&(cell, _)| cell).fold(subject, Rect::including);
    subject = match &shading {
        Shading::None => subject,
        Shading::Landings(cells) => cells.iter().copied().fold(subject, Rect::including),
        Shading::Counts(rows) => rows.iter().map(CellCount::cell).fold(subject, Rect::including),
    };
    let Rect { first, last } = subject;
    if [first.row(), first.col(), last.row(), last.col()]
        .iter()
        .any(|at| at.unsigned_abs() > FARTHEST)
    {
        return Err(Fault::OutOfRange.error("a picture shows no coordinate past 4 * 10^18"));
    }
    let backdrop = Backdrop::Board { board: rules.board.clone(), roles, shading };
    let lattice = rules.moves.hex_layout().map_or(Lattice::Square, Lattice::Hex);
    let frame = Scene::frame(subject, &rules.board);
    Ok(Scene { subject, lattice, marks, ..Scene::new(title, frame, backdrop) })
}

/// Leaves out cells that cannot have come from this query, and would only stretch the frame.
fn in_reach(rules: &Rules) -> impl Fn(&Cell) -> bool {
    let origin = Cell::default();
    let stride = rules.moves.all_jumps().map(|jump| origin.distance(origin.jump(jump))).max();
    let radius = rules.lengths.most.saturating_mul(stride.unwrap_or(0));
    let starts = rules.starts.iter().copied().fold(Rect::of(rules.starts[0]), Rect::including);
    move |&cell| {
        let nearest = Cell::new(
            cell.row().clamp(starts.first.row(), starts.last.row()),
            cell.col().clamp(starts.first.col(), starts.last.col()),
        );
        cell.distance(nearest) <= radius && rules.board.is_open(cell)
    }
}

/// Such as "up to 5 steps from 2,3".
fn steps_from(query: &Query, rules: &Rules) -> String {
    let steps = match rules.lengths {
        Span { least, most } if least == most => counted(most, "step"),
        Span { least: 0, most: MAX_MAGNITUDE } => "any number of steps".to_owned(),
        Span { least, most: MAX_MAGNITUDE } => format!("{least} or more steps"),
        Span { least: 0, most } => format!("up to {}", counted(most, "step")),
        Span { least, most } => format!("{least} to {most} steps"),
    };
    let steps = match rules.lengths {
        _ if !rules.budget.is_set() => steps,
        Span { least: 0, most: MAX_MAGNITUDE } => rules.budget.to_string(),
        _ => format!("{steps} with {}", rules.budget),
    };
    match (&query.question().starts[..], &rules.starts[..]) {
        (_, [start]) => format!("{steps} from {start}"),
        ([Area::Any], _) => format!("{steps} from any cell"),
        ([word], _) => format!("{steps} from the {word}"),
        (_, starts) => format!("{steps} from any of {} cells", starts.len()),
    }
}
