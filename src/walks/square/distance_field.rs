//! Breadth-first distances on a map.

use crate::{
    grid::Map,
    limits::{Meter, Result},
};

const UNITS_A_CELL: u64 = 8;
const UNREACHED: u32 = u32::MAX;

/// The fewest steps between each cell of a map and the nearest of some sources.
#[derive(Clone, Debug)]
pub(crate) struct DistanceField(Vec<u32>);

impl DistanceField {
    pub(crate) const BYTES_A_CELL: f64 = 4.0;

    /// Floods `map` from `sources`, in time linear in its area.
    ///
    /// A cell for which `passable` is false gets its distance, but no route leads on through it,
    /// unless it is a source.
    pub(crate) fn flood(
        map: &Map,
        sources: impl IntoIterator<Item = usize>,
        passable: impl Fn(usize) -> bool,
        meter: &Meter,
    ) -> Result<DistanceField> {
        meter.hold(map.area() as f64 * Self::BYTES_A_CELL)?;
        let mut distances = vec![UNREACHED; map.area()];
        let mut wave: Vec<usize> = sources.into_iter().collect();
        wave.iter().for_each(|&source| distances[source] = 0);
        let mut next_wave = Vec::new();
        let mut distance = 0;
        while !wave.is_empty() {
            meter.spend(wave.len() as u64 * UNITS_A_CELL)?;
            distance += 1;
            for cell in wave.drain(..) {
                for neighbour in map.neighbours(cell) {
                    if distances[neighbour] == UNREACHED {
                        distances[neighbour] = distance;
                        if passable(neighbour) {
                            next_wave.push(neighbour);
                        }
                    }
                }
            }
            std::mem::swap(&mut wave, &mut next_wave);
        }
        Ok(DistanceField(distances))
    }

    /// The distance of the cell at `index`, if any route reaches it.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<u64> {
        Some(self.0[index]).filter(|&distance| distance != UNREACHED).map(u64::from)
    }
}
