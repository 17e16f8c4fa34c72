//! Simulated annealing: how much length a rerouting may lose, so that a track that is stuck can work free.

use crate::numbers::Random;

const FIRST_SPELL: u64 = 8;
/// A spell's strength is this, or 2, 4 or 8 times this.
const MILDEST: u64 = 12;

/// Cold while the track gains. When it stalls, a spell of heat follows, each longer than the last.
pub(super) struct Annealing {
    /// The sweeps in the latest spell.
    spell: u64,
    /// The sweeps left in it, over which the heat falls evenly to nothing.
    left: u64,
    /// The share of a subpath, in 64ths, that could be lost when the spell began.
    strength: u64,
    /// The most steps since the spell ended.
    peak: u64,
    sweeps_since_peak: u64,
}

impl Annealing {
    pub(super) fn cold() -> Annealing {
        Annealing { spell: FIRST_SPELL, left: 0, strength: 0, peak: 0, sweeps_since_peak: 0 }
    }

    /// Takes note of a sweep that has left the track with `steps`.
    pub(super) fn after_sweep(&mut self, steps: u64, random: &mut Random) {
        if self.left > 0 {
            self.left -= 1;
        } else if steps > self.peak {
            (self.peak, self.sweeps_since_peak) = (steps, 0);
        } else if self.sweeps_since_peak < self.spell / 2 {
            self.sweeps_since_peak += 1;
        } else {
            self.spell += self.spell / 3;
            (self.left, self.strength, self.peak) = (self.spell, MILDEST << random.below(4), 0);
        }
    }

    /// The steps that may be lost this time, by rerouting a subpath of `steps`.
    pub(super) fn tolerance(&self, steps: u64, random: &mut Random) -> u64 {
        let strength = self.strength * self.left / self.spell;
        random.below(1 + steps * strength / 64)
    }
}
