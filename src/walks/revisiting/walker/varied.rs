//! A walk that looks random: take a random move that fits.

use super::{feasibility::Feasibility, least};
use crate::{
    grid::{Cell, Jump},
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::method::Position,
};

const UNITS_A_STEP: u64 = 100;
/// A longer walk is random at its start only, so that the rest can be stored as repeats.
const LONGEST_WHOLLY_RANDOM: u64 = 100_000_000;
const RANDOM_START: u64 = 1000;

#[derive(Clone, Copy)]
struct Candidate {
    jump: Jump,
    to: Position,
    distance: u64,
}

/// Some walk must begin on `at`. Where it has to make headway, it makes for `aim`.
pub(super) fn walk(
    feasibility: &mut (impl Feasibility + ?Sized),
    mut at: Position,
    aim: Option<Cell>,
    random: &mut Random,
    meter: &Meter,
) -> Result<Option<Walk>> {
    let drawn = if at.left <= LONGEST_WHOLLY_RANDOM { at.left } else { RANDOM_START };
    meter.hold(4.0 * drawn as f64)?;
    meter.plan((drawn * UNITS_A_STEP) as f64)?;
    let (mut walk, mut options) = (Walk::default().with_start(Some(at.cell)), Vec::new());
    for _ in 0..drawn {
        meter.spend(UNITS_A_STEP)?;
        options.clear();
        let mut untried = 0;
        while let Some((choice, jump, to)) = feasibility.next_fit(at, untried, meter)? {
            options.push(Candidate { jump, to, distance: feasibility.distance(to, meter)? });
            untried = choice + 1;
        }
        let chosen = choose(&options, at, aim, random);
        walk.push(chosen.jump);
        at = chosen.to;
    }
    least::finish(feasibility, walk, at, meter)
}

/// Picks an option so that detours are spread over the whole walk, and its course is straight.
///
/// As often as steps are spare, any option will do. Otherwise it is one of those nearest an end, in
/// proportion to how far `aim` lies in its direction.
fn choose(
    options: &[Candidate],
    from: Position,
    aim: Option<Cell>,
    random: &mut Random,
) -> Candidate {
    let nearest =
        options.iter().map(|option| option.distance).min().expect("a walk that fits goes on");
    // Of the steps left, `nearest + 1` must make headway.
    if random.below(from.left) > nearest {
        return options[random.index(options.len())];
    }
    let ahead = |jump: Jump, aim: Cell| {
        jump.rows().signum() * (aim.row() - from.cell.row())
            + jump.cols().signum() * (aim.col() - from.cell.col())
    };
    // The pulls of all the moves must add up within a word.
    let pull = |option: &Candidate| match option.distance == nearest {
        true => aim.map_or(0, |aim| ahead(option.jump, aim).clamp(0, i64::MAX >> 7)) as u64 + 1,
        false => 0,
    };
    let mut draw = random.below(options.iter().map(pull).sum());
    let is_drawn =
        |option: &&Candidate| draw.checked_sub(pull(option)).map(|rest| draw = rest).is_none();
    *options.iter().find(is_drawn).expect("the draw is below the sum")
}
