//! Keeps a track out of the margin by walling that off, but for a way in from each of its ends.

use super::itinerary::Itinerary;
use crate::{
    numbers::Random,
    walks::{
        ground::Graph,
        rules::{Rules, Terrain},
    },
};

pub(super) fn wall_off(
    graph: &mut Graph,
    rules: &Rules,
    itinerary: &Itinerary,
    random: &mut Random,
) {
    let mut ways = Vec::new();
    for (end, is_start) in [(Some(itinerary.start), true), (itinerary.end, false)] {
        let inward = |&site: &usize| {
            let next: Vec<usize> = if is_start {
                graph.onward(site).collect()
            } else {
                graph.backward(site).collect()
            };
            let fresh = next.into_iter().filter(|site| !ways.contains(site));
            fresh.max_by_key(|&site| (rules.depth(graph.cell(site)), random.bits()))
        };
        let way = std::iter::successors(end.and_then(|end| graph.site(end)), inward);
        ways.extend(Vec::from_iter(way.take(rules.margin.into())));
    }
    ways.sort_unstable();
    for site in 0..graph.area() {
        if rules.is_in_margin(graph.cell(site)) && ways.binary_search(&site).is_err() {
            graph.close(site);
        }
    }
}
