//! The longest walk to a goal among arrows, by a search that takes each corridor in one stride.
//!
//! Arrows leave few ways through a maze's junctions, so to try them all is quicker than any bound.

use crate::{
    limits::{Meter, Result},
    walks::{
        ground::Graph,
        method::{Bid, Method, Offer, Record},
        rules::{Rules, Terrain},
    },
};

const UNITS_A_STRIDE: u64 = 20;
const BYTES_A_SITE: f64 = 32.0;

pub(crate) struct Junctions;

impl Method for Junctions {
    fn longest<'a>(&self, rules: &'a Rules, record: &'a Record) -> Offer<'a, ()> {
        let run = move |meter: &Meter| search(&Graph::new(rules, meter)?, record, meter);
        (!rules.goals.is_empty() && !rules.may_loop())
            .then(|| Bid::trying(8.0 * Graph::units_to_build(rules), run).share(2.0))
    }
}

/// The sites after `from` in the corridor that `first` begins, up to the next junction or goal.
/// `None` if an arrow bars it.
fn corridor(graph: &Graph, mut from: usize, first: usize) -> Option<Vec<usize>> {
    let (mut sites, mut site) = (vec![first], first);
    while graph.adjacent(site).count() == 2 && !graph.is_goal(site) && site != graph.starts[0] {
        (from, site) = (site, graph.onward(site).find(|&next| next != from)?);
        sites.push(site);
    }
    Some(sites)
}

fn search(graph: &Graph, record: &Record, meter: &Meter) -> Result<()> {
    let (start, lengths) = (graph.starts[0], graph.rules.lengths);
    let _memory = meter.keep(graph.area() as f64 * BYTES_A_SITE)?;
    let (mut corridors, mut is_entered) = (vec![None; graph.area()], vec![false; graph.area()]);
    // Each junction of the walk, with the steps to it and how many of its corridors have been tried.
    let mut path = vec![(start, 0, 0)];
    while let Some((site, steps, tried)) = path.last_mut() {
        meter.spend(UNITS_A_STRIDE)?;
        let (site, steps) = (*site, *steps);
        let ways: &Vec<Vec<usize>> = corridors[site].get_or_insert_with(|| {
            graph.onward(site).filter_map(|first| corridor(graph, site, first)).collect()
        });
        *tried += 1;
        let Some(way) = ways.get(*tried - 1) else {
            is_entered[site] = false;
            path.pop();
            continue;
        };
        let (end, steps) = (way[way.len() - 1], steps + way.len() as u64);
        is_entered[site] = true;
        if is_entered[end] || steps > lengths.most {
            continue;
        }
        if graph.may_end(end) && steps >= record.to_beat().max(lengths.least) {
            meter.spend(steps * UNITS_A_STRIDE)?;
            let taken = path.iter().flat_map(|&(site, _, tried)| {
                corridors[site].iter().flat_map(move |ways| &ways[tried - 1])
            });
            record.offer(Some(graph.walk_through([start].into_iter().chain(taken.copied()))));
        }
        path.push((end, steps, 0));
    }
    Ok(())
}
