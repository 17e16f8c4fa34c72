//! Puts the rules of a walk to the frontier method, and makes walks of its paths.

use dashu_int::UBig;

use super::{
    beam::{BeamSearch, Preference},
    counter::{Counter, NumberedPaths},
    listing::SortedPaths,
    path_graph::{Lengths, Path, PathGraph, Role},
    sweep::UNITS_TO_REDUCE,
};
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::Modulus,
    walks::{
        avoiding::pacing,
        ground::{Graph, ranks},
        method::{
            Bid, Counts, Draws, FIRST_TURN, Method, Numbered, Offer, Record, Turn, Walks, Wish,
        },
        rules::{Demands, Rules},
        stream::ready,
    },
};

/// No path is as long as this many sites.
const MOST_SITES: u32 = 1 << 22;
/// With nothing in the way, a window that is wider than this is too wide.
const WIDEST_OPEN: u64 = 24;
const WIDEST_OPEN_INDUCED: u64 = 11;
/// The rivals' seeded walks look more random, so they get this long before the first sweep.
const SEEDED_HEAD_START: f64 = 16.0 * FIRST_TURN;
/// The counts of a walk's lesser branches shrink so fast that they cost about this many of the whole.
const COUNTS_TO_NUMBER: f64 = 4.0;

pub(crate) struct FrontierSweep;

impl Method for FrontierSweep {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let preference = if wish.is_least { Preference::Shortest } else { Preference::Any };
        let mut random = wish.seed.map(|_| wish.random());
        let head_start =
            pacing::head_start(rules, wish).max(wish.seed.map_or(0.0, |_| SEEDED_HEAD_START));
        searching(rules, preference, head_start, move |graph, search, units, meter| {
            let is_settled = search.run(units, random.as_mut(), meter)?;
            Ok(is_settled.then(|| search.best.as_ref().map(|path| walk_of(graph, path))))
        })
    }

    fn longest<'a>(&self, rules: &'a Rules, record: &'a Record) -> Offer<'a, ()> {
        searching(rules, Preference::Longest, 4.0 * FIRST_TURN, |graph, search, units, meter| {
            search.require(length(record.to_beat()));
            // Whatever it has found counts, even if a limit has stopped it.
            let is_settled = search.run(units, None, meter);
            record.offer(search.best.as_ref().map(|path| walk_of(graph, path)));
            search.ceiling().into_iter().for_each(|ceiling| record.limit(ceiling.into()));
            Ok((is_settled? || record.is_settled()).then_some(()))
        })
    }

    fn count_by_steps<'a>(&self, rules: &'a Rules, modulus: Option<Modulus>) -> Offer<'a, Counts> {
        counting(rules, 1.0, move |_, counter, meter| {
            let mut counts = vec![];
            for (length, count) in counter.count(modulus, meter)? {
                counts.resize((u64::from(length) - rules.lengths.least) as usize, UBig::ZERO);
                counts.push(count);
            }
            Ok(ready(counts))
        })
    }

    fn list<'a>(&self, rules: &'a Rules, after: Option<&'a Walk>) -> Offer<'a, Walks> {
        counting(rules, 1.0, move |graph, counter, _| -> Result<Walks> {
            let mut paths = match after {
                Some(last) => SortedPaths::after(counter.graph, &path_of(&graph, last)),
                None => SortedPaths::new(counter.graph, length(rules.steps()), UBig::ZERO),
            };
            Ok(Box::new(move |meter: &Meter| {
                Ok(paths.next(meter)?.map(|path| walk_of(&graph, &path)))
            }))
        })
    }

    fn nth<'a>(&self, rules: &'a Rules, number: &'a UBig) -> Offer<'a, Option<Walk>> {
        counting(rules, COUNTS_TO_NUMBER, |graph, counter, meter| {
            let mut paths = SortedPaths::new(counter.graph, length(rules.steps()), number.clone());
            Ok(paths.next(meter)?.map(|path| walk_of(&graph, &path)))
        })
    }

    fn number_of<'a>(&self, rules: &'a Rules, walk: &'a Walk) -> Offer<'a, UBig> {
        counting(rules, COUNTS_TO_NUMBER, |graph, counter, meter| {
            SortedPaths::number_of(counter.graph, &path_of(&graph, walk), meter)
        })
    }

    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        counting(rules, 1.0, move |graph, counter, meter| {
            let steps = rules.steps().min(graph.area() as u64);
            Ok(Draws::of(NumberedWalks { graph, paths: counter.number(meter)? }, steps, seed))
        })
    }
}

