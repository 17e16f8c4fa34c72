//! Lists, counts and draws the walks of a question from those of its parts.

use std::collections::BTreeMap;

use dashu_int::{UBig, ops::BitTest};

use super::split::{Split, are_far_apart, has_open_parts, has_plain_parts};
use crate::{
    limits::{Cost, Meter, Result},
    notation::Walk,
    numbers::{Modulus, Random},
    walks::{
        method::{Bid, Counts, FIRST_TURN, Method, Offer, Turn, Walks},
        plan::planner::Planner,
        rules::Rules,
        stream::{drained, nothing, ready},
    },
};

const UNITS_A_PART: u64 = 2000;
/// Past this many, the parts that have been drawn from are forgotten, to spare their memory.
const MOST_PARTS_KEPT: usize = 64;

/// The lists of the parts, end to end. No other method lists or numbers walks of several lengths.
pub(crate) struct InTurn(pub(crate) &'static Planner, pub(crate) Split);

impl InTurn {
    fn suits(&self, rules: &Rules) -> bool {
        self.1 == Split::Lengths
            || are_far_apart(rules)
            || has_open_parts(rules) && !rules.rule.forbids_revisits()
    }
}

/// The first part from `place` on that may have a walk. It leaps over the lengths that have none.
fn next_part(
    planner: &Planner,
    split: Split,
    rules: &Rules,
    place: u64,
    meter: &Meter,
) -> Result<Option<u64>> {
    meter.spend(UNITS_A_PART)?;
    if split == Split::Starts || place >= split.len(rules) {
        return Ok(Some(place).filter(|&place| place < split.len(rules)));
    }
    let rest = rules.with_lengths(rules.lengths.least + place..=rules.lengths.most);
    Ok(planner.least(&rest, meter)?.map(|walk| split.place_of(rules, &walk)))
}

impl Method for InTurn {
    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        let &InTurn(planner, split) = self;
        let list = move |meter: &Meter| -> Result<Walks> {
            let begun = after.map(|walk| split.place_of(rules, walk));
            let mut walks = begun.map_or(Ok(nothing()), |place| {
                planner.list(&split.part(rules, place), after, meter)
            })?;
            let (rules, mut unlisted) = (rules.clone(), begun.map_or(0, |place| place + 1));
            Ok(Box::new(move |meter: &Meter| {
                loop {
                    if let Some(walk) = walks.next(meter)? {
                        return Ok(Some(walk));
                    }
                    walks = nothing();
                    let Some(place) = next_part(planner, split, &rules, unlisted, meter)? else {
                        return Ok(None);
                    };
                    (walks, unlisted) =
                        (planner.list(&split.part(&rules, place), None, meter)?, place + 1);
                }
            }))
        };
        self.suits(rules).then(|| Bid::at_once(list))
    }

    fn nth<'a>(&self, rules: &'a Rules, number: &'a UBig) -> Offer<'a, Option<Walk>> {
        let &InTurn(planner, split) = self;
        let nth = move |meter: &Meter| {
            let (mut number, mut uncounted) = (number.clone(), 0);
            while let Some(place) = next_part(planner, split, rules, uncounted, meter)? {
                let part = split.part(rules, place);
                match planner.count(&part, None, meter)? {
                    len if len <= number => (number, uncounted) = (number - len, place + 1),
                    _ => return planner.nth(&part, &number, meter),
                }
            }
            Ok(None)
        };
        self.suits(rules).then(|| Bid::trying(FIRST_TURN, nth).last())
    }

    fn number_of<'a>(&self, rules: &'a Rules, walk: &'a Walk) -> Offer<'a, UBig> {
        let &InTurn(planner, split) = self;
        let number = move |meter: &Meter| {
            let place = split.place_of(rules, walk);
            let earlier = match split {
                _ if place == 0 => None,
                Split::Lengths => Some(rules.with_lengths(rules.lengths.least..=walk.steps() - 1)),
                Split::Starts => {
                    Some(Rules { starts: rules.starts[..place as usize].into(), ..rules.clone() })
                }
            };
            let before =
                earlier.map_or(Ok(UBig::ZERO), |earlier| planner.count(&earlier, None, meter))?;
            Ok(before + planner.number_of(&split.part(rules, place), walk, meter)?)
        };
        self.suits(rules).then(|| Bid::trying(FIRST_TURN, number).last())
    }
}

