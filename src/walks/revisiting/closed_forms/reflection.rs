//! Free walks on the plane and in boxes, as a product of two binomials for each image of a goal.

use super::{
    extent::Extent,
    images::{Images, Interval, Offset, forward_steps},
};
use crate::{
    limits::{Cost, Meter, Result},
    numbers::{Ring, binomial, binomial_cost},
};

/// The free walks on the plane that gain `offset`.
pub(crate) fn on_the_plane<R: Ring>(
    ring: R,
    steps: u64,
    offset: Offset,
    meter: &Meter,
) -> Result<R::Number> {
    let Some([a, b]) = forward_steps(steps, offset) else { return Ok(R::Number::default()) };
    let first = binomial(ring, steps, a, meter)?;
    if a == b || a + b == steps {
        return ring.multiply(&first, &first, meter);
    }
    ring.multiply(&first, &binomial(ring, steps, b, meter)?, meter)
}

/// Works out each image's binomials afresh. The images must be those of single cells.
pub(super) fn few<R: Ring>(ring: R, goals: &[Images], meter: &Meter) -> Result<R::Number> {
    let mut total = R::Number::default();
    for images in goals {
        for point in images.points() {
            let walks = on_the_plane(ring, images.steps, point.offset, meter)?;
            add_signed(ring, &mut total, &walks, point.is_odd);
        }
    }
    Ok(total)
}

pub(super) fn few_cost(ring: impl Ring, extent: &Extent) -> Cost {
    let [rows, cols] = Images::estimate(extent);
    let intervals = extent.goals.len() as f64 * (rows + cols);
    let mut cost = Cost { units: 0.0, bytes: intervals * Images::BYTES_AN_INTERVAL };
    let mut largest = 0.0f64;
    let offsets = extent.goals.iter().map(|&goal| Offset::between(extent.start, goal));
    for forward in offsets.filter_map(|offset| forward_steps(extent.steps, offset)).flatten() {
        let each = binomial_cost(ring, extent.steps, forward);
        cost.units += (each.units + 500.0) * rows * cols;
        largest = largest.max(each.bytes);
    }
    Cost { bytes: cost.bytes + 2.0 * largest, ..cost }
}

/// Works out one row of binomials, and gathers the images by their first, to multiply it only once.
pub(super) fn many<R: Ring>(ring: R, ends: &[Images], meter: &Meter) -> Result<R::Number> {
    let mut total = R::Number::default();
    let Some(steps) = ends.first().map(|images| images.steps) else { return Ok(total) };
    let row = ring.binomial_row(steps as usize, meter)?;
    let units_a_sum = ring.units_a_sum(steps as f64) as u64;
    let mut sums_before = vec![R::Number::default()];
    for binomial in &row {
        meter.spend(units_a_sum)?;
        let mut sum = sums_before[sums_before.len() - 1].clone();
        ring.add(&mut sum, binomial);
        sums_before.push(sum);
    }
    let mut cofactors = vec![R::Number::default(); row.len()];
    for images in ends {
        for rows in &images.rows {
            for cols in &images.cols {
                let is_odd = rows.is_odd != cols.is_odd;
                meter.spend(5)?;
                for Diagonal { first, seconds } in diagonals(steps as i64, rows, cols) {
                    meter.spend(2 * units_a_sum)?;
                    // The row is symmetric, so its two halves share their cofactors.
                    let cofactor = &mut cofactors[first.min(steps as usize - first)];
                    add_signed(ring, cofactor, &sums_before[seconds.end], is_odd);
                    add_signed(ring, cofactor, &sums_before[seconds.start], !is_odd);
                }
            }
        }
    }
    for (binomial, cofactor) in row.iter().zip(&cofactors).take(steps as usize / 2 + 1) {
        ring.add(&mut total, &ring.multiply(binomial, cofactor, meter)?);
    }
    Ok(total)
}

pub(super) fn many_cost(ring: impl Ring, extent: &Extent) -> Cost {
    let ([rows, cols], steps) = (Images::estimate(extent), extent.steps as f64);
    let diagonals_each = match extent.goals.len() {
        0 => (extent.bounds.rows() + extent.bounds.cols()) as f64 / 2.0,
        goals => goals as f64,
    };
    // Half of the images are too far in rows and columns together.
    let diagonals = (rows * cols / 2.0).ceil() * diagonals_each;
    let products = diagonals.min(steps / 2.0) * ring.units_a_product(2.0 * steps);
    let units = (2.0 * diagonals + 8.0 * steps) * ring.units_a_sum(steps) + products + 500.0;
    let intervals = (rows + cols) * extent.goals.len().max(1) as f64;
    Cost { units, bytes: 3.0 * steps * ring.bytes(steps) + intervals * Images::BYTES_AN_INTERVAL }
}

/// The cells of a rectangle that share their first binomial, by their places in the row.
struct Diagonal {
    first: usize,
    seconds: std::ops::Range<usize>,
}

fn diagonals(steps: i64, rows: &Interval, cols: &Interval) -> impl Iterator<Item = Diagonal> {
    let [(top, bottom), (left, right)] = [rows, cols].map(|axis| axis.offsets.clone().into_inner());
    // The cell at `row` and `col` has `first` = (steps + row + col) / 2, and `second` = first - col.
    let firsts =
        ((steps + top + left + 1) >> 1).max(0)..=((steps + bottom + right) >> 1).min(steps);
    firsts.filter_map(move |first| {
        let least = (first - right).max(steps + top - first).max(0);
        let most = (first - left).min(steps + bottom - first).min(steps);
        (least <= most)
            .then(|| Diagonal { first: first as usize, seconds: least as usize..most as usize + 1 })
    })
}

pub(super) fn add_signed<R: Ring>(ring: R, total: &mut R::Number, term: &R::Number, negated: bool) {
    if negated { ring.subtract(total, term) } else { ring.add(total, term) }
}