/// About the work of learning whether the graph is narrow enough, or `None` if it plainly is not.
fn units_to_prepare(rules: &Rules) -> Option<f64> {
    let (window, is_induced) = (Graph::window(rules), rules.rule.forbids_touching());
    let widest = if is_induced { WIDEST_OPEN_INDUCED } else { WIDEST_OPEN };
    let may_be_narrow = rules.ask_for(Demands::WALLS) || window.rows().min(window.cols()) <= widest;
    let is_a_path = !is_induced || !rules.first_arrival && !rules.may_loop();
    (is_a_path && may_be_narrow && window.area() < f64::from(MOST_SITES))
        .then(|| window.area() * (rules.moves.len() + 1) as f64 * UNITS_TO_REDUCE)
}

/// A bid to give a beam search `turns`, each of which may settle the question.
fn searching<'a, T: 'a>(
    rules: &'a Rules,
    preference: Preference,
    head_start: f64,
    mut turn: impl FnMut(&Graph, &mut BeamSearch, u64, &Meter) -> Result<Option<T>> + 'a,
) -> Offer<'a, T> {
    let first_turn = units_to_prepare(rules)?.max(head_start);
    let mut prepared = None;
    Some(Bid::resuming(first_turn, move |units, meter| {
        let (graph, search) = match &mut prepared {
            Some(prepared) => prepared,
            None => {
                let (graph, paths) = graphs(rules, meter)?;
                prepared.insert((graph, BeamSearch::new(paths, lengths(rules), preference)))
            }
        };
        Ok(match turn(graph, search, units, meter)? {
            Some(answer) => Turn::Done(answer),
            None if search.is_too_wide() => Turn::Withdrawn,
            None => Turn::Paused,
        })
    }))
}

/// A bid for `work` that takes about so many `counts`, if the graph turns out to be narrow enough.
fn counting<'a, T: 'a>(
    rules: &'a Rules,
    counts: f64,
    work: impl Fn(Graph, Counter, &Meter) -> Result<T> + Copy + 'a,
) -> Offer<'a, T> {
    Some(Bid::preparing(4.0 * units_to_prepare(rules)?, move |meter| {
        let (graph, paths) = graphs(rules, meter)?;
        Ok(Counter::new(paths, &lengths(rules), meter)?.map(|counter| {
            let cost = counter.cost().repeated(counts);
            Bid::firm(cost, move |meter| {
                cost.announce(meter).and_then(|()| work(graph, counter, meter))
            })
        }))
    }))
}

fn graphs(rules: &Rules, meter: &Meter) -> Result<(Graph, PathGraph)> {
    let graph = Graph::new(rules, meter)?;
    let role = |site| match graph.is_open(site) {
        true => Role {
            starts: graph.starts.binary_search(&site).is_ok(),
            passes: graph.may_pass(site),
            ends: graph.may_end(site),
        },
        false => Role::default(),
    };
    let exits = |site| ranks(graph.exits(site)).map(|rank| rank as u8).zip(graph.onward(site));
    let mut paths = PathGraph::new(graph.area(), graph.rect().cols() as usize, role, exits, meter)?;
    (paths.has_loops, paths.is_induced) = (rules.may_loop(), rules.rule.forbids_touching());
    Ok((graph, paths))
}

fn length(steps: u64) -> u32 {
    steps.min(MOST_SITES.into()) as u32
}

fn lengths(rules: &Rules) -> Lengths {
    length(rules.lengths.least)..=length(rules.lengths.most)
}

fn walk_of(graph: &Graph, path: &Path) -> Walk {
    let mut site = path.start as usize;
    let jumps = path.labels.iter().map(|&rank| {
        let link = graph.link(site, rank.into());
        site = link.to;
        link.jump
    });
    graph.walk(path.start as usize, jumps)
}

fn path_of(graph: &Graph, walk: &Walk) -> Path {
    let (start, labels) = graph.ranks_of(walk);
    Path { start: start as u32, labels }
}

struct NumberedWalks {
    graph: Graph,
    paths: NumberedPaths,
}

impl Numbered for NumberedWalks {
    fn total(&self) -> UBig {
        self.paths.total.clone()
    }

    fn walks(&self, numbers: Vec<UBig>, meter: &Meter) -> Result<Vec<Walk>> {
        Ok(self
            .paths
            .paths(numbers, meter)?
            .iter()
            .map(|path| walk_of(&self.graph, path))
            .collect())
    }
}