/// Counts each part alone, where parts have faster methods than the whole.
pub(crate) struct Sum(pub(crate) &'static Planner, pub(crate) Split);

impl Sum {
    fn suits(rules: &Rules) -> bool {
        are_far_apart(rules)
            || has_open_parts(rules)
            || has_plain_parts(rules) && rules.rule.forbids_revisits()
    }

    /// A bid for the count of each part, from the first on or else from the last.
    fn counts<'a>(
        &self,
        rules: &'a Rules,
        modulus: Option<Modulus>,
        is_rising: bool,
    ) -> Offer<'a, Counts> {
        let (&Sum(planner, split), mut done) = (self, Vec::new());
        let run = move |units, meter: &Meter| {
            let (len, whole) = (split.len(rules), rules.clone());
            let count = move |place: u64, meter: &Meter| {
                meter.spend(UNITS_A_PART)?;
                planner.count(&split.part(&whole, place), modulus, meter)
            };
            let mut places = (0..len).map(move |nth| if is_rising { nth } else { len - 1 - nth });
            if units < u64::MAX && rules.rule.forbids_revisits() {
                for place in places.skip(done.len()) {
                    done.push(count(place, meter)?);
                }
                return Ok(Turn::Done(ready(std::mem::take(&mut done))));
            }
            // Where cells may be revisited, the last two parts tell what all will cost.
            let before = meter.spent();
            (0..len)
                .rev()
                .take(if units < u64::MAX { 2 } else { 0 })
                .try_for_each(|place| count(place, meter).map(drop))?;
            let cost = Cost::of_units((meter.spent() - before) as f64 * len as f64 / 4.0);
            let counts: Counts = Box::new(move |meter: &Meter| {
                places.next().map(|place| count(place, meter)).transpose()
            });
            Ok(Turn::Rebid(Bid::firm(cost, |_| Ok(counts))))
        };
        let bid = Bid::restarting(FIRST_TURN / 16.0, run).share(1.0 / 4.0);
        Sum::suits(rules).then(|| Bid { is_last: rules.rule.forbids_revisits(), ..bid })
    }
}

impl Method for Sum {
    fn count<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, UBig> {
        // The longest go first, so that a hopeless count is refused at once.
        Some(self.counts(rules, modulus, false)?.then(|counts, meter| drained(counts, meter).sum()))
    }

    fn count_by_steps<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, Counts> {
        self.counts(rules, modulus, true).filter(|_| self.1 == Split::Lengths)
    }

    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        let &Sum(planner, split) = self;
        let draws = move |meter: &Meter| {
            let by_start = (0..split.len(rules))
                .map(|place| planner.count(&split.part(rules, place), None, meter));
            let counts = match split {
                Split::Lengths => planner.count_by_steps(rules, None, meter)?,
                Split::Starts => ready(by_start.collect::<Result<Vec<_>>>()?),
            };
            by_weight(planner, split, rules.clone(), counts, Random::new(seed), meter)
        };
        let is_needed = split == Split::Lengths && !rules.rule.forbids_revisits();
        (is_needed || Sum::suits(rules))
            .then(|| Bid::trying(FIRST_TURN, draws).share(1.0 / 4.0).last())
    }
}

/// Draws a part by its count, and then one of its walks.
fn by_weight(
    planner: &'static Planner,
    split: Split,
    rules: Rules,
    counts: Counts,
    mut random: Random,
    meter: &Meter,
) -> Result<Walks> {
    let (mut total, mut up_to_each) = (UBig::ZERO, Vec::new());
    for count in drained(counts, meter) {
        total += count?;
        up_to_each.push(total.clone());
        meter.hold(up_to_each.len() as f64 * (32.0 + total.bit_len() as f64 / 8.0))?;
    }
    if total.is_zero() {
        return Ok(nothing());
    }
    let mut draws = BTreeMap::<usize, Walks>::new();
    Ok(Box::new(move |meter: &Meter| {
        let point = random.below_big(&total);
        let place = up_to_each.partition_point(|up_to| *up_to <= point);
        let mut walks = match draws.remove(&place) {
            Some(walks) => walks,
            None => planner.sample(&split.part(&rules, place as u64), random.bits(), meter)?,
        };
        if draws.len() == MOST_PARTS_KEPT {
            draws.pop_first();
        }
        let walk = walks.next(meter);
        draws.insert(place, walks);
        walk
    }))
}
