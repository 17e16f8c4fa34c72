//! Every verb under random mixes of moves, rules and constraints, against whole walks judged one by one.

mod clearance;
mod costs;
mod oracle;
mod published;
mod random;
mod reasons;
mod translation;

use std::collections::BTreeMap;

use exactwalk::{Answer, Cell, Count, Query, Stream, Verdict, Walk};
use fastrand::Rng;
use oracle::{Mix, Spot};

/// A mix, its query, and the cells of all its walks in order.
struct Solved {
    mix: Mix,
    query: Query,
    walks: Vec<Vec<Spot>>,
}

#[test]
fn every_verb_agrees_with_the_oracle() {
    assert_verbs_agree(Mix::random, 19);
}

#[test]
#[ignore = "a long sweep"]
fn every_verb_agrees_with_the_oracle_on_weights_and_arrows() {
    assert_verbs_agree(Mix::with_terrain, 23);
}

/// Some of the mixes that `draw` makes must have walks, and the rest so many `kinds` of reason.
fn assert_verbs_agree(draw: fn(&mut Rng) -> Mix, kinds: usize) {
    let (random, mut possible, mut reasons) = (&mut Rng::with_seed(1), 0, BTreeMap::new());
    for _ in 0..6000 {
        let mix = draw(random);
        let solved = Solved { query: mix.query(), walks: mix.walks(), mix };
        possible += usize::from(!solved.walks.is_empty());
        if let Answer::Impossible(why) = solved.query.walk().unwrap() {
            reasons::assert_true(&solved.mix, &why);
            *reasons.entry(why.word()).or_insert(0) += 1;
        }
        solved.check(random);
        [Solved::walk, Solved::count, Solved::list, Solved::sample, Solved::reach]
            .iter()
            .for_each(|verb| verb(&solved));
    }
    assert!(
        possible > 1000 && reasons.len() >= kinds,
        "{possible} had walks, and the rest {reasons:?}"
    );
}

#[test]
fn draws_are_uniform_over_starts_and_lengths() {
    let (random, mut tested) = (&mut Rng::with_seed(2), 0);
    while tested < 60 {
        let mix = Mix::random(random);
        let mut seen = BTreeMap::from_iter(mix.walks().into_iter().map(|cells| (cells, 0.0)));
        if !(8..60).contains(&seen.len()) {
            continue;
        }
        for walk in mix.query().sample(3).unwrap().take(50 * seen.len()) {
            *seen.get_mut(&mix.cells(&walk.unwrap())).unwrap() += 1.0;
        }
        let (chi_square, kinds) = (
            seen.values().map(|times: &f64| (times - 50.0).powi(2) / 50.0).sum::<f64>(),
            seen.len() as f64,
        );
        assert!(
            chi_square < kinds + 5.0 * (2.0 * kinds).sqrt(),
            "{chi_square} for {kinds}: {mix:?}"
        );
        tested += 1;
    }
}

/// The checker skips laps, which must give the verdict that spelling them out does.
#[test]
fn repeats_are_judged_as_their_letters_are() {
    let (random, mut valid) = (&mut Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let mut mix = Mix::random(random);
        (mix.art, mix.thin_walls, mix.fills, mix.lengths) =
            (Vec::new(), Vec::new(), false, (0, random.usize(..20_000)));
        mix.margin = 0;
        let total =
            |random: &mut Rng| (random.usize(..5000), [usize::MAX, 9000][random.usize(..2)]);
        mix.sum = (random.u8(..4) == 0).then(|| total(random));
        mix.starts.truncate(1);
        mix.goals.truncate(random.usize(..2));
        mix.turns = mix.turns.map(|(least, most)| (least, 30 * most));
        mix.straight = mix.straight.map(|(least, most)| (least, 1500 * most));
        let (mut text, mut end) = (String::new(), mix.starts[0]);
        for _ in 0..random.usize(1..=5) {
            let mut lap = vec![end];
            for _ in 0..[1, 1, 2, 3][random.usize(..4)] {
                lap.extend(random.choice(mix.onward(lap[lap.len() - 1])));
            }
            text += &format!("({}){}", mix.walk(&lap), [1, 2, 9, 40, 4200][random.usize(..5)]);
            let cell = text.parse::<Walk>().unwrap().end(mix.starts[0]);
            end = (cell.row(), cell.col());
        }
        let compact: Walk = text.parse().unwrap();
        let verdict = mix.query().check(&compact).unwrap();
        assert_eq!(
            verdict,
            mix.query().check(&Walk::from_jumps(compact.jumps())).unwrap(),
            "{text} for {mix:?}"
        );
        valid += usize::from(verdict == Verdict::Valid);
    }
    assert!(valid > 100, "{valid}");
}

impl Solved {
    fn cells(&self, walks: Stream<Walk>, most: usize) -> Vec<Vec<Spot>> {
        walks.take(most).map(|walk| self.mix.cells(&walk.unwrap())).collect()
    }

