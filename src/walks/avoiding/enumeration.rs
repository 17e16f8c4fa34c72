//! Counts walks one by one, and their last two steps at a glance. It is the best method for short walks.

use std::collections::BTreeMap;

use dashu_int::UBig;

use crate::{
    grid::{Ground, Jump},
    limits::{Cost, Meter, Result},
    notation::Walk,
    numbers::Modulus,
    walks::{
        ground::{Distances, Graph, facts},
        method::{Bid, Draws, Method, Numbered, Offer, Walks},
        rules::{Demands, Rules, SHORTEST_LOOP, Terrain},
    },
};

const UNITS_A_TRY: u64 = 20;
/// The estimate stops here, at centuries.
const ENDLESS: f64 = 1e19;
/// By the ways on from a cell, the share of walks that will not meet themselves. On open ground that
/// gives about the true growth, 2.64 a step.
const SURVIVING: [f64; 5] = [1.0, 1.0, 0.9, 0.89, 1.0];
/// With this many spare steps, on open ground as wide, no method could count the walks.
const HOPELESS_SPARE: u64 = 64;

/// It has the last word on a count, so that a hopeless one is refused at once.
pub(crate) struct Enumeration;

impl Method for Enumeration {
    fn count<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, UBig> {
        // Turning and mirroring map these walks onto each other.
        let is_round = *rules.board.ground() == Ground::Plane && rules.goals[..] == [rules.start()];
        bid(rules, if is_round { 8.0 } else { 1.0 }, move |field, meter| {
            Ok(if is_round { field.count_loops(meter)? } else { field.search(&[], &[], meter)?.0 }
                .into())
        })
    }

    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        bid(rules, 1.0, move |field, meter| {
            let total = field.search(&[], &[], meter)?.0;
            Ok(Draws::of(Counted { field, total }, rules.steps(), seed))
        })
    }
}

/// A bid to do `work`, which meets one walk in so many `copies`.
fn bid<'a, T: 'a>(
    rules: &'a Rules,
    copies: f64,
    work: impl Fn(Field, &Meter) -> Result<T> + Copy + 'a,
) -> Offer<'a, T> {
    let is_wide =
        rules.board.size().is_none_or(|size| size.rows().min(size.cols()) >= HOPELESS_SPARE);
    let is_open = is_wide && !rules.ask_for(Demands::WALLS) && rules.barred().len() <= 1;
    let nearest = facts::ends_in_reach(rules).map(|end| rules.start().distance(end)).min();
    let is_hopeless = is_open && rules.steps() - nearest.unwrap_or(0) >= HOPELESS_SPARE;
    let firm = move |field: Option<Field>, units: f64| {
        Bid::firm(Cost::of_units(units), move |meter| {
            meter.plan(units)?;
            work(field.map_or_else(|| Field::new(rules, meter), Ok)?, meter)
        })
    };
    let prepare = move |meter: &Meter| {
        let field = Field::new(rules, meter)?;
        let units = field.estimate(meter)? / copies;
        Ok(Some(firm(Some(field), units)))
    };
    let bid = if is_hopeless {
        firm(None, ENDLESS)
    } else {
        Bid::preparing(4.0 * Graph::units_to_build(rules), prepare)
    };
    (rules.steps() >= SHORTEST_LOOP).then(|| bid.last())
}

/// What a walk may do on a site.
#[derive(Clone, Copy, Default)]
struct SiteRole {
    passes: bool,
    ends: bool,
    /// No walk from here ends in fewer steps.
    to_end: u32,
}

/// The sites in reach, with a rim of shut ones so that no step needs a test for the edge.
struct Field {
    graph: Graph,
    tiles: Vec<SiteRole>,
    /// Least first: what each move adds to a site, with wrapping, and its jump.
    moves: [(usize, Jump); 4],
}

impl Field {
    fn new(rules: &Rules, meter: &Meter) -> Result<Field> {
        let window = Graph::window(rules);
        let graph = Graph::within(rules, window.widened(2), meter)?;
        let start = graph.starts[0];
        let ends = |site| {
            graph.is_open(site) && graph.may_end(site) && (site != start || rules.may_loop())
        };
        let to_end = Distances::to(&graph, (0..graph.area()).filter(|&site| ends(site)), meter)?;
        let tile = |site| {
            let is_inside = graph.is_open(site) && window.contains(graph.cell(site));
            // A walk that passed its only end could not come back to it.
            let passes =
                site != start && graph.may_pass(site) && rules.ends() != [graph.cell(site)];
            SiteRole {
                passes: is_inside && passes,
                ends: is_inside && ends(site),
                to_end: to_end.fewest(site).map_or(u32::MAX, |steps| steps as u32),
            }
        };
        meter.hold((2 * graph.area() * size_of::<SiteRole>()) as f64)?;
        let moves = [0, 1, 2, 3].map(|rank| graph.link(0, rank)).map(|link| (link.to, link.jump));
        Ok(Field { tiles: (0..graph.area()).map(tile).collect(), moves, graph })
    }

