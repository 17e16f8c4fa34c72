//! The cells that walks can use, and the legal moves between them.

use crate::{
    grid::{Cell, Direction, Jump, Move, Moves, Rect},
    limits::{Cost, Fault, Lease, Meter, Result},
    notation::Walk,
    walks::rules::{Rules, Terrain},
};

const UNITS_A_LINK: u64 = 6;
const BYTES_A_SITE: f64 = 10.0;
/// Sites, and the steps of a walk that revisits none, then fit a `u32` on any machine.
const MOST_SITES: f64 = (1u64 << 30) as f64;

/// The low four flags tell which of [`Moves::DIAGONALS`] stay within the window.
const OPEN: u8 = 1 << 4;
const GOAL: u8 = 1 << 5;
const SECOND_TABLE: u8 = 1 << 6;

/// [`Rules::follow`], tabulated over a window of the board. Its cells are *sites*, numbered row by row.
#[derive(Debug)]
pub(crate) struct Graph {
    pub(crate) rules: Rules,
    /// Those in the window, row by row.
    pub(crate) starts: Vec<usize>,
    window: Rect,
    cols: usize,
    flags: Vec<u8>,
    /// For each site, a bit for the rank of each legal move.
    exits: Vec<u64>,
    /// The same for the moves that are legal but for an arrow. Empty if there are no arrows.
    sides: Vec<u8>,
    /// For each table of moves, its links from site 0, least first.
    links: [Vec<Link>; 2],
    /// For each table of moves, the rank of each direction.
    ranks: [Vec<usize>; 2],
    is_reversible: bool,
    _memory: Lease,
}

/// A legal move from a site.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) to: usize,
    pub(crate) direction: Direction,
    pub(crate) jump: Jump,
}

impl Graph {
    /// A rectangle of the board that holds all the starts and every valid walk.
    pub(crate) fn window(rules: &Rules) -> Rect {
        let whole = Rect::whole(&rules.board);
        let bounds = |cells: &[Cell]| {
            let (&first, rest) = cells.split_first()?;
            Some(rest.iter().copied().fold(Rect::of(first), Rect::including))
        };
        let (starts, ends) = (bounds(&rules.starts), bounds(rules.ends()));
        let farthest = |way: Move| {
            let along = |rect: Rect| {
                let [first, last] =
                    [rect.first, rect.last].map(|at| Cell::default().progress(way, at));
                i128::from(first.max(last))
            };
            let [out, back] = [way, way.opposite()].map(|way| i128::from(rules.moves.stride(way)));
            let start = starts.map_or(0, along);
            // Each of the four moves gains along one axis only, so the other's steps are of no use here.
            let aside = starts.zip(ends).filter(|_| rules.moves == Moves::FOUR);
            let aside = aside.map_or(0, |(starts, ends)| starts.gap_across(way, ends));
            let steps = i128::from(rules.lengths.most.saturating_sub(aside));
            // A walk that must end on a goal has to keep enough steps to come back.
            let turning_point = match ends.map(along) {
                Some(end) if out > 0 => {
                    (steps * out * back + start * back + end * out) / (out + back)
                }
                _ => i128::MAX,
            };
            turning_point.clamp(start, start + steps * out).min(along(whole)) as i64
        };
        Rect {
            first: Cell::new(-farthest(Move::Up), -farthest(Move::Left)),
            last: Cell::new(farthest(Move::Down), farthest(Move::Right)),
        }
    }

    /// The work of [`Graph::new`], which stores every cell that a walk could use.
    pub(crate) fn units_to_build(rules: &Rules) -> f64 {
        Graph::window(rules).area() * units_a_site(rules) as f64
    }

    /// The graph that holds every valid walk.
    pub(crate) fn new(rules: &Rules, meter: &Meter) -> Result<Graph> {
        Graph::within(rules, Graph::window(rules), meter)
    }

