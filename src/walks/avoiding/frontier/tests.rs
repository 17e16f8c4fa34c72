//! The frontier method on graphs of any shape, against a search that tries every path.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::{
    beam::{BeamSearch, Preference},
    counter::Counter,
    listing::SortedPaths,
    path_graph::{Lengths, Path, PathGraph, Role},
};
use crate::{
    limits::{Limits, Meter},
    numbers::{Modulus, Random},
};

/// A step is labelled with the vertex that it leads to.
#[derive(Debug)]
struct Case {
    neighbours: Vec<Vec<usize>>,
    roles: Vec<Role>,
    has_loops: bool,
    is_induced: bool,
    lengths: Lengths,
}

impl Case {
    fn random(random: &mut fastrand::Rng) -> Case {
        let (len, density, is_bipartite) = (random.usize(1..10), 0.6 * random.f64(), random.bool());
        let mut neighbours = vec![vec![]; len];
        for (a, b) in (0..len).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if random.f64() < density && !(is_bipartite && a % 2 == b % 2) {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
        let (starts, ends) = (0.6 * random.f64(), random.f64());
        let is_induced = random.u8(..3) == 0;
        let mut chance = |share: f64| random.f64() < share;
        let role = |_| Role {
            starts: chance(starts),
            passes: is_induced || chance(0.85),
            ends: chance(ends),
        };
        let (roles, least) = ((0..len).map(role).collect(), random.u32(..7));
        let lengths = least..=least + [0, 0, 1, 3, 20][random.usize(..5)];
        Case { neighbours, roles, has_loops: !is_induced && random.bool(), is_induced, lengths }
    }

    /// From one corner of a grid to another.
    fn across(rows: usize, cols: usize, end: usize, length: u32) -> Case {
        let touch =
            |a: usize, b: usize| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols) == 1;
        let sites = 0..rows * cols;
        Case {
            neighbours: sites
                .clone()
                .map(|a| sites.clone().filter(|&b| touch(a, b)).collect())
                .collect(),
            roles: sites
                .map(|site| Role { starts: site == 0, passes: true, ends: site == end })
                .collect(),
            has_loops: false,
            is_induced: false,
            lengths: length..=length,
        }
    }

    fn graph(&self, cols: usize, meter: &Meter) -> PathGraph {
        let exits = |site: usize| self.neighbours[site].iter().map(|&next| (next as u8, next));
        let mut graph =
            PathGraph::new(self.roles.len(), cols, |site| self.roles[site], exits, meter).unwrap();
        (graph.has_loops, graph.is_induced) = (self.has_loops, self.is_induced);
        graph
    }

    /// By length, then in order.
    fn paths(&self) -> Vec<Path> {
        let mut found = vec![];
        for start in (0..self.roles.len()).filter(|&start| self.roles[start].starts) {
            self.extend(&mut vec![start], &mut found);
        }
        found.retain(|path| self.lengths.contains(&path.length()));
        found.sort_by_key(|path| (path.length(), path.clone()));
        found
    }

    fn extend(&self, trail: &mut Vec<usize>, found: &mut Vec<Path>) {
        let last = trail[trail.len() - 1];
        let touches = |earlier: &usize| self.neighbours[last].contains(earlier);
        if self.is_induced && trail.iter().rev().skip(2).any(touches) {
            return;
        }
        if self.roles[last].ends {
            found.push(Path {
                start: trail[0] as u32,
                labels: trail[1..].iter().map(|&site| site as u8).collect(),
            });
        }
        if trail.len() > 1 && (last == trail[0] || !self.roles[last].passes) {
            return;
        }
        for &next in &self.neighbours[last] {
            if !trail.contains(&next) || self.has_loops && next == trail[0] && trail.len() >= 3 {
                trail.push(next);
                self.extend(trail, found);
                trail.pop();
            }
        }
    }
}

fn meter() -> Meter {
    Meter::new(&Limits::default().time(None))
}

fn for_random_cases(seed: u64, mut check: impl FnMut(&Case, PathGraph, Vec<Path>, &Meter)) {
    let (random, mut with_paths) = (&mut fastrand::Rng::with_seed(seed), 0);
    for _ in 0..4000 {
        let (case, meter) = (Case::random(random), &meter());
        let paths = case.paths();
        with_paths += usize::from(!paths.is_empty());
        check(&case, case.graph(3, meter), paths, meter);
    }
    assert!(with_paths > 400, "{with_paths}");
}

