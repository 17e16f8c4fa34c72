//! Holds each claim of a reason against the oracle.

use std::collections::BTreeSet;

use exactwalk::{Cell, NoWalk, Rule};

use super::oracle::{Mix, Spot};

/// The fewest free steps between some cells, if that is up to 40.
fn distance(mix: &Mix, from: &[Spot], to: &[Spot]) -> Option<u64> {
    let mut seen = BTreeSet::from_iter(from.iter().copied());
    let mut wave = seen.clone();
    (0..=40).find(|_| {
        let has_arrived = to.is_empty() || to.iter().any(|spot| wave.contains(spot));
        wave = wave
            .iter()
            .filter(|_| !has_arrived)
            .flat_map(|&spot| mix.onward(spot))
            .filter(|&spot| seen.insert(spot))
            .collect();
        has_arrived
    })
}

fn spot(cell: Cell) -> [Spot; 1] {
    [(cell.row(), cell.col())]
}

pub fn assert_true(mix: &Mix, reason: &NoWalk) {
    let (asked, mix) = (mix, &Mix { cost: None, sum: None, ..mix.clone() });
    let totals = || {
        let total = |cells: &Vec<Spot>| {
            mix.weigh(&cells[usize::from(asked.sum.is_none_or(|sum| sum == (0, usize::MAX)))..])
                as u64
        };
        BTreeSet::from_iter(mix.walks().iter().map(total))
    };
    let ((least, most), same) = (mix.steps(), || mix.clone());
    let (least, most, to_goal) =
        (least as u64, most as u64, || distance(mix, &mix.starts, &mix.goals));
    let has_walk = |mix: Mix| !mix.walks().is_empty();
    // Longer walks are too many for the oracle, so the checker vouches for those.
    let works = |&steps: &u64| {
        let other = Mix { lengths: (steps as usize, steps as usize), fills: false, ..same() };
        other.query().walk().unwrap().found().is_some_and(|walk| other.accepts(&other.cells(&walk)))
    };
    let are_nearest = |working: &[u64]| {
        let mut skipped =
            working.iter().flat_map(|&steps| (steps + 1..least).chain(most + 1..steps));
        working.iter().all(works) && (mix.fills || !skipped.any(|steps| works(&steps)))
    };
    let stops_on = |cell: Cell| {
        let timed = mix.timed.iter().map(|(spot, _)| spot);
        mix.starts
            .iter()
            .chain(&mix.goals)
            .chain(&mix.via)
            .chain(timed)
            .any(|&stop| [stop] == spot(cell))
    };
    let holds = match *reason {
        NoWalk::WalledOff { .. } | NoWalk::Stranded { .. } => to_goal().is_none(),
        NoWalk::TooFar { steps, distance, .. } => {
            steps == most && distance > most && (mix.fills || to_goal() == Some(distance))
        }
        NoWalk::Parity { steps, distance, ref working, .. } => {
            (steps + distance) % 2 == 1
                && (mix.fills || to_goal() == Some(distance))
                && are_nearest(working)
        }
        NoWalk::NoRoom { steps, most, .. } => {
            steps == least
                && most < least
                && (mix.fills || !(most + 1..most + 4).any(|steps| works(&steps)))
        }
        NoWalk::NoSuchLength { ref working, .. } | NoWalk::NoLengthInRange { ref working, .. } => {
            are_nearest(working)
        }
        NoWalk::WaypointCutOff { from, to, .. } => distance(mix, &spot(from), &spot(to)).is_none(),
        NoWalk::WaypointsTooFar { steps, distance, .. } => {
            steps == most && distance > most && !(0..distance).any(|steps| works(&steps))
        }
        NoWalk::WaypointTooLate { cell, step, .. } => {
            step > most && mix.timed.contains(&(spot(cell)[0], step as usize))
        }
        NoWalk::CluesTooFar { from, to, steps, distance: apart, .. } => {
            apart > steps && distance(mix, &spot(from), &spot(to)) == Some(apart)
        }
        NoWalk::CluesParity { from, to, steps, distance: apart, .. } => {
            (apart + steps) % 2 == 1 && distance(mix, &spot(from), &spot(to)) == Some(apart)
        }
        NoWalk::SecondVisit { cell, .. } => mix.rule.forbids_revisits() && stops_on(cell),
        NoWalk::StopsTouch { from, to, .. } => {
            from.distance(to) <= 4 && stops_on(from) && stops_on(to)
        }
        NoWalk::LegsCross { first, second, .. } => first.into_iter().chain(second).all(stops_on),
        NoWalk::RunsTooLong { least: needed, .. } => {
            needed > most && !(1..needed.min(12)).any(|steps| works(&steps))
        }
        NoWalk::RunsTooShort { most: room, .. } => {
            room < least && !(room + 1..room + 4).any(|steps| works(&steps))
        }
        NoWalk::NotInLine { .. } => !(0..12).any(|steps| works(&steps)),
        NoWalk::Waypoints { .. } => has_walk(Mix { via: Vec::new(), timed: Vec::new(), ..same() }),
        NoWalk::Turns { .. } => has_walk(Mix { turns: None, ..same() }),
        NoWalk::Straight { .. } => has_walk(Mix { straight: None, ..same() }),
        NoWalk::MustTouch { .. } => has_walk(Mix { rule: Rule::SelfAvoiding, gap: None, ..same() }),
        NoWalk::Margin { .. } => has_walk(Mix { margin: 0, ..same() }),
        NoWalk::Gap { .. } => has_walk(Mix { gap: None, ..same() }),

        NoWalk::Arrow { cell, .. } => {
            let heedless = Mix { arrows: Default::default(), ..same() };
            to_goal().is_none()
                && distance(&heedless, &mix.starts, &mix.goals).is_some()
                && distance(mix, &mix.starts, &spot(cell)).is_some()
                && mix.arrows.contains_key(&spot(cell)[0])
        }
        NoWalk::TooDear { cheapest, .. } => totals().first() == Some(&cheapest),
        NoWalk::TooCheap { dearest, .. } => totals().last() == Some(&dearest),
        NoWalk::Divisor { divisor, .. } => totals().iter().all(|total| total % divisor == 0),
        NoWalk::NoSuchTotal { ref working, .. } => match working[..] {
            [below, above] => totals().range(below..=above).eq(working),
            _ => working.is_empty() && !totals().is_empty(),
        },
        _ => false,
    };
    assert!(holds, "{reason:?} for {asked:?}");
}
