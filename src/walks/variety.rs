//! How much of a seeded walk is drawn at random, where revisits are allowed.

const LONGEST_WHOLLY_RANDOM: u64 = 100_000_000;
const RANDOM_START: u64 = 1000;

/// A very long walk is random at its start only, so that the rest can be stored as repeats.
pub(super) fn random_steps(steps: u64) -> u64 {
    if steps <= LONGEST_WHOLLY_RANDOM { steps } else { RANDOM_START }
}