fn all(mut list: SortedPaths, meter: &Meter) -> Vec<Path> {
    std::iter::from_fn(|| list.next(meter).unwrap()).collect()
}

/// A numbering that reaches each path exactly once makes the draws exactly uniform.
#[test]
fn each_path_is_counted_and_numbered_once() {
    for_random_cases(1, |case, graph, paths, meter| {
        let counter = || Counter::new(graph.clone(), &case.lengths, meter).unwrap().unwrap();
        let mut counts = BTreeMap::<u32, UBig>::new();
        paths.iter().for_each(|path| *counts.entry(path.length()).or_default() += 1u8);
        assert_eq!(counter().count(None, meter).unwrap(), counts, "{case:?}");
        let remainder: UBig = counter().count(Some(Modulus::new(6)), meter).unwrap().values().sum();
        assert_eq!(remainder % 6usize, paths.len() % 6, "{case:?}");
        let numbered = counter().number(meter).unwrap();
        let mut found = numbered.paths((0..paths.len()).map(UBig::from), meter).unwrap();
        found.sort_by_key(|path| (path.length(), path.clone()));
        assert_eq!(found, paths, "{case:?}");
    });
}

#[test]
fn a_beam_finds_the_preferred_length() {
    for_random_cases(2, |case, graph, paths, meter| {
        let preferences = [
            (Preference::Any, None),
            (Preference::Shortest, paths.first()),
            (Preference::Longest, paths.last()),
        ];
        for (preference, wanted) in preferences {
            let mut search = BeamSearch::new(graph.clone(), case.lengths.clone(), preference);
            assert!(search.run(u64::MAX, Some(&mut Random::new(1)), meter).unwrap());
            let is_right = |best: Path| {
                paths.contains(&best)
                    && wanted.is_none_or(|wanted| wanted.length() == best.length())
            };
            assert!(search.best.map_or(paths.is_empty(), is_right), "{preference:?} in {case:?}");
        }
    });
}

fn assert_lists(graph: &PathGraph, paths: &[Path], meter: &Meter) {
    let middle = paths.len() / 2;
    assert_eq!(
        all(SortedPaths::new(graph.clone(), paths[0].length(), middle.into()), meter),
        paths[middle..]
    );
    assert_eq!(all(SortedPaths::after(graph.clone(), &paths[middle]), meter), paths[middle + 1..]);
    assert_eq!(
        SortedPaths::number_of(graph.clone(), &paths[middle], meter).unwrap(),
        middle.into()
    );
}

#[test]
fn lists_begin_anywhere() {
    for_random_cases(3, |_, graph, paths, meter| {
        paths
            .chunk_by(|a, b| a.length() == b.length())
            .for_each(|paths| assert_lists(&graph, paths, meter));
    });
}

#[test]
fn a_list_of_many_batches_stays_in_order() {
    let (case, meter) = (Case::across(5, 6, 29, 21), &meter());
    let paths = case.paths();
    assert!(paths.len() > 10_000, "{}", paths.len());
    assert_lists(&case.graph(6, meter), &paths, meter);
}

/// These layers are too large to keep, so the paths are traced through checkpoints.
#[test]
fn paths_are_traced_through_layers_that_are_made_again() {
    let (case, meter) = (Case::across(10, 10, 99, 60), &meter());
    let counter = Counter::new(case.graph(10, meter), &case.lengths, meter).unwrap().unwrap();
    let numbered = counter.number(meter).unwrap();
    let paths = numbered.paths((0..20u8).map(|part| &numbered.total * part / 20u8), meter).unwrap();
    for Path { labels, .. } in &paths {
        let sites =
            Vec::from_iter([0].into_iter().chain(labels.iter().map(|&site| usize::from(site))));
        assert!(sites.windows(2).all(|pair| case.neighbours[pair[0]].contains(&pair[1])));
        assert_eq!((std::collections::BTreeSet::from_iter(&sites).len(), sites[60]), (61, 99));
    }
    assert_eq!(std::collections::BTreeSet::from_iter(paths).len(), 20);
}
