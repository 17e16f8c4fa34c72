//! Runs the layers over a network, and traces paths back through them.

use std::ops::Range;

use dashu_int::UBig;

use super::{
    layer::{Bundle, Layer, PartPath, Terms, Transfer},
    network::{Network, Part, TERMINALS},
    order::NodeOrder,
    path_graph::{Lengths, Path, PathGraph},
    relaxation::{Extreme, LossTables},
    schedule::{self, Choice, NodeStep, Stride},
};
use crate::limits::{Lease, Meter, Result};

/// Layers are all kept until they take this many bytes.
const BYTES_WORTH_SAVING: f64 = 32e6;
const UNITS_A_STEP_BACK: u64 = 20;
/// Reducing a graph takes about this much work and memory for each vertex and each end of an edge.
pub(super) const UNITS_TO_REDUCE: f64 = 100.0;
const BYTES_TO_REDUCE: f64 = 120.0;
const FEW_EDGES: usize = 8;
const BYTES_A_NODE: f64 = 800.0;
/// A network whose bounds would take more than this is too wide.
const MOST_BOUND_BYTES: f64 = 8e8;

/// A network with its order of nodes, which sweeps are run on.
#[derive(Debug)]
pub(super) struct TransferMatrix {
    pub(super) network: Network,
    steps: Vec<NodeStep>,
    pub(super) stride: Stride,
    /// About how many states a sweep that prunes nothing would meet.
    pub(super) states: f64,
    shortest: Option<LossTables>,
    longest: Option<LossTables>,
    _memory: Lease,
}

/// A finished sweep.
///
/// Where the layers are large it keeps about the square root of their number, and the rest are made
/// again, once for a whole batch of paths.
#[derive(Debug)]
pub(super) struct Sweep {
    terms: Terms,
    checkpoints: Vec<Checkpoint>,
    /// The last layers, one or more.
    recent: Vec<Layer>,
}

/// Some steps whose layers were dropped.
#[derive(Debug)]
struct Checkpoint {
    steps: Range<usize>,
    before: Layer,
}

impl Sweep {
    pub(super) fn last(&self) -> &Layer {
        &self.recent[self.recent.len() - 1]
    }
}

impl TransferMatrix {
    /// The work of [`TransferMatrix::all`], but for trying many orders.
    pub(super) fn units_to_prepare(graph: &PathGraph) -> f64 {
        Part::all(graph).len() as f64 * graph.size() as f64 * UNITS_TO_REDUCE
    }

    /// Matrices that between them meet each path once, or `None` if the graph is too wide.
    pub(super) fn all(
        graph: &PathGraph,
        lengths: &Lengths,
        meter: &Meter,
    ) -> Result<Option<Vec<TransferMatrix>>> {
        let mut matrices = vec![];
        for part in Part::all(graph) {
            meter.hold(graph.size() as f64 * BYTES_TO_REDUCE)?;
            meter.spend(graph.size() * UNITS_TO_REDUCE as u64)?;
            let Some(network) = Network::new(graph, part, lengths) else { continue };
            let Some(matrix) = TransferMatrix::new(network, meter)? else { return Ok(None) };
            matrices.push(matrix);
        }
        Ok(Some(matrices))
    }

    fn new(network: Network, meter: &Meter) -> Result<Option<TransferMatrix>> {
        let Some(NodeOrder { nodes, states }) = NodeOrder::narrowest(&network, meter)? else {
            return Ok(None);
        };
        let Some(steps) = schedule::steps(&network, &nodes) else { return Ok(None) };
        // A terminal with many edges waits all along.
        let is_loose = |exits: &&Vec<_>| exits.len() > FEW_EDGES;
        let states = network.exits[..TERMINALS]
            .iter()
            .filter(is_loose)
            .fold(states, |states, _| 3.0 * states);
        let (stride, _memory) =
            (Stride::of(&network), meter.keep(steps.len() as f64 * BYTES_A_NODE)?);
        let matrix = TransferMatrix {
            network,
            steps,
            stride,
            states,
            shortest: None,
            longest: None,
            _memory,
        };
        Ok((matrix.units_to_bound() <= MOST_BOUND_BYTES).then_some(matrix))
    }

    pub(super) fn nodes(&self) -> usize {
        self.steps.len()
    }

    /// About how many lengths a state has counts for.
    pub(super) fn spread(&self) -> u32 {
        let all: u32 = self.network.edges.iter().map(|edge| edge.weight()).sum();
        (all / 2).min(*self.network.lengths.end()) >> self.stride.shift
    }

    /// The units of work that each bound takes.
    pub(super) fn units_to_bound(&self) -> f64 {
        LossTables::bytes(&self.steps)
    }

    /// No path is more extreme than this. Later sweeps prune by the same bound.
    pub(super) fn bound(&mut self, extreme: Extreme, meter: &Meter) -> Result<u32> {
        let bound =
            if extreme == Extreme::Longest { &mut self.longest } else { &mut self.shortest };
        let bound = match bound {
            Some(bound) => bound,
            None => bound.insert(LossTables::new(&self.steps, extreme, meter)?),
        };
        Ok(bound.tables[0].get(0).clamp(0, u32::MAX.into()) as u32)
    }