    /// The work of a search, from a count of the walks without U-turns.
    fn estimate(&self, meter: &Meter) -> Result<f64> {
        let start = self.graph.starts[0];
        let (mut walks, mut units) = (BTreeMap::from([((start, start), 1.0)]), 0.0);
        for left in (2..self.graph.rules.steps()).rev() {
            meter.spend(100 * walks.len() as u64)?;
            for ((site, before), weight) in std::mem::take(&mut walks) {
                let is_open = |&next: &usize| {
                    next != before
                        && self.tiles[next].passes
                        && u64::from(self.tiles[next].to_end) <= left
                };
                let onward = || self.graph.onward(site).filter(is_open);
                let weight = weight * SURVIVING[onward().count()];
                for next in onward() {
                    *walks.entry((next, site)).or_insert(0.0) += weight;
                    units += weight * 2.0 * UNITS_A_TRY as f64;
                }
            }
            if units > ENDLESS || walks.is_empty() {
                break;
            }
        }
        Ok(units)
    }

    /// Each loop is one of eight that go straight on for as long, and then turn.
    fn count_loops(&self, meter: &Meter) -> Result<u64> {
        let (ahead, back) = (self.moves[0].1, self.moves[0].1.opposite());
        let aside = (1..4).find(|&rank| ![ahead, back].contains(&self.moves[rank].1)).unwrap_or(1);
        let openings = (1..self.graph.rules.steps() as usize / 2)
            .map(|run| [vec![0; run], vec![aside]].concat());
        openings.map(|opening| Ok(8 * self.search(&opening, &[], meter)?.0)).sum()
    }

    /// Counts the walks that begin with moves of these ranks. It also gives those with the `wanted`
    /// numbers, which do not fall, and if there are any it stops at the last. Filling 64 bits would take a century.
    fn search(&self, opening: &[usize], wanted: &[u64], meter: &Meter) -> Result<(u64, Vec<Walk>)> {
        let (mut tiles, steps) = (self.tiles.clone(), self.graph.rules.steps() as u32);
        let (mut counted, mut walks) = (0, Vec::new());
        let options = |tiles: &[SiteRole], site: usize, taken: usize| {
            let left = steps - taken as u32;
            let bit = |rank: usize| {
                let tile = tiles[site.wrapping_add(self.moves[rank].0)];
                u8::from((tile.to_end < left) & if left == 1 { tile.ends } else { tile.passes })
                    << rank
            };
            (0..4).map(bit).sum::<u8>() & opening.get(taken).map_or(u8::MAX, |rank| 1 << rank)
        };
        // Each site of the walk in hand, with a bit for each rank that is still to be tried from it.
        let mut path = vec![(self.graph.starts[0], options(&tiles, self.graph.starts[0], 0))];
        while let Some((from, untried)) = path.last_mut() {
            meter.spend(UNITS_A_TRY)?;
            if *untried == 0 {
                tiles[*from] = self.tiles[*from];
                path.pop();
                continue;
            }
            let site = from.wrapping_add(self.moves[untried.trailing_zeros() as usize].0);
            *untried &= *untried - 1;
            let (left, next_wanted) =
                (steps - path.len() as u32, wanted.get(walks.len()).copied().unwrap_or(u64::MAX));
            if left == 0 {
                while wanted.get(walks.len()) == Some(&counted) {
                    walks.push(
                        self.graph.walk_through(path.iter().map(|&(site, _)| site).chain([site])),
                    );
                }
                counted += 1;
                if walks.len() == wanted.len().max(1) {
                    break;
                }
            } else if left == 2
                && path.len() >= opening.len()
                && let after = counted + self.last_two_steps(&tiles, site)
                && after <= next_wanted
            {
                counted = after;
            } else {
                tiles[site] = SiteRole::default();
                path.push((site, options(&tiles, site, path.len())));
            }
        }
        Ok((counted, walks))
    }

    #[inline]
    fn last_two_steps(&self, tiles: &[SiteRole], site: usize) -> u64 {
        let around = |site: usize| self.moves.map(|(offset, _)| site.wrapping_add(offset));
        // Looking past a wall is harmless, and spares a branch that is hard to predict.
        let ends = |next| {
            around(next).iter().map(|&end| u64::from((end != site) & tiles[end].ends)).sum::<u64>()
        };
        around(site).iter().map(|&next| u64::from(tiles[next].passes) * ends(next)).sum()
    }
}

/// The walks, numbered in order. One search finds a whole batch again.
struct Counted {
    field: Field,
    total: u64,
}

impl Numbered for Counted {
    fn total(&self) -> UBig {
        self.total.into()
    }

    fn walks(&self, numbers: Vec<UBig>, meter: &Meter) -> Result<Vec<Walk>> {
        let numbers =
            Vec::from_iter(numbers.iter().filter_map(|number| u64::try_from(number).ok()));
        Ok(self.field.search(&[], &numbers, meter)?.1)
    }
}
