//! Walks that nearly fill a board, such as knight's tours: Warnsdorff's rule, with Pósa's rotations.
//!
//! The walk grows into the free site with the fewest ways on. When it is stuck, its head joins an
//! earlier site, and the part after that site is turned round. That gives a new head, two moves away.
//! Random rotations, known as backbiting, also shuffle a finished walk.

use std::cmp::Reverse;

use super::pacing;
use crate::{
    grid::Moves,
    limits::{Meter, Result},
    notation::Walk,
    numbers::Random,
    walks::{
        ground::{Flood, Graph, Reach, Sighting},
        method::{Bid, Method, Offer, Wish},
        rules::{Demands, Rule, Rules, Terrain, Verdict, check},
    },
};

const UNITS_A_LINK: u64 = 10;
const BYTES_A_SITE: f64 = 13.0 + Flood::BYTES_A_SITE;
const FREE: u32 = u32::MAX;

/// An attempt at a knight's tour takes about half this.
const UNITS_A_STEP: f64 = 1500.0;

/// After so many rotations for each step, a king's filling of 100x100 shows nothing of its first shape.
const SHUFFLES_A_STEP: u64 = 40;
/// A rotation costs about the root of the steps. This much of that work takes under a second.
const MOST_SHUFFLING: u64 = 1 << 27;

pub(crate) struct Rotation;

impl Method for Rotation {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let (mut random, steps) = (wish.random(), rules.lengths.least as f64 + 1.0);
        let bid = Bid::trying(steps * UNITS_A_STEP, move |meter| {
            find(rules, &mut random, meter).map(Some)
        });
        // Four moves leave rotation few choices, and have a better method in growth.
        let share = if rules.moves == Moves::FOUR { 1.0 / 16.0 } else { 1.0 };
        (pacing::is_crowded(rules) && wish.takes_any_length(rules)).then(|| bid.share(share))
    }
}

/// Tries until it has a valid walk, or the meter stops it.
fn find(rules: &Rules, random: &mut Random, meter: &Meter) -> Result<Walk> {
    let graph = &Graph::new(rules, meter)?;
    let _memory = meter.keep(graph.area() as f64 * BYTES_A_SITE)?;
    let ends = Vec::from_iter(graph.sites_of(rules.ends()));
    loop {
        meter.spend(1000 + graph.area() as u64 * 4)?;
        let steps = rules.lengths.most.min(rules.lengths.least + random.below(2));
        let end = (!ends.is_empty()).then(|| ends[random.index(ends.len())]);
        let mut grower = Grower::new(graph, steps, end);
        grower.add(graph.starts[random.index(graph.starts.len())]);
        if let Some(walk) = grower.finish(random, meter)? {
            return Ok(walk);
        }
    }
}

/// A random walk over the same cells as a valid one, if that is crowded and any order of them will do.
///
/// Whichever method has found it, such a walk hugs the walls and itself, much the same for each seed.
pub(crate) fn shuffled(
    rules: &Rules,
    walk: Walk,
    random: &mut Random,
    meter: &Meter,
) -> Result<Walk> {
    let ground = Demands::WALLS | Demands::THIN_WALLS | Demands::OTHER_MOVES;
    let plain = Demands::of_rule(Rule::SelfAvoiding) | ground | Demands::STARTS | Demands::LENGTHS;
    let steps = walk.steps();
    // Four moves in a box are stirred as they are built.
    let suits =
        rules.rule.forbids_revisits() && rules.ask_for(ground) && plain.contains(rules.demands());
    if !suits || steps < 2 || !pacing::is_crowded(&rules.with_lengths(steps)) {
        return Ok(walk);
    }
    let graph = &Graph::new(rules, meter)?;
    let _memory = meter.keep(graph.area() as f64 * BYTES_A_SITE)?;
    let cells = walk.cells(walk.start().unwrap_or(rules.start()));
    let mut sites = Vec::from_iter(cells.filter_map(|cell| graph.site(cell)));
    let mut grower = Grower::new(graph, steps, sites.pop_if(|_| !rules.ends().is_empty()));
    sites.into_iter().for_each(|site| grower.add(site));
    for _ in 0..(SHUFFLES_A_STEP * steps).min(MOST_SHUFFLING / steps.isqrt()) {
        meter.spend(UNITS_A_LINK * rules.moves.len() as u64 + steps.isqrt())?;
        let head = grower.path.head();
        let pivot = graph.onward(head).nth(random.index(graph.exits(head).count_ones() as usize));
        pivot.into_iter().try_for_each(|pivot| grower.path.reverse_after(pivot, meter))?;
    }
    Ok(grower.finish(random, meter)?.unwrap_or(walk))
}