    /// Sweeps all the nodes.
    pub(super) fn run(&mut self, terms: Terms, meter: &Meter) -> Result<Sweep> {
        self.bound(Extreme::Longest, meter)?;
        let recent = vec![Layer::first(&terms, self.stride, meter)?];
        let mut sweep = Sweep { terms, checkpoints: vec![], recent };
        let (mut first, mut checkpoint_bytes, mut recent_bytes) = (0, 0.0, 0.0);
        for step in 0..self.steps.len() {
            let layer = sweep.last().next(&self.transfer(step, &sweep.terms), meter)?;
            recent_bytes += layer.bytes();
            if layer.len() == 0 {
                return Ok(Sweep { checkpoints: vec![], recent: vec![layer], ..sweep });
            } else if !sweep.terms.is_traced {
                sweep.recent.clear();
            } else if recent_bytes > BYTES_WORTH_SAVING.max(checkpoint_bytes) {
                let checkpoint =
                    Checkpoint { steps: first..step + 1, before: sweep.recent.swap_remove(0) };
                sweep.checkpoints.push(checkpoint);
                sweep.recent.clear();
                (first, checkpoint_bytes, recent_bytes) =
                    (step + 1, checkpoint_bytes + layer.bytes(), 0.0);
            }
            sweep.recent.push(layer);
        }
        Ok(sweep)
    }

    fn transfer<'a>(&'a self, step: usize, terms: &'a Terms) -> Transfer<'a> {
        let longest = &self.longest.as_ref().expect("a sweep begins by finding this bound").tables;
        // The slack may be spent evenly along the sweep.
        let (most, needed) = (longest[0].get(0), i64::from(*terms.lengths.start()));
        let spent = (most - needed).max(0) * (step as i64 + 1) / self.steps.len() as i64;
        Transfer {
            step: &self.steps[step],
            stride: self.stride,
            terms,
            shortest: self.shortest.as_ref().map(|bound| &bound.tables[step + 1]),
            longest: &longest[step + 1],
            enough: if terms.spends_slack { most - spent } else { most },
        }
    }

    /// All the paths of `length`, if the sweep has kept every layer. They share most of their tracing.
    pub(super) fn all_paths(
        &self,
        graph: &PathGraph,
        sweep: &Sweep,
        length: u32,
        meter: &Meter,
    ) -> Result<Option<Vec<Path>>> {
        if sweep.recent.len() <= self.nodes() {
            return Ok(None);
        }
        let (mut paths, mut edges) = (vec![], vec![]);
        let mut stack = vec![(self.nodes(), Bundle::whole(length), 0, None::<&Choice>)];
        while let Some((layer, bundle, shared, choice)) = stack.pop() {
            meter.spend(UNITS_A_STEP_BACK)?;
            edges.truncate(shared);
            choice.into_iter().for_each(|choice| edges.extend(choice.edges()));
            let Some(step) = layer.checked_sub(1) else {
                meter.spend(UNITS_A_STEP_BACK / 2 * u64::from(length))?;
                paths.push(graph.path(&self.network.vertices(&edges)));
                continue;
            };
            let ways = sweep.recent[layer].ways_in(bundle, &self.steps[step], &sweep.recent[step]);
            let ways = ways.filter(|(_, paths, _)| !paths.is_zero());
            stack.extend(ways.map(|(bundle, _, choice)| (step, bundle, edges.len(), Some(choice))));
        }
        Ok(Some(paths))
    }

    /// The paths that have these lengths and numbers in a sweep that was traced.
    pub(super) fn paths(
        &self,
        graph: &PathGraph,
        sweep: &Sweep,
        wanted: impl Iterator<Item = (u32, UBig)>,
        meter: &Meter,
    ) -> Result<Vec<Path>> {
        let trace = |path: &mut PartPath, layers: &[&Layer], stop: usize| {
            for (pair, step) in layers.windows(2).rev().zip(self.steps[..stop].iter().rev()) {
                pair[1].step_back(path, step, pair[0]);
            }
            meter.spend(UNITS_A_STEP_BACK * layers.len() as u64)
        };
        let recent = Vec::from_iter(&sweep.recent);
        let traced = wanted.map(|(length, number)| {
            let mut path = PartPath::whole(length, number, self.nodes().min(length as usize));
            trace(&mut path, &recent, self.nodes()).map(|()| path)
        });
        let finish = |path: PartPath| graph.path(&self.network.vertices(&path.edges));
        if sweep.checkpoints.is_empty() {
            return traced.map(|path| path.map(finish)).collect();
        }
        let (mut paths, mut after) = (traced.collect::<Result<Vec<_>>>()?, &sweep.recent[0]);
        for Checkpoint { steps, before } in sweep.checkpoints.iter().rev() {
            let mut between: Vec<Layer> = vec![];
            for step in steps.start..steps.end - 1 {
                let last = between.last().unwrap_or(before);
                between.push(last.next(&self.transfer(step, &sweep.terms), meter)?);
            }
            let layers = Vec::from_iter([before].into_iter().chain(&between).chain([after]));
            paths.iter_mut().try_for_each(|path| trace(path, &layers, steps.end))?;
            after = before;
        }
        Ok(paths.into_iter().map(finish).collect())
    }
}
