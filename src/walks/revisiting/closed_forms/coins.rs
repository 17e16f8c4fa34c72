//! Rows of coins with a given number of heads.

use crate::{
    limits::{Meter, Result},
    numbers::Random,
};

/// A row of coins, a bit each.
pub(super) struct Coins(Vec<u64>);

impl Coins {
    /// Uniform among the rows of `len` with so many `heads`, in linear time.
    ///
    /// It tosses them all, and turns over random ones until the count is right. That favours no
    /// place, so it favours no row.
    pub(super) fn toss(len: u64, heads: u64, random: &mut Random, meter: &Meter) -> Result<Coins> {
        meter.spend(len / 16)?;
        // Starting near the count keeps a quarter of the coins fit to turn.
        let word = |_| match heads {
            _ if heads < len / 4 => 0,
            _ if heads > len - len / 4 => u64::MAX,
            _ => random.bits(),
        };
        let mut coins = Coins((0..=len / 64).map(word).collect());
        coins.0[(len / 64) as usize] &= (1 << (len % 64)) - 1;
        let mut showing: u64 = coins.0.iter().map(|word| u64::from(word.count_ones())).sum();
        while showing != heads {
            meter.spend(15)?;
            let place = random.below(len);
            if coins.is_heads(place) == (showing > heads) {
                coins.0[(place / 64) as usize] ^= 1 << (place % 64);
                showing = if showing > heads { showing - 1 } else { showing + 1 };
            }
        }
        Ok(coins)
    }

    #[inline]
    pub(super) fn is_heads(&self, place: u64) -> bool {
        self.0[(place / 64) as usize] >> (place % 64) & 1 == 1
    }
}
