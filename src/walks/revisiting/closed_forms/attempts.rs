//! Exactly uniform draws by rejection.

use crate::{
    grid::Move,
    limits::{Cost, Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        method::Walks,
        rules::{Rules, Verdict, check},
    },
};

/// A method withdraws if its first so many walks are all invalid.
const PATIENCE: u64 = 256;

/// Makes attempts at a walk. One may fail or break a rule, but all valid walks are equally likely.
pub(super) trait Attempts: Send + 'static {
    /// A row of moves of the right length, or `None` if the attempt failed.
    fn attempt(&mut self, random: &mut Random, meter: &Meter) -> Result<Option<Vec<Move>>>;

    /// Whether its walks keep to the board. They know nothing of first arrival in any case.
    fn minds_edges(&self) -> bool;
}

/// The cost of making and checking one walk.
pub(super) fn cost_of_a_walk(rules: &Rules) -> Cost {
    Cost { units: 10.0 * rules.steps() as f64, bytes: 5.0 * rules.steps() as f64 }
}

/// The valid walks that `method` makes, or `None` if they are too rare.
pub(super) fn draws(
    mut method: impl Attempts,
    rules: &Rules,
    mut random: Random,
    meter: &Meter,
) -> Result<Option<Walks>> {
    let (rules, is_sure) = (rules.clone(), method.minds_edges() && !rules.first_arrival);
    // An attempt makes a walk once in about this many, unless there is none to make.
    let attempts_a_walk = 1 + rules.steps().isqrt();
    let mut draw = move |patience: u64, meter: &Meter| {
        let (mut attempts, mut invalid) = (0, 0);
        while invalid < patience && attempts / attempts_a_walk < patience {
            attempts += 1;
            meter.spend(50)?;
            let Some(moves) = method.attempt(&mut random, meter)? else { continue };
            let walk = Walk::from(moves).with_start(Some(rules.start()));
            if is_sure || check(&rules, &walk, meter)? == Verdict::Valid {
                return Ok(Some(walk));
            }
            invalid += 1;
        }
        Ok(None)
    };
    let Some(first) = draw(PATIENCE, meter)? else { return Ok(None) };
    let mut first = Some(first);
    Ok(Some(Box::new(move |meter: &Meter| {
        first.take().map_or_else(|| draw(u64::MAX, meter), |walk| Ok(Some(walk)))
    })))
}
