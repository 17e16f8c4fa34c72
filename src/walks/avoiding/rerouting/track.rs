//! A walk as a doubly linked list of its sites, so that a stretch is replaced in the time of its length.

use crate::{grid::Direction, numbers::Random, walks::ground::Graph};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Knot {
    before: u32,
    after: u32,
    /// How many pins the walk has met, once it is here.
    section: u32,
    /// That of the step that leaves it.
    direction: Direction,
    is_on_track: bool,
    is_anchor: bool,
    is_listed: bool,
}

const OFF_TRACK: Knot = Knot {
    before: NONE,
    after: NONE,
    section: 0,
    direction: 0,
    is_on_track: false,
    is_anchor: false,
    is_listed: false,
};

/// In a loop, the first site also comes after the last.
pub(super) struct Track {
    knots: Vec<Knot>,
    pub(super) first: usize,
    /// All sites of the track, and some that it has left.
    listed: Vec<u32>,
    /// The sites that have changed since the last [`Track::keep`], each with what it was.
    changes: Vec<(u32, Knot)>,
}

impl Track {
    pub(super) const BYTES_A_SITE: f64 = size_of::<Knot>() as f64 + 8.0;

    pub(super) fn new(area: usize, first: usize) -> Track {
        Track { knots: vec![OFF_TRACK; area], first, listed: Vec::new(), changes: Vec::new() }
    }

    /// Makes the changes so far final.
    pub(super) fn keep(&mut self) {
        self.changes.clear();
    }

    /// Takes back the changes to its sites since the last [`Track::keep`].
    pub(super) fn undo(&mut self) {
        for (site, knot) in self.changes.drain(..).rev() {
            self.knots[site as usize] = Knot { is_listed: true, ..knot };
        }
    }

    /// The sites that it has gained since the last [`Track::keep`], and those beside one that it has lost.
    pub(super) fn disturbed(&self, graph: &Graph) -> Vec<usize> {
        let mut sites = Vec::new();
        for &(site, was) in &self.changes {
            match (was.is_on_track, self.contains(site as usize)) {
                (false, true) => sites.push(site as usize),
                (true, false) => sites
                    .extend(graph.onward(site as usize).filter(|&beside| self.contains(beside))),
                _ => {}
            }
        }
        sites
    }

    #[inline]
    fn change(&mut self, site: usize) -> &mut Knot {
        self.changes.push((site as u32, self.knots[site]));
        &mut self.knots[site]
    }

    #[inline]
    pub(super) fn contains(&self, site: usize) -> bool {
        self.knots[site].is_on_track
    }

    #[inline]
    pub(super) fn before(&self, site: usize) -> Option<usize> {
        Some(self.knots[site].before).filter(|&site| site != NONE).map(|site| site as usize)
    }

    #[inline]
    pub(super) fn after(&self, site: usize) -> Option<usize> {
        Some(self.knots[site].after).filter(|&site| site != NONE).map(|site| site as usize)
    }

    /// The direction of the step off `site`, of which there must be one.
    #[inline]
    pub(super) fn direction(&self, site: usize) -> Direction {
        self.knots[site].direction
    }

    /// The direction of the step onto `site`. None looks across a loop's seam.
    #[inline]
    pub(super) fn heading(&self, site: usize) -> Option<Direction> {
        self.before(site).filter(|_| site != self.first).map(|before| self.direction(before))
    }

    /// Whether a walk that came to `site` with this heading would turn there.
    #[inline]
    pub(super) fn turns(&self, site: usize, heading: Option<Direction>) -> bool {
        self.after(site).is_some() && heading.is_some_and(|heading| heading != self.direction(site))
    }

    pub(super) fn section(&self, site: usize) -> usize {
        self.knots[site].section as usize
    }

    /// Whether `site` must stay on the track.
    #[inline]
    pub(super) fn is_anchor(&self, site: usize) -> bool {
        self.knots[site].is_anchor
    }

    pub(super) fn anchor(&mut self, site: usize) {
        self.knots[site].is_anchor = true;
    }

    /// Adds `site`, with no steps onto it or off it.
    pub(super) fn add(&mut self, site: usize, section: usize) {
        if !self.knots[site].is_listed {
            self.listed.push(site as u32);
        }
        *self.change(site) =
            Knot { section: section as u32, is_on_track: true, is_listed: true, ..OFF_TRACK };
    }

    /// Takes `site` off, with the steps onto it and off it.
    pub(super) fn remove(&mut self, site: usize) {
        self.before(site).into_iter().for_each(|before| self.change(before).after = NONE);
        self.after(site).into_iter().for_each(|after| self.change(after).before = NONE);
        *self.change(site) = Knot { is_listed: true, ..OFF_TRACK };
    }

    pub(super) fn link(&mut self, from: usize, direction: Direction, to: usize) {
        let knot = self.change(from);
        (knot.after, knot.direction) = (to as u32, direction);
        self.change(to).before = from as u32;
    }

    /// A site of the track, each as likely as the next.
    pub(super) fn draw(&mut self, random: &mut Random) -> usize {
        loop {
            let place = random.index(self.listed.len());
            let site = self.listed[place] as usize;
            if self.contains(site) {
                return site;
            }
            self.knots[self.listed.swap_remove(place) as usize].is_listed = false;
        }
    }

    /// Its sites in turn. A loop's first comes twice.
    pub(super) fn sites(&self) -> impl Iterator<Item = usize> {
        let later = std::iter::successors(self.after(self.first), |&site| {
            self.after(site).filter(|_| site != self.first)
        });
        std::iter::once(self.first).chain(later)
    }
}
