//! Random mixes of constraints, small enough for the oracle.

use std::collections::BTreeMap;

use exactwalk::Rule;
use fastrand::Rng;

use super::oracle::{LETTERS, Mix, Spot};

const NAMED: [&str; 8] =
    ["king", "octile", "knight", "hex", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];
const RULES: [Rule; 5] =
    [Rule::Free, Rule::NoUTurn, Rule::SelfAvoiding, Rule::NoTouching, Rule::NoTouchingCorners];

impl Mix {
    pub fn random(random: &mut Rng) -> Mix {
        let (rows, cols, walls) = (random.i64(1..=4), random.i64(2..=4), random.u8(..3));
        let mut tile = |first| if first || random.u8(..10) >= walls { '.' } else { '#' };
        let mut art: Vec<String> =
            (0..rows).map(|row| (0..cols).map(|col| tile(row + col == 0)).collect()).collect();
        let all = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let open: Vec<Spot> =
            all.filter(|&(row, col)| art[row as usize].as_bytes()[col as usize] == b'.').collect();
        art.truncate(if random.u8(..6) == 0 { 0 } else { art.len() });
        let rule = RULES[random.usize(..5)];
        let moves = match random.u8(..5) {
            _ if rule == Rule::NoTouchingCorners => "four",
            0 | 1 => "four",
            2 => "list",
            _ => NAMED[random.usize(..NAMED.len())],
        };
        let mut list = Vec::from_iter(
            (0..random.usize(1..=5)).map(|_| (random.i64(-1..=2), random.i64(-2..=1))),
        );
        list.retain(|&change| rule == Rule::Free || change != (0, 0));
        list.push((0, 1));
        list.sort_unstable();
        list.dedup();
        let spots = |random: &mut Rng, counts: &[usize]| {
            Vec::from_iter(
                (0..counts[random.usize(..counts.len())]).map(|_| open[random.usize(..open.len())]),
            )
        };
        let (starts, mut goals) =
            (spots(random, &[1, 1, 1, 2, 4]), spots(random, &[0, 0, 1, 1, 3]));
        goals.extend((random.u8(..4) == 0).then_some(starts[0]));
        let has_thin_walls = moves == "four" && !art.is_empty() && random.u8(..4) == 0;
        let beside = spots(random, &[4]).into_iter().map(|from| {
            (
                from,
                if from.0 % 2 == from.1 % 2 { (from.0 + 1, from.1) } else { (from.0, from.1 + 1) },
            )
        });
        let is_roomy = !rule.forbids_revisits() || art.is_empty();
        let most = random.usize(
            ..=match (moves, is_roomy) {
                ("four", true) => 6,
                ("four", false) => 12,
                (_, true) => 4,
                (_, false) => 6,
            },
        );
        let range = |random: &mut Rng, most: usize| {
            let top = random.usize(..=most);
            (random.usize(..=top), top)
        };
        let mut order = ['D', 'L', 'R', 'U'];
        random.shuffle(&mut order);
        let timed = spots(random, &[0, 0, 0, 0, 1, 2])
            .into_iter()
            .zip([random.usize(..=most / 2), most / 2 + 1])
            .collect();
        Mix {
            thin_walls: beside.filter(|(_, to)| has_thin_walls && open.contains(to)).collect(),
            first_arrival: random.u8(..3) == 0,
            via: spots(random, &[0, 0, 0, 0, 1, 2]),
            lengths: if random.u8(..3) == 0 { (random.usize(..=most), most) } else { (most, most) },
            fills: !is_roomy && open.len() <= 9 && random.u8(..5) == 0,
            turns: (random.u8(..5) == 0).then(|| range(random, most)),
            straight: (random.u8(..5) == 0).then(|| range(random, 4)),
            margin: if art.is_empty() { 0 } else { [0, 0, 0, 0, 0, 1, 1, 2][random.usize(..8)] },
            gap: (rule == Rule::NoTouchingCorners && random.bool()).then(|| random.usize(2..=3)),
            weights: Vec::new(),
            cost: None,
            sum: None,
            arrows: BTreeMap::new(),
            order: order.iter().collect(),
            art,
            moves,
            list,
            rule,
            starts,
            goals,
            timed,
        }
    }

    /// A random mix with some of weights, a cost, a sum and arrows. A cost is mostly near that of a walk.
    pub fn with_terrain(random: &mut Rng) -> Mix {
        let mut mix = Mix::random(random);
        let choices: &[u8] = [&[0, 1, 2, 3][..], &[1, 2, 5], &[0, 0, 4], &[2, 4, 6], &[3], &[0]]
            [random.usize(..6).min(random.usize(..8))];
        let row = |line: &String| {
            Vec::from_iter(line.bytes().map(|_| choices[random.usize(..choices.len())]))
        };
        mix.weights = mix.art.iter().map(row).collect();
        mix.weights.truncate(if random.u8(..6) == 0 { 0 } else { mix.art.len() });
        for _ in 0..if mix.moves == "four" && !mix.art.is_empty() { random.usize(..8) } else { 0 } {
            let spot = (random.i64(..).rem_euclid(4), random.i64(..).rem_euclid(4));
            mix.arrows.extend(mix.is_open(spot).then_some((spot, LETTERS[random.usize(..4)].1)));
        }
        let walk = random.choice(mix.walks()).unwrap_or(vec![mix.starts[0]; 3]);
        let mut near = |total: usize, odds: u8| {
            let total = (total + random.usize(..5) / 3).saturating_sub(random.usize(..6) / 4);
            let ranges = [
                (total, total),
                (total, total),
                (0, total),
                (total, total + 2),
                (total, usize::MAX),
            ];
            (random.u8(..10) < odds).then_some(ranges[random.usize(..ranges.len())])
        };
        (mix.cost, mix.sum) = (near(mix.weigh(&walk[1..]), 5), near(mix.weigh(&walk), 4));
        mix
    }
}
