//! A walk as a doubly linked list of its sites, so that a stretch is replaced in the time of its length.

use crate::{grid::Direction, numbers::Random};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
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

const OFF_TRACK: Node = Node {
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
    nodes: Vec<Node>,
    pub(super) first: usize,
    /// All sites of the track, and some that it has left.
    listed: Vec<u32>,
}

impl Track {
    pub(super) const BYTES_A_SITE: f64 = size_of::<Node>() as f64 + 8.0;

    pub(super) fn new(area: usize, first: usize) -> Track {
        Track { nodes: vec![OFF_TRACK; area], first, listed: Vec::new() }
    }

    #[inline]
    pub(super) fn contains(&self, site: usize) -> bool {
        self.nodes[site].is_on_track
    }

    #[inline]
    pub(super) fn before(&self, site: usize) -> Option<usize> {
        Some(self.nodes[site].before).filter(|&site| site != NONE).map(|site| site as usize)
    }

    #[inline]
    pub(super) fn after(&self, site: usize) -> Option<usize> {
        Some(self.nodes[site].after).filter(|&site| site != NONE).map(|site| site as usize)
    }

    /// The direction of the step off `site`, of which there must be one.
    #[inline]
    pub(super) fn direction(&self, site: usize) -> Direction {
        self.nodes[site].direction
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
        self.nodes[site].section as usize
    }

    /// Whether `site` must stay on the track.
    #[inline]
    pub(super) fn is_anchor(&self, site: usize) -> bool {
        self.nodes[site].is_anchor
    }

    pub(super) fn anchor(&mut self, site: usize) {
        self.nodes[site].is_anchor = true;
    }

    /// Adds `site`, with no steps onto it or off it.
    pub(super) fn add(&mut self, site: usize, section: usize) {
        if !self.nodes[site].is_listed {
            self.listed.push(site as u32);
        }
        self.nodes[site] =
            Node { section: section as u32, is_on_track: true, is_listed: true, ..OFF_TRACK };
    }

    /// Takes `site` off, with the steps onto it and off it.
    pub(super) fn remove(&mut self, site: usize) {
        self.before(site).into_iter().for_each(|before| self.nodes[before].after = NONE);
        self.after(site).into_iter().for_each(|after| self.nodes[after].before = NONE);
        self.nodes[site] = Node { is_listed: true, ..OFF_TRACK };
    }

    pub(super) fn link(&mut self, from: usize, direction: Direction, to: usize) {
        (self.nodes[from].after, self.nodes[from].direction) = (to as u32, direction);
        self.nodes[to].before = from as u32;
    }

    /// A site of the track, each as likely as the next.
    pub(super) fn draw(&mut self, random: &mut Random) -> usize {
        loop {
            let place = random.index(self.listed.len());
            let site = self.listed[place] as usize;
            if self.contains(site) {
                return site;
            }
            self.nodes[self.listed.swap_remove(place) as usize].is_listed = false;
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
