//! Bounds a walk by the blocks round its start, or by the pockets that its ends lie in.

use crate::{
    grid::{Cell, Rect},
    limits::{MAX_CELLS, Meter, Result},
    notation::Walk,
    walks::{
        ground::{Blocks, Graph, facts},
        method::{Bid, FIRST_TURN, Method, Offer, Wish},
        rules::{Demands, Rules, Terrain},
    },
};

const FIRST_RADIUS: u64 = 32;
/// Each window is this many times as wide as the last, so the smaller ones cost little in all.
const WIDENING: u64 = 4;
/// Each start and each end takes a search of its own, so more are not tried.
const MOST_SEARCHES: usize = 256;

pub(crate) struct BlockBound;

impl Method for BlockBound {
    fn room<'a>(&self, rules: &'a Rules) -> Offer<'a, Option<u64>> {
        Some(Bid::at_once(|meter| most_steps(rules, meter)))
    }

    fn walk<'a>(&self, rules: &'a Rules, _: &'a Wish) -> Offer<'a, Option<Walk>> {
        let refute = |_, meter: &Meter| {
            Ok((most_steps(rules, meter)? < Some(rules.lengths.least)).then_some(None).into())
        };
        Some(Bid::restarting(FIRST_TURN / 2.0, refute).share(1.0 / 2.0))
    }
}

fn most_steps(rules: &Rules, meter: &Meter) -> Result<Option<u64>> {
    let Some(by_cells) =
        facts::possible_lengths(&rules.with_lengths(0..=rules.steps())).map(|lengths| lengths.most)
    else {
        return Ok(None);
    };
    let is_vast = Graph::window(rules).area() > MAX_CELLS as f64;
    if rules.starts.len() > MOST_SEARCHES || is_vast && !rules.ask_for(Demands::FIRST_ARRIVAL) {
        return Ok(Some(by_cells));
    }
    let mut most = None;
    for &start in &rules.starts {
        most = most.max(from_start(&rules.starting_on(start), is_vast, meter)?);
    }
    Ok(most.map(|most| most.min(by_cells)))
}

fn from_start(rules: &Rules, is_vast: bool, meter: &Meter) -> Result<Option<u64>> {
    let (mut radius, whole) = (FIRST_RADIUS, Graph::window(rules));
    while !is_vast || radius == FIRST_RADIUS {
        let near = Rect::of(rules.start()).widened(radius).within(whole);
        let window = if near.area() * WIDENING as f64 > whole.area() { whole } else { near };
        if let Some(survey) = Survey::of(rules, rules.start(), window, whole, meter)? {
            return Ok(survey.most);
        }
        radius *= WIDENING;
    }
    // On an endless board, a search from the start would never learn that the ends are shut in.
    let ends = Vec::from_iter(facts::ends_in_reach(rules));
    let mut most = if rules.are_reversible() && (1..=MOST_SEARCHES).contains(&ends.len()) {
        0
    } else {
        u64::MAX
    };
    for end in ends.into_iter().take(MOST_SEARCHES) {
        let window = Rect::around(end, FIRST_RADIUS, &rules.board);
        let pocket = Survey::of(rules, end, window, Rect::whole(&rules.board), meter)?;
        // Every step lands in the pocket.
        most = most.max(pocket.map_or(u64::MAX, |pocket| pocket.cells));
    }
    Ok(Some(most))
}

/// What the blocks tell of the cells that one leads to.
struct Survey {
    cells: u64,
    most: Option<u64>,
}

impl Survey {
    /// `None` if a walk could leave `window` for the rest of `whole`.
    fn of(
        rules: &Rules,
        origin: Cell,
        window: Rect,
        whole: Rect,
        meter: &Meter,
    ) -> Result<Option<Survey>> {
        let (graph, mut blocks) = (Graph::within(rules, window, meter)?, Blocks::default());
        let _memory = meter.keep(window.area() * Blocks::BYTES_A_SITE)?;
        let head = graph.site(origin).expect("a window holds its centre");
        let home = rules.may_loop().then_some(head);
        let most = blocks.most_steps(&graph, head, |site| site != head, home, meter)?;
        let stride = rules.moves.longest_stride();
        let is_inside = |site| {
            let Rect { first, last } = Rect::of(graph.cell(site)).widened(stride).within(whole);
            window.contains(first) && window.contains(last)
        };
        let is_closed = window == whole || blocks.met().all(is_inside);
        Ok(is_closed.then_some(Survey { cells: blocks.met().len() as u64, most }))
    }
}
