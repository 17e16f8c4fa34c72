//! The order in which the sweep takes the cells: line by line, along the region's shorter side.

use crate::{
    grid::Move,
    walks::square::self_avoiding::counting::{region::Region, role::Role},
};

/// A cell as the sweep sees it. The docs speak as if the lines were rows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub(super) line: u32,
    pub(super) place: u32,
}

/// The cells that a path may end on, among those not yet swept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Ends {
    #[default]
    None,
    One(Spot),
    Several {
        first_line: u32,
    },
}

/// What is left once a site has been swept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ahead {
    pub(super) cells: u32,
    pub(super) start: Option<Spot>,
    pub(super) ends: Ends,
}

impl Ahead {
    fn with(self, site: &Site) -> Ahead {
        let ends = match self.ends {
            ends if !site.role.ends => ends,
            Ends::None => Ends::One(site.spot),
            _ => Ends::Several { first_line: site.spot.line },
        };
        let start = if site.is_start { Some(site.spot) } else { self.start };
        Ahead { cells: self.cells + 1, start, ends }
    }
}

/// An open cell, with all that the sweep needs to know there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) index: usize,
    pub(super) spot: Spot,
    pub(super) role: Role,
    pub(super) is_start: bool,
    pub(super) opens_line: bool,
    pub(super) has_down: bool,
    pub(super) has_right: bool,
    pub(super) ahead: Ahead,
}

/// Which way the lines run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub(super) lines: u32,
    pub(super) width: u32,
    /// The move to the next line.
    pub(super) down: Move,
    /// The move along a line.
    pub(super) right: Move,
}

impl Route {
    pub(super) fn over(region: &Region) -> Route {
        // The surrounding walls are left out.
        let (rows, cols) = (region.map.rows() as u32 - 2, region.map.cols() as u32 - 2);
        if cols <= rows {
            Route { lines: rows, width: cols, down: Move::Down, right: Move::Right }
        } else {
            Route { lines: cols, width: rows, down: Move::Right, right: Move::Down }
        }
    }

    /// The open cells of one line, each with its place and its index in the map.
    pub(super) fn line(self, line: u32, region: &Region) -> impl Iterator<Item = (u32, usize)> {
        let index = move |place| {
            let (row, col) = if self.down == Move::Down { (line, place) } else { (place, line) };
            (row as usize + 1) * region.map.cols() + col as usize + 1
        };
        let cells = (0..self.width).map(move |place| (place, index(place)));
        cells.filter(|&(_, index)| region.map.is_open(index))
    }

    pub(super) fn sites(self, region: &Region) -> Vec<Site> {
        let mut sites = Vec::new();
        for line in 0..self.lines {
            sites.extend(self.line(line, region).enumerate().map(|(nth, (place, index))| Site {
                index,
                spot: Spot { line, place },
                role: region.tiles[index].role,
                is_start: index == region.start,
                opens_line: nth == 0,
                has_down: region.map.exits(index).contains(self.down),
                has_right: region.map.exits(index).contains(self.right),
                ahead: Ahead::default(),
            }));
        }
        let mut ahead = Ahead::default();
        for site in sites.iter_mut().rev() {
            site.ahead = ahead;
            ahead = ahead.with(site);
        }
        sites
    }
}