    /// The graph of the walks that stay in `window`. Takes time linear in its area and the moves.
    pub(crate) fn within(rules: &Rules, window: Rect, meter: &Meter) -> Result<Graph> {
        let units_a_site = units_a_site(rules);
        let bytes = window.area() * BYTES_A_SITE;
        Cost { units: window.area() * units_a_site as f64, bytes }.announce(meter)?;
        if window.area() > MOST_SITES {
            return Err(Fault::OutOfRange.error(
                "this needs a method that stores its cells, and more than 2^30 are in reach; use fewer steps or a smaller board",
            ));
        }
        let (cols, area) = (window.cols() as usize, window.area() as usize);
        let links = [0, 1].map(|table| ranked_links(rules, table, cols));
        let (mut flags, mut exits) = (Vec::with_capacity(area), Vec::with_capacity(area));
        let mut sides = Vec::new();
        for cell in window.cells() {
            meter.spend(units_a_site)?;
            let (table, is_open) = (rules.moves.table_at(cell), rules.board.is_open(cell));
            let is_legal =
                |link: &Link| rules.follow(cell, link.jump).is_ok_and(|to| window.contains(to));
            let diagonals =
                bits(Moves::DIAGONALS.iter().map(|&jump| window.contains(cell.jump(jump))));
            exits.push(if is_open { bits(links[table].iter().map(is_legal)) } else { 0 });
            if rules.board.has_arrows() {
                let is_beside = |link: &Link| {
                    rules.neighbour(cell, link.jump).is_ok_and(|to| window.contains(to))
                };
                sides.push(if is_open {
                    bits(links[table].iter().map(is_beside)) as u8
                } else {
                    0
                });
            }
            flags.push(diagonals as u8 + OPEN * u8::from(is_open) + SECOND_TABLE * table as u8);
        }
        let mut graph = Graph {
            rules: rules.clone(),
            starts: Vec::new(),
            window,
            cols,
            flags,
            exits,
            sides,
            ranks: links.each_ref().map(|links| {
                let mut ranks = Vec::from_iter(0..links.len());
                ranks.sort_by_key(|&rank| links[rank].direction);
                ranks
            }),
            links,
            is_reversible: rules.are_reversible(),
            _memory: meter.keep(bytes)?,
        };
        graph.starts = graph.sites_of(&rules.starts).collect();
        for goal in Vec::from_iter(graph.sites_of(&rules.goals)) {
            graph.flags[goal] |= GOAL;
        }
        Ok(graph)
    }

    /// Makes a wall of `site`.
    pub(crate) fn close(&mut self, site: usize) {
        for from in Vec::from_iter(self.backward(site)) {
            self.exits[from] &= !(1 << self.rank(from, self.jump(from, site)));
        }
        (self.exits[site], self.flags[site]) = (0, self.flags[site] & !OPEN);
    }

    /// The cells that it holds.
    pub(crate) fn rect(&self) -> Rect {
        self.window
    }

    /// The number of sites, walls included.
    pub(crate) fn area(&self) -> usize {
        self.flags.len()
    }

    /// The site of `cell`, if it is in the window.
    pub(crate) fn site(&self, cell: Cell) -> Option<usize> {
        let first = self.window.first;
        let site = || {
            (cell.row() - first.row()) as usize * self.cols + (cell.col() - first.col()) as usize
        };
        self.window.contains(cell).then(site)
    }

    pub(crate) fn sites_of(&self, cells: &[Cell]) -> impl Iterator<Item = usize> {
        cells.iter().filter_map(|&cell| self.site(cell))
    }

    #[inline]
    pub(crate) fn is_open(&self, site: usize) -> bool {
        self.flags[site] & OPEN != 0
    }

    /// Whether a walk that has stepped onto `site` may go on.
    #[inline]
    pub(crate) fn may_pass(&self, site: usize) -> bool {
        !(self.rules.first_arrival && self.is_goal(site))
    }

    #[inline]
    pub(crate) fn may_end(&self, site: usize) -> bool {
        self.rules.may_end(site, self)
    }

    /// A bit for the rank of each legal move from `site`.
    #[inline]
    pub(crate) fn exits(&self, site: usize) -> u64 {
        self.exits[site]
    }

    /// The move of this rank, which must be among the exits.
    #[inline]
    pub(crate) fn link(&self, site: usize, rank: usize) -> Link {
        let link = self.links[usize::from(self.flags[site] & SECOND_TABLE != 0)][rank];
        Link { to: site.wrapping_add(link.to), ..link }
    }

    /// Where the move in `direction` leads from `site`, if it is legal.
    #[inline]
    pub(crate) fn toward(&self, site: usize, direction: Direction) -> Option<usize> {
        let rank =
            self.ranks[usize::from(self.flags[site] & SECOND_TABLE != 0)][usize::from(direction)];
        (self.exits[site] >> rank & 1 == 1).then(|| self.link(site, rank).to)
    }

    /// The sites that one move leads to, least move first.
    #[inline]
    pub(crate) fn onward(&self, site: usize) -> impl Iterator<Item = usize> {
        ranks(self.exits[site]).map(move |rank| self.link(site, rank).to)
    }

    /// The sites from which one move leads to `site`.
    #[inline]
    pub(crate) fn backward(&self, site: usize) -> impl Iterator<Item = usize> {
        let both_ways = if self.is_reversible { self.exits[site] } else { 0 };
        ranks(both_ways)
            .map(move |rank| self.link(site, rank).to)
            .chain(self.leading_to(site, self.is_reversible))
    }

