//! Grows a walk to each cell in turn, so that a landing costs its length and not the whole window.

use super::{growth::Growth, track::Track};
use crate::{
    limits::{Meter, Result},
    numbers::Random,
    walks::{
        ground::{Blocks, Distances, Graph, ranks},
        method::Landings,
        rules::{Rules, Terrain},
    },
};

/// How often a shortest walk is grown before its cell is left to the other methods.
const SWEEPS: usize = 6;
const UNITS_A_STEP: u64 = 30;

pub(super) fn grown(rules: &Rules, meter: &Meter) -> Result<Landings> {
    let (graph, steps) = (Graph::new(rules, meter)?, rules.steps());
    let memory = meter.keep(graph.area() as f64 * (Blocks::BYTES_A_SITE + Track::BYTES_A_SITE))?;
    let (start, mut blocks) = (graph.starts[0], Blocks::default());
    let from_start = Distances::to(&graph, [start], meter)?;
    blocks.most_steps(&graph, start, |site| site != start, None, meter)?;
    let has_room = |site| blocks.most_to(site) >= Some(steps) || site == start && rules.may_loop();
    let is_possible =
        |&site: &usize| graph.may_end(site) && from_start.allow(site, steps) && has_room(site);
    let mut ends = Vec::from_iter((0..graph.area()).filter(is_possible)).into_iter();
    let (mut track, mut random) = (Track::new(graph.area(), start), Random::new(0));
    Ok(Landings::Leads(Box::new(move |meter: &Meter| {
        let (Some(end), _) = (ends.next(), &memory) else { return Ok(None) };
        let (mut site, mut taken) = (end, 0);
        track.add(end, 0);
        while let Some(left) = from_start.fewest(site).and_then(|steps| steps.checked_sub(1)) {
            let links = ranks(graph.exits(site)).map(|rank| graph.link(site, rank));
            let nearer = links.filter(|link| {
                from_start.fewest(link.to) == Some(left) && (left == 0 || graph.may_pass(link.to))
            });
            let back = nearer.min_by_key(|_| random.bits()).expect("the flood came this way");
            let ahead = graph.link(back.to, graph.rank(back.to, back.jump.opposite()));
            track.add(back.to, 0);
            track.link(back.to, ahead.direction, site);
            (site, taken) = (back.to, taken + 1);
        }
        for _ in 0..SWEEPS {
            let restless = if taken < steps { track.sites().collect() } else { Vec::new() };
            taken += Growth { graph: &graph, track: &mut track, random: &mut random }.grow(
                restless,
                steps - taken,
                meter,
            )?;
        }
        let walk = (taken == steps).then(|| graph.walk_through(track.sites()));
        meter.spend(taken * UNITS_A_STEP)?;
        track.undo();
        Ok(Some((graph.cell(end), walk)))
    })))
}
