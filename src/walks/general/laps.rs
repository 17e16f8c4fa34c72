//! Follows a rule that chooses each step, and stores the laps that it comes to repeat with a count.

use crate::{
    grid::Jump,
    limits::{Meter, Result},
    notation::Walk,
};

const UNITS_A_STEP: u64 = 100;

/// The step that is chosen from a node.
pub(crate) struct Step<Node> {
    pub(crate) jump: Jump,
    pub(crate) to: Node,
    /// Each choice so far would be the same with whole periods fewer steps left, down to this many.
    pub(crate) steady_from: u64,
}

/// Adds `left` steps from `node` to `walk`. `choose` is told a node, and the steps left after the next.
///
/// Once both the node and the phase come round, as Brent's method tells, the lap repeats.
pub(crate) fn follow<Node: Copy + Eq>(
    walk: &mut Walk,
    mut node: Node,
    mut left: u64,
    period: u64,
    mut choose: impl FnMut(Node, u64) -> Result<Step<Node>>,
    meter: &Meter,
) -> Result<()> {
    let (mut lap, mut lap_start, mut patience) = (Vec::new(), node, 2);
    while left > 0 {
        meter.spend(UNITS_A_STEP)?;
        left -= 1;
        let Step { jump, to, steady_from } = choose(node, left)?;
        lap.push(jump);
        node = to;
        let len = lap.len() as u64;
        let is_lap = node == lap_start && len.is_multiple_of(period);
        if is_lap || len == patience || left == 0 {
            let more = if is_lap { left.saturating_sub(steady_from) / len } else { 0 };
            meter.hold(16.0 * len as f64)?;
            walk.repeat(&lap, more + 1);
            lap.clear();
            (left, lap_start, patience) = (left - more * len, node, patience.max(2 * len));
        }
    }
    Ok(())
}