    fn walk(&self) {
        let Solved { mix, query, walks } = self;
        let longest = query.longest().unwrap().map(|longest| longest.into_walk());
        let [least, varied, longest] =
            [query.walk().unwrap(), query.varied_walk(5).unwrap(), longest]
                .map(|answer| answer.found().map(|walk| mix.cells(&walk)));
        for found in [&least, &varied, &longest] {
            assert!(
                found.as_ref().map_or(walks.is_empty(), |cells| mix.accepts(cells)),
                "{found:?} for {mix:?}"
            );
        }
        assert_eq!(
            [least.as_ref(), longest.as_ref()].map(|cells| cells.map(Vec::len)),
            [walks.first(), walks.last()].map(|cells| cells.map(Vec::len)),
            "{mix:?}"
        );
        assert!(
            mix.rule.forbids_revisits() || least.as_ref() == walks.first(),
            "{least:?} for {mix:?}"
        );
    }

    fn check(&self, random: &mut Rng) {
        let Solved { mix, query, walks } = self;
        let guesses = (0..12).map(|_| {
            let mut cells = vec![mix.starts[random.usize(..mix.starts.len())]];
            for _ in 0..random.usize(mix.steps().0..=mix.steps().1) {
                let end = cells[cells.len() - 1];
                let stray = (end.0 + random.i64(-1..=1), end.1 + random.i64(-1..=1));
                cells.push(
                    random.choice(mix.onward(end)).filter(|_| random.u8(..12) > 0).unwrap_or(stray),
                );
            }
            cells
        });
        for cells in walks.iter().take(8).cloned().chain(guesses) {
            let walk = mix.walk(&cells);
            assert_eq!(
                [walk.to_string(), walk.compact().to_string()]
                    .map(|text| text.parse::<Walk>().unwrap()),
                [walk.clone(), walk.clone()]
            );
            assert_eq!(
                query.check(&walk).unwrap() == Verdict::Valid,
                mix.accepts(&cells),
                "{walk} for {mix:?}"
            );
        }
    }

    fn count(&self) {
        let Solved { mix, query, walks } = self;
        assert_eq!(query.count().unwrap(), (walks.len() as u64).into(), "{mix:?}");
        assert_eq!(query.count_mod(6).unwrap(), walks.len() as u64 % 6, "{mix:?}");
        let mut by_steps =
            BTreeMap::from_iter((mix.steps().0..=mix.steps().1).map(|steps| (steps as u64, 0)));
        let mut by_cell = BTreeMap::<Cell, u64>::new();
        for cells in walks {
            *by_steps.entry(cells.len() as u64 - 1).or_default() += 1;
            *by_cell.entry(cells[cells.len() - 1].into()).or_default() += 1;
        }
        for modulus in [None, Some(2)] {
            let reduced =
                |count: u64| Count::from(modulus.map_or(count, |modulus| count % modulus));
            let rows = query
                .count_by_steps(modulus)
                .unwrap()
                .map(Result::unwrap)
                .map(|row| (row.steps(), row.count().clone()));
            assert_eq!(
                Vec::from_iter(rows),
                Vec::from_iter(by_steps.iter().map(|(&steps, &count)| (steps, reduced(count)))),
                "{mix:?}"
            );
            let rows = query
                .count_by_cell(modulus)
                .unwrap()
                .into_iter()
                .map(|row| (row.cell(), row.count().clone()));
            assert_eq!(
                Vec::from_iter(rows),
                Vec::from_iter(by_cell.iter().map(|(&cell, &count)| (cell, reduced(count)))),
                "{mix:?}"
            );
        }
    }

    fn list(&self) {
        let Solved { mix, query, walks } = self;
        assert_eq!(&self.cells(query.list().unwrap(), usize::MAX), walks, "{mix:?}");
        for skip in [walks.len() / 2, walks.len().saturating_sub(1), walks.len()] {
            let (number, rest) = (
                Count::from(skip as u64),
                Vec::from_iter(walks.iter().skip(skip).take(3).cloned()),
            );
            assert_eq!(
                self.cells(query.list_from(&number).unwrap(), 3),
                rest,
                "from {skip}: {mix:?}"
            );
            if let Some(cells) = walks.get(skip) {
                assert_eq!(query.number_of(&mix.walk(cells)).unwrap(), Some(number), "{mix:?}");
            }
        }
    }

    fn sample(&self) {
        let drawn = self.cells(self.query.sample(9).unwrap(), 4);
        assert_eq!(drawn.len(), if self.walks.is_empty() { 0 } else { 4 }, "{:?}", self.mix);
        assert!(drawn.iter().all(|cells| self.mix.accepts(cells)), "{drawn:?} for {:?}", self.mix);
    }

    fn reach(&self) {
        let Solved { mix, query, walks } = self;
        // What a landing's walk must have the least of.
        let measure = |cells: &[Spot]| match mix.weights[..] {
            [] => cells.len(),
            _ if mix.rule.forbids_revisits() => 0,
            _ => mix.weigh(&cells[1..]),
        };
        let mut shortest = BTreeMap::new();
        for cells in walks {
            let least = shortest.entry(Cell::from(cells[cells.len() - 1])).or_insert(usize::MAX);
            *least = measure(cells).min(*least);
        }
        let landings = query.reach().unwrap().map(Result::unwrap).map(|landing| {
            let cells = mix.cells(landing.walk());
            assert!(
                mix.accepts(&cells) && landing.cell() == cells[cells.len() - 1].into(),
                "{landing:?} for {mix:?}"
            );
            (landing.cell(), measure(&cells))
        });
        assert_eq!(Vec::from_iter(landings), Vec::from_iter(shortest), "{mix:?}");
    }
}