struct Grower<'a> {
    graph: &'a Graph,
    path: Path,
    /// For each site, its free neighbours.
    ways: Vec<u8>,
    steps: u64,
    /// It is kept for the last step.
    end: Option<usize>,
    flood: Flood,
}

impl<'a> Grower<'a> {
    fn new(graph: &'a Graph, steps: u64, end: Option<usize>) -> Self {
        let path = Path { sites: Vec::new(), places: vec![FREE; graph.area()], pieces: Vec::new() };
        let ways = (0..graph.area()).map(|site| graph.exits(site).count_ones() as u8).collect();
        Grower { graph, path, ways, steps, end, flood: Flood::new(graph.area()) }
    }

    /// The valid walk that it grows into, unless it gets stuck.
    fn finish(mut self, random: &mut Random, meter: &Meter) -> Result<Option<Walk>> {
        if !self.grow(random, meter)? {
            return Ok(None);
        }
        self.path.straighten();
        let walk = self.graph.walk_through(self.path.sites.iter().map(|&site| site as usize));
        Ok((check(&self.graph.rules, &walk, meter)? == Verdict::Valid).then_some(walk))
    }

    fn add(&mut self, site: usize) {
        self.graph
            .onward(site)
            .for_each(|beside| self.ways[beside] = self.ways[beside].saturating_sub(1));
        self.path.push(site);
    }

    /// Where the walk's next step could lead from `site`.
    fn options(&self, site: usize) -> impl Iterator<Item = usize> {
        let end = self.end.filter(|_| self.path.sites.len() as u64 == self.steps);
        let is_free = |to: usize| self.path.places[to] == FREE && Some(to) != self.end;
        self.graph.onward(site).filter(move |&to| end.map_or_else(|| is_free(to), |end| to == end))
    }

