//! What can be pictured, and in which forms.

use super::{
    drawing,
    scene::{Ground, Line, Mark, Scene, Sign},
    svg, terminal,
    trace::{Bounce, Trace},
};
use crate::{
    grid::{Cell, Rect, Weights},
    limits::Result,
    notation::Walk,
    splits::{Amount, Split},
    text::counted,
    walks::{Query, Rules, Verdict},
};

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
    /// The query's board, start and goals.
    ///
    /// # Errors
    /// The query is not valid.
    pub fn of_board(query: &Query<'a>) -> Result<Self> {
        let rules = query.rules()?;
        let title = format!("Walks of {} from {}", steps(rules.lengths), starts(&rules));
        Ok(Picture(board_scene(&rules, title, [])))
    }

    /// `walk` on the query's board. If it is wrong, it is drawn as far as its first bad step.
    ///
    /// # Errors
    /// As for [`Query::check`].
    pub fn of_walk(query: &Query<'a>, walk: &'a Walk) -> Result<Self> {
        let rules = query.rules()?;
        let start = walk.start().unwrap_or(rules.starts[0]);
        let (title, shown, end) = match query.check(walk)? {
            Verdict::Valid => {
                let end = walk.end(start);
                (
                    format!("{} from {} to {end}", steps(walk.steps()), start),
                    walk.steps(),
                    Mark { cell: end, sign: Sign::End },
                )
            }
            Verdict::Wrong(mistake) => (
                format!("WRONG: {mistake}"),
                mistake.step(),
                Mark { cell: mistake.cell(), sign: Sign::Mistake },
            ),
        };
        let trace = Trace::new(walk, start, shown);
        let mut scene = board_scene(&rules, title, [trace.extent.first, trace.extent.last]);
        if trace.bounces.len() <= MOST_BOUNCES {
            scene.marks.splice(
                ..0,
                trace
                    .bounces
                    .iter()
                    .map(|&Bounce { cell, times }| Mark { cell, sign: Sign::Bounce(times) }),
            );
        }
        if end.sign == Sign::Mistake || rules.goals.is_empty() && end.cell != start {
            scene.marks.push(end);
        }
        Ok(Picture(Scene { line: Some(Line::Walk(trace)), ..scene }))
    }

    /// The query's board with `landings` shaded, as [`Query::reach`] gives them.
    ///
    /// # Errors
    /// The query is not valid.
    pub fn of_landings(
        query: &Query<'a>,
        landings: impl IntoIterator<Item = Cell>,
    ) -> Result<Self> {
        let rules = query.rules()?;
        let longest_jump = rules
            .moves
            .all_jumps()
            .map(|jump| jump.rows().unsigned_abs() + jump.cols().unsigned_abs())
            .max()
            .unwrap_or(0);
        let in_reach = |cell: &Cell| {
            rules.starts.iter().any(|start| {
                cell.distance(*start) <= rules.lengths.most.saturating_mul(longest_jump)
            }) && rules.board.is_open(*cell)
        };
        let landings: Vec<Cell> = landings.into_iter().filter(in_reach).collect();
        let title = format!(
            "Where {} from {} can land: {} in all",
            steps(rules.lengths),
            starts(&rules),
            landings.len()
        );
        let scene = board_scene(&rules, title, landings.iter().copied());
        Ok(Picture(Scene {
            ground: Ground::Board { board: rules.board.clone(), landings },
            ..scene
        }))
    }

    /// `weights` as a heat map, with the border and both sums of `split` if there is one. Each weight
    /// is shown as a number of `decimals` places, if there is room.
    pub fn of_weights(weights: &'a Weights, split: Option<&'a Split>, decimals: u32) -> Self {
        let (rows, cols) = (weights.rows(), weights.cols());
        let amount = |sum| Amount::new(sum, decimals);
        let split =
            split.filter(|split| (split.border().rows(), split.border().cols()) == (rows, cols));
        let title = match split {
            Some(split) => format!(
                "North-east {}, south-west {}",
                amount(split.north_east()),
                amount(split.south_west())
            ),
            None => format!("Weights that total {}", amount(weights.total())),
        };
        let frame = Rect::sized(rows, cols);
        Picture(Scene {
            title,
            frame,
            subject: frame,
            ground: Ground::Weights { weights, decimals },
            line: split.map(|split| Line::Border(split.border())),
            marks: Vec::new(),
        })
    }

    /// Lines of text for a terminal of this size. A size below 20 by 10 counts as that.
    pub fn to_text(&self, columns: usize, lines: usize) -> String {
        terminal::text(&self.0, columns, lines, false)
    }

    /// As [`Picture::to_text`], with ANSI codes for 256 colours.
    pub fn to_coloured_text(&self, columns: usize, lines: usize) -> String {
        terminal::text(&self.0, columns, lines, true)
    }

    /// An SVG document of less than 5 MB.
    pub fn to_svg(&self) -> String {
        svg::document(&drawing::draw(&self.0))
    }

    /// A PNG file of less than 5 MB.
    ///
    /// # Errors
    /// The encoder failed.
    #[cfg(feature = "images")]
    pub fn to_png(&self) -> Result<Vec<u8>> {
        Ok(super::png::file(&drawing::draw(&self.0))?)
    }
}

/// The board, framed to hold the starts, the goals and `also`.
fn board_scene<'a>(
    rules: &Rules,
    title: String,
    also: impl IntoIterator<Item = Cell>,
) -> Scene<'a> {
    let (starts, goals) = (rules.starts.iter().copied(), rules.goals.iter().copied());
    let subject = starts
        .clone()
        .chain(goals.clone())
        .chain(also)
        .fold(Rect::of(rules.starts[0]), Rect::including);
    let starts = starts.map(|cell| Mark {
        cell,
        sign: if rules.goals.binary_search(&cell).is_ok() {
            Sign::StartAndGoal
        } else {
            Sign::Start
        },
    });
    let goals = goals
        .filter(|goal| rules.starts.binary_search(goal).is_err())
        .map(|cell| Mark { cell, sign: Sign::Goal });
    Scene {
        title,
        frame: Scene::frame(subject, &rules.board),
        subject,
        ground: Ground::Board { board: rules.board.clone(), landings: Vec::new() },
        line: None,
        marks: goals.chain(starts).collect(),
    }
}

fn steps(count: impl std::fmt::Display) -> String {
    counted(count, "step")
}

fn starts(rules: &Rules) -> String {
    match rules.starts[..] {
        [start] => start.to_string(),
        ref starts => counted(starts.len(), "cell"),
    }
}
