//! Margins and gaps on boards that have room for them, which the other mixes' seldom do.

use exactwalk::{Answer, Rule, Verdict, Walk};
use fastrand::Rng;

use super::{Solved, oracle::Mix, reasons};

fn roomy(side: usize, random: &mut Rng) -> Mix {
    let start = (random.i64(0..side as i64), random.i64(0..side as i64));
    let plain = Mix { moves: "four", fills: false, ..Mix::random(random) };
    Mix {
        art: vec![".".repeat(side); side],
        rule: Rule::NoTouchingCorners,
        starts: vec![start],
        goals: Vec::from_iter(random.bool().then_some(start)),
        via: Vec::new(),
        timed: Vec::new(),
        turns: None,
        straight: None,
        margin: random.usize(..3),
        gap: Some(random.usize(2..=3)),
        ..plain
    }
}

#[test]
fn every_verb_keeps_margins_and_gaps() {
    let (random, mut loops, mut too_narrow) = (&mut Rng::with_seed(4), 0, 0);
    for _ in 0..120 {
        let steps = 2 * random.usize(2..=6);
        let mix = Mix { lengths: (steps, steps), ..roomy(random.usize(4..=5), random) };
        let solved = Solved { query: mix.query(), walks: mix.walks(), mix };
        loops += usize::from(steps > 4 && !solved.mix.goals.is_empty() && !solved.walks.is_empty());
        if let Answer::Impossible(why) = solved.query.walk().unwrap() {
            reasons::assert_true(&solved.mix, &why);
            too_narrow += usize::from(why.word() == "gap");
        }
        solved.check(random);
        [Solved::walk, Solved::count, Solved::list, Solved::sample, Solved::reach]
            .iter()
            .for_each(|verb| verb(&solved));
    }
    assert!(loops > 2 && too_narrow > 2, "{loops} had loops, and {too_narrow} no gap");
}

#[test]
fn long_tracks_and_loops_keep_them() {
    let random = &mut Rng::with_seed(5);
    for seed in 0..40 {
        let mut mix = Mix { lengths: (100, 100), ..roomy(30, random) };
        if mix.goals.is_empty() {
            (mix.starts, mix.goals) = (vec![(9, 0)], vec![(20, 29)]);
        } else {
            (mix.starts, mix.goals) = (vec![(9, 9)], vec![(9, 9)]);
        }
        let walk = mix.query().varied_walk(seed).unwrap().found().unwrap();
        assert!(mix.accepts(&mix.cells(&walk)), "{walk} for {mix:?}");
    }
}

#[test]
fn repeats_meet_the_margin_where_their_letters_do() {
    let (random, mut valid) = (&mut Rng::with_seed(6), 0);
    for _ in 0..3000 {
        let (rule, margin) = (Rule::Free, random.usize(1..9));
        let mix = Mix { rule, margin, gap: None, lengths: (0, 99), ..roomy(24, random) };
        let mix = Mix { goals: Vec::new(), thin_walls: Vec::new(), ..mix };
        let mut run = || {
            let lap = random.choice(["R", "D", "L", "U", "RL", "DU", "RD", "RRL"]).unwrap();
            format!("({lap}){}", random.usize(1..14))
        };
        let compact: Walk = (run() + &run()).parse().unwrap();
        let verdict = mix.query().check(&compact).unwrap();
        assert_eq!(verdict, mix.query().check(&Walk::from_jumps(compact.jumps())).unwrap());
        assert_eq!(
            verdict == Verdict::Valid,
            mix.accepts(&mix.cells(&compact)),
            "{compact} {mix:?}"
        );
        valid += usize::from(verdict == Verdict::Valid);
    }
    assert!(valid > 300, "{valid}");
}