    fn grow(&mut self, random: &mut Random, meter: &Meter) -> Result<bool> {
        let (graph, rect) = (self.graph, self.graph.rect());
        // Ties go to the rim, which leaves the free sites in one piece (Roth's rule).
        let off_centre = |site| {
            let cell = graph.cell(site);
            let [rows, cols] = [
                (cell.row() - rect.first.row()) - (rect.last.row() - cell.row()),
                (cell.col() - rect.first.col()) - (rect.last.col() - cell.col()),
            ];
            rows * rows + cols * cols
        };
        while self.path.sites.len() as u64 <= self.steps {
            meter.spend(UNITS_A_LINK * graph.rules.moves.len() as u64)?;
            let rank = |&to: &usize| (self.ways[to], Reverse(off_centre(to)), random.bits());
            match self.options(self.path.head()).min_by_key(rank) {
                Some(to) => self.add(to),
                None if self.rotate_to_an_option(random, meter)? => {}
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Steers the head to the nearest site that has an option, or to any such on the way.
    fn rotate_to_an_option(&mut self, random: &mut Random, meter: &Meter) -> Result<bool> {
        let (graph, head, mut flood) =
            (self.graph, self.path.head(), std::mem::replace(&mut self.flood, Flood::new(0)));
        let reach = Reach::UNBOUNDED;
        let two_on = |site| graph.onward(site).flat_map(|site| graph.onward(site));
        let has_option = |site| {
            if self.options(site).next().is_some() { Sighting::Wanted } else { Sighting::Open }
        };
        let Some(target) = flood.spread(head, reach, two_on, has_option, meter)? else {
            return Ok(false);
        };
        let is_head = |site| if site == head { Sighting::Wanted } else { Sighting::Open };
        flood.spread(
            target,
            Reach { margin: 4, ..reach },
            |site| graph.onward(site),
            is_head,
            meter,
        )?;
        let distance = |site| flood.distance(site).unwrap_or(u32::MAX / 2);
        for _ in 0..200 * (u64::from(distance(head)) + 10) {
            meter.spend(UNITS_A_LINK * (self.path.pieces.len() + 4) as u64 * 4)?;
            let head = self.path.head();
            let rotations =
                graph.onward(head).filter_map(|pivot| Some((pivot, self.path.after(pivot)?)));
            // Chance must often outweigh the distance, or the head would go to and fro.
            let rank =
                |&(_, new_head): &(usize, usize)| u64::from(distance(new_head)) + random.below(6);
            let Some((pivot, new_head)) =
                rotations.filter(|&(_, new_head)| new_head != head).min_by_key(rank)
            else {
                break;
            };
            self.path.reverse_after(pivot, meter)?;
            if self.options(new_head).next().is_some() {
                self.flood = flood;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A row of sites whose tail can be turned round in about the root of its length.
struct Path {
    /// In the order that they had when the path was last straightened, and then as they came.
    sites: Vec<u32>,
    /// For each site, its place in `sites`.
    places: Vec<u32>,
    pieces: Vec<Piece>,
}

/// The places from `first` to `last`, rising or falling.
#[derive(Clone, Copy)]
struct Piece {
    first: u32,
    last: u32,
}

impl Piece {
    fn has(self, place: u32) -> bool {
        (self.first.min(self.last)..=self.first.max(self.last)).contains(&place)
    }

    /// The place after one that is not its last.
    fn after(self, place: u32) -> u32 {
        if self.first < self.last { place + 1 } else { place - 1 }
    }
}

impl Path {
    fn push(&mut self, site: usize) {
        let place = self.sites.len() as u32;
        self.sites.push(site as u32);
        self.places[site] = place;
        match self.pieces.last_mut() {
            Some(piece) if piece.first <= piece.last && piece.last + 1 == place => {
                piece.last = place
            }
            _ => self.pieces.push(Piece { first: place, last: place }),
        }
    }

    fn head(&self) -> usize {
        self.sites[self.pieces[self.pieces.len() - 1].last as usize] as usize
    }

    fn piece_of(&self, site: usize) -> Option<usize> {
        self.pieces.iter().rposition(|piece| piece.has(self.places[site]))
    }

    fn after(&self, site: usize) -> Option<usize> {
        let (nth, place) = (self.piece_of(site)?, self.places[site]);
        let piece = self.pieces[nth];
        let next =
            if place == piece.last { self.pieces.get(nth + 1)?.first } else { piece.after(place) };
        Some(self.sites[next as usize] as usize)
    }

    fn reverse_after(&mut self, site: usize, meter: &Meter) -> Result<()> {
        let (Some(nth), place) = (self.piece_of(site), self.places[site]) else { return Ok(()) };
        let piece = self.pieces[nth];
        if place != piece.last {
            self.pieces[nth].last = place;
            self.pieces.insert(nth + 1, Piece { first: piece.after(place), ..piece });
        }
        let tail = &mut self.pieces[nth + 1..];
        tail.reverse();
        tail.iter_mut().for_each(|piece| *piece = Piece { first: piece.last, last: piece.first });
        if self.pieces.len() > self.sites.len().isqrt() {
            self.straighten();
            meter.spend(4 * self.sites.len() as u64)?;
        }
        Ok(())
    }

    fn straighten(&mut self) {
        let old = std::mem::take(&mut self.sites);
        for piece in std::mem::take(&mut self.pieces) {
            let onward = |&place: &u32| (place != piece.last).then(|| piece.after(place));
            std::iter::successors(Some(piece.first), onward)
                .for_each(|place| self.push(old[place as usize] as usize));
        }
    }
}
