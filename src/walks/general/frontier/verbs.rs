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
    grid::Ground,
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Modulus, Random, Span},
    walks::{
        general::{
            draws::{Draws, Numbered},
            graph::{Graph, ranks},
        },
        rules::{Rule, Rules},
        stream::BoxedSource,
    },
};

/// No path is as long as this many sites.
const MOST_SITES: u32 = 1 << 22;
/// With nothing in the way, a window that is wider than this is too wide.
const WIDEST_OPEN: u64 = 24;
const WIDEST_OPEN_INDUCED: u64 = 11;

/// Whether the walks are simple paths in a graph that may be narrow enough. Takes little time.
pub(crate) fn serves(rules: &Rules) -> bool {
    // No field is left out, so a new constraint does not compile until it is dealt with here.
    let Rules {
        board,
        moves,
        rule,
        waypoints,
        pins,
        turns,
        straight,
        first_arrival,
        starts: _,
        goals: _,
        only_end: _,
        allows_loops: _,
        lengths: _,
        order: _,
    } = rules;
    let widest = match rule {
        Rule::SelfAvoiding => WIDEST_OPEN,
        Rule::NoTouching if !first_arrival && !rules.may_loop() => WIDEST_OPEN_INDUCED,
        Rule::Free | Rule::NoUTurn | Rule::NoTouching | Rule::NoTouchingCorners => return false,
    };
    let may_be_narrow = || {
        let window = Graph::window(rules);
        let has_walls = matches!(board.ground(), Ground::Map(_));
        window.area() < f64::from(MOST_SITES)
            && (has_walls || window.rows().min(window.cols()) <= widest)
    };
    waypoints.is_empty()
        && pins.is_empty()
        && [*turns, *straight] == [Span::ANY; 2]
        && moves.is_symmetric()
        && may_be_narrow()
}

/// About the work of learning whether a graph of so many sites and moves is narrow enough.
pub(crate) fn units_to_prepare(sites: f64, moves: usize) -> u64 {
    (sites * (moves + 1) as f64 * UNITS_TO_REDUCE) as u64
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
    let cols = Graph::window(rules).cols() as usize;
    let mut paths = PathGraph::new(graph.area(), cols, role, exits, meter)?;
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

/// `walk` must be valid and name its start.
fn path_of(graph: &Graph, walk: &Walk) -> Path {
    let start = walk.start().and_then(|cell| graph.site(cell)).expect("the walk names a start");
    let mut site = start;
    let labels = walk.jumps().map(|jump| {
        let rank = graph.rank(site, jump);
        site = graph.link(site, rank).to;
        rank as u8
    });
    Path { start: start as u32, labels: labels.collect() }
}

/// A count of walks that is prepared, so that its cost is known.
pub(crate) struct WalkCounter {
    graph: Graph,
    counter: Counter,
}

impl WalkCounter {
    /// `None` if the graph is too wide.
    pub(crate) fn new(rules: &Rules, meter: &Meter) -> Result<Option<WalkCounter>> {
        let (graph, paths) = graphs(rules, meter)?;
        Ok(Counter::new(paths, &lengths(rules), meter)?
            .map(|counter| WalkCounter { graph, counter }))
    }

    /// A forecast of the work.
    pub(crate) fn units(&self) -> f64 {
        self.counter.units()
    }

    /// The count for each of the rules' lengths, rising, as far as the last that is not zero.
    pub(crate) fn count_by_steps(
        self,
        modulus: Option<Modulus>,
        meter: &Meter,
    ) -> Result<Vec<UBig>> {
        let mut counts = vec![];
        for (length, count) in self.counter.count(modulus, meter)? {
            counts
                .resize((u64::from(length) - self.graph.rules.lengths.least) as usize, UBig::ZERO);
            counts.push(count);
        }
        Ok(counts)
    }

    /// Endless uniform draws, or none if there is no walk.
    pub(crate) fn sample(self, random: Random, meter: &Meter) -> Result<BoxedSource<Walk>> {
        let steps = self.graph.rules.lengths.most.min(self.graph.area() as u64);
        let walks = NumberedWalks { graph: self.graph, paths: self.counter.number(meter)? };
        Ok(Box::new(Draws::new(vec![Box::new(walks)], steps, random)))
    }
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

/// A search for one walk, which can take turns with others.
pub(crate) struct WalkSearch {
    graph: Graph,
    search: BeamSearch,
}

impl WalkSearch {
    /// Takes time linear in the cells.
    pub(crate) fn new(rules: &Rules, preference: Preference, meter: &Meter) -> Result<WalkSearch> {
        let (graph, paths) = graphs(rules, meter)?;
        Ok(WalkSearch { graph, search: BeamSearch::new(paths, lengths(rules), preference) })
    }

    /// Grants `units` more work, and tells whether the best walk, or the lack of one, is final.
    pub(crate) fn run(
        &mut self,
        units: u64,
        random: Option<&mut Random>,
        meter: &Meter,
    ) -> Result<bool> {
        self.search.run(units, random, meter)
    }

    /// Whether it has learnt that it can do nothing.
    pub(crate) fn is_too_wide(&self) -> bool {
        self.search.is_too_wide()
    }

    /// Looks only for walks of `least` or more steps from now on.
    pub(crate) fn require(&mut self, least: u64) {
        self.search.require(length(least));
    }

    pub(crate) fn best(&self) -> Option<Walk> {
        self.search.best.as_ref().map(|path| walk_of(&self.graph, path))
    }

    /// No walk that it still looks for has more steps, if that much is known.
    pub(crate) fn ceiling(&self) -> Option<u64> {
        self.search.ceiling().map(u64::from)
    }
}

/// The walks from number `skip` on, for rules with an exact length.
pub(crate) fn list(rules: &Rules, skip: &UBig, meter: &Meter) -> Result<BoxedSource<Walk>> {
    let (graph, paths) = graphs(rules, meter)?;
    Ok(walks_of(graph, SortedPaths::new(paths, length(rules.lengths.least), skip.clone())))
}

/// The walks that follow `last` and are as long. It must be valid and name its start.
pub(crate) fn list_after(rules: &Rules, last: &Walk, meter: &Meter) -> Result<BoxedSource<Walk>> {
    let (graph, paths) = graphs(rules, meter)?;
    let paths = SortedPaths::after(paths, &path_of(&graph, last));
    Ok(walks_of(graph, paths))
}

fn walks_of(graph: Graph, mut paths: SortedPaths) -> BoxedSource<Walk> {
    Box::new(move |meter: &Meter| Ok(paths.next(meter)?.map(|path| walk_of(&graph, &path))))
}

/// The number of walks that are as long as `walk` and come before it. It must be valid and name its start.
pub(crate) fn number_of(rules: &Rules, walk: &Walk, meter: &Meter) -> Result<UBig> {
    let (graph, paths) = graphs(rules, meter)?;
    SortedPaths::number_of(paths, &path_of(&graph, walk), meter)
}