    /// As [`Graph::backward`], by a look at each move, unless those sites `are_known`.
    #[inline]
    fn leading_to(&self, site: usize, are_known: bool) -> impl Iterator<Item = usize> {
        let links = if are_known { &[] } else { &self.links[0][..] };
        links.iter().enumerate().filter_map(move |(rank, link)| {
            let from = site.wrapping_sub(link.to);
            (self.exits.get(from)? >> rank & 1 == 1).then_some(from)
        })
    }

    /// The rank of `jump` from `site`, which must be a legal move.
    pub(crate) fn rank(&self, site: usize, jump: Jump) -> usize {
        let is_it = |&rank: &usize| self.link(site, rank).jump == jump;
        ranks(self.exits[site]).find(is_it).expect("the move is legal")
    }

    /// The jump between two sites that are one move apart.
    pub(crate) fn jump(&self, from: usize, to: usize) -> Jump {
        self.cell(from).jump_to(self.cell(to))
    }

    /// The walk through `sites`, of which there is at least one.
    pub(crate) fn walk_through(&self, sites: impl IntoIterator<Item = usize>) -> Walk {
        let mut sites = sites.into_iter();
        let start = sites.next().expect("a walk has a start");
        self.walk(
            start,
            sites.scan(start, |from, to| Some(self.jump(std::mem::replace(from, to), to))),
        )
    }

    /// The first site of `walk`, and the rank of each move. It must be valid and name its start.
    pub(crate) fn ranks_of(&self, walk: &Walk) -> (usize, Vec<u8>) {
        let start = walk.start().and_then(|cell| self.site(cell)).expect("the walk names a start");
        let ranks = walk.jumps().scan(start, |site, jump| {
            let rank = self.rank(*site, jump);
            *site = self.link(*site, rank).to;
            Some(rank as u8)
        });
        (start, ranks.collect())
    }

    /// `jumps` as a walk that names `start`.
    pub(crate) fn walk(&self, start: usize, jumps: impl IntoIterator<Item = Jump>) -> Walk {
        Walk::from_jumps(jumps).with_start(Some(self.cell(start)))
    }
}

impl Terrain for Graph {
    type Site = usize;

    #[inline]
    fn cell(&self, site: usize) -> Cell {
        let (site, cols) = (site as u32, self.cols as u32);
        self.window.first.shifted((site / cols).into(), (site % cols).into())
    }

    #[inline]
    fn is_goal(&self, site: usize) -> bool {
        self.flags[site] & GOAL != 0
    }

    #[inline]
    fn adjacent(&self, site: usize) -> impl Iterator<Item = usize> {
        let sides = self.sides.get(site).map(|&sides| u64::from(sides));
        let beside =
            ranks(sides.unwrap_or(self.exits[site])).map(move |rank| self.link(site, rank).to);
        beside.chain(self.leading_to(site, self.is_reversible || sides.is_some()))
    }

    #[inline]
    fn diagonal(&self, site: usize) -> impl Iterator<Item = usize> {
        let inside = u64::from(self.flags[site] % OPEN);
        ranks(inside)
            .map(move |place| site.wrapping_add(offset(Moves::DIAGONALS[place], self.cols)))
    }

    #[inline]
    fn around(&self, site: usize, radius: u8) -> impl Iterator<Item = usize> {
        let (cols, radius) = (self.cols, usize::from(radius));
        let near = |line: usize, lines| line.saturating_sub(radius)..(line + radius + 1).min(lines);
        let across = near(site % cols, cols);
        near(site / cols, self.window.rows() as usize)
            .flat_map(move |row| row * cols + across.start..row * cols + across.end)
    }
}

fn units_a_site(rules: &Rules) -> u64 {
    UNITS_A_LINK * (rules.moves.len() as u64 + 2)
}

fn ranked_links(rules: &Rules, table: usize, cols: usize) -> Vec<Link> {
    let link = |(direction, jump)| Link { to: offset(jump, cols), direction, jump };
    rules.ranked_moves(table).into_iter().map(link).collect()
}

/// What `jump` adds to a site, with wrapping.
fn offset(jump: Jump, cols: usize) -> usize {
    (jump.rows() * cols as i64 + jump.cols()) as usize
}

fn bits(flags: impl Iterator<Item = bool>) -> u64 {
    flags.enumerate().fold(0, |bits, (place, flag)| bits | u64::from(flag) << place)
}

/// The places of the ones in `mask`, rising.
#[inline]
pub(crate) fn ranks(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let rank = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(rank)
    })
}
