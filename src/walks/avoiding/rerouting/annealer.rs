//! A track that is being mended, and how far it is from what the rules ask.

use super::{
    growth,
    itinerary::Itinerary,
    router::{Laid, Router, Style},
    track::Track,
    wandering::Wanderer,
};
use crate::{
    grid::{Direction, Rect, StepCosts},
    limits::{Lease, Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        ground::Graph,
        rules::{Budget, Rules, Terrain},
    },
};

/// An attempt has stalled after this many proposals without progress, and so many more for each step.
const PATIENCE: u64 = 200;
const PATIENCE_A_STEP: u64 = 8;

/// A number that the walk has, and the range that it must come into.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub(super) has: u64,
    pub(super) wanted: Span,
}

impl Measure {
    pub(super) fn lack(self) -> u64 {
        self.wanted.least.saturating_sub(self.has)
    }

    pub(super) fn miss(self) -> u64 {
        self.lack() + self.has.saturating_sub(self.wanted.most)
    }
}

pub(super) struct Annealer {
    pub(super) router: Router,
    pub(super) track: Track,
    /// The steps up to each pin from the one before, and then those to the end.
    pub(super) sections: Vec<Measure>,
    pub(super) turns: Measure,
    /// A turn too many or too few is as bad as this many steps.
    pub(super) turn_weight: u64,
    pub(super) cost: Measure,
    pub(super) budget: Budget,
    pub(super) steps: u64,
    pub(super) is_loop: bool,
    /// This one included.
    pub(super) attempts: u64,
    /// By how much the measures miss in all, the least that this has been, and the proposals since.
    pub(super) energy: u64,
    pub(super) lowest: u64,
    pub(super) idle: u64,
    pub(super) proposals: u64,
    /// Whether it is a plain self-avoiding track, which a grower can take over.
    pub(super) may_grow: bool,
    /// Scratch space: the sites that are cut out, and the steps after the joint.
    pub(super) dropped: Vec<usize>,
    pub(super) onward: Vec<(Direction, usize)>,
    _memory: Lease,
}

impl Annealer {
    /// It has no track yet.
    pub(super) fn new(
        rules: &Rules,
        itinerary: &Itinerary,
        graph: Graph,
        attempts: u64,

        random: Random,
        meter: &Meter,
    ) -> Result<Annealer> {
        let _memory = meter.keep(
            graph.area() as f64
                * (Router::BYTES_A_SITE + Track::BYTES_A_SITE + Wanderer::BYTES_A_SITE),
        )?;
        let start = graph.site(itinerary.start).expect("a window holds its itinerary");
        let (mut since, mut sections) = (0, Vec::new());
        for pin in &rules.pins {
            sections.push(Span::from(pin.step - std::mem::replace(&mut since, pin.step)));
        }
        let Span { least, most } = rules.lengths;
        sections.push(Span::from(least.saturating_sub(since)..=most.saturating_sub(since)));
        Ok(Annealer {
            track: Track::new(graph.area(), start),
            router: Router::new(graph, random),
            sections: sections.into_iter().map(|wanted| Measure { has: 0, wanted }).collect(),
            turns: Measure { has: 0, wanted: rules.turns },
            turn_weight: (least / rules.turns.most.saturating_add(1) / 3).max(1),
            cost: Measure { has: 0, wanted: Span::ANY },
            budget: rules.budget,
            steps: 0,
            is_loop: itinerary.end == Some(itinerary.start) && rules.allows_loops && least > 0,
            attempts,
            energy: 0,
            lowest: u64::MAX,
            idle: 0,
            proposals: 0,
            may_grow: growth::suits(rules),
            dropped: Vec::new(),
            onward: Vec::new(),
            _memory,
        })
    }

    pub(super) fn turn_energy(&self, turns: Measure) -> u64 {
        turns.miss().saturating_mul(self.turn_weight)
    }

    /// The cost of a track that begins on `first`, has `spent` so much, and then enters `sites`.
    pub(super) fn cost_after(&self, first: usize, spent: u64, sites: &[Laid]) -> Measure {
        let has = self.weigh(sites.iter().map(|laid| laid.site)).saturating_add(spent);
        // A start that is too dear by itself is left to the last check.
        Measure { has, wanted: self.budget.for_start(self.weigh([first])).unwrap_or(0.into()) }
    }

    /// What `sites` weigh together, if that matters.
    pub(super) fn weigh(&self, sites: impl IntoIterator<Item = usize>) -> u64 {
        let (graph, sites) =
            (&self.router.graph, sites.into_iter().take_while(|_| self.budget.is_set()));
        sites.map(|site| graph.rules.board.weight(graph.cell(site))).fold(0, u64::saturating_add)
    }

    /// About how many steps make up this much `cost`.
    pub(super) fn steps_for(&self, cost: u64) -> u64 {
        let StepCosts { lightest, heaviest, .. } = self.router.graph.rules.board.step_costs();
        cost.div_ceil(lightest.midpoint(heaviest).max(1))
    }

    /// The steps that this section is short of, for its length or for the cost.
    pub(super) fn lack(&self, section: usize) -> u64 {
        self.sections[section].lack().max(self.steps_for(self.cost.lack()))
    }

    pub(super) fn is_done(&self) -> bool {
        self.energy == 0
    }

    /// Whether a fresh start is the better hope. Each attempt is more patient than the last.
    pub(super) fn has_stalled(&self) -> bool {
        self.idle > (PATIENCE + PATIENCE_A_STEP * self.steps) * self.attempts.div_ceil(2)
    }

    pub(super) fn walk(&self) -> Walk {
        self.router.graph.walk_through(self.track.sites())
    }

    pub(super) fn site_near(&mut self, site: usize, radius: u64) -> usize {
        let Router { graph, random, .. } = &mut self.router;
        let area = Rect::of(graph.cell(site)).widened(radius).within(graph.rect());
        let [rows, cols] = [area.rows(), area.cols()].map(|lines| random.below(lines) as i64);
        graph.site(area.first.shifted(rows, cols)).unwrap_or(site)
    }

    /// Legs run straight more often where the track has too many turns for its length.
    pub(super) fn style(&mut self, slack: u32, most_sites: usize) -> Style {
        let persistence = match self.turns {
            Measure { has, wanted } if has < wanted.least => 0..12,
            Measure { wanted, .. } if wanted.most < u64::MAX => 14..24,
            // A track that may touch itself looks best when it winds.
            _ if self.may_grow => 2..12,
            _ => 10..17,
        };
        let persistence =
            persistence.start + self.router.random.below(persistence.end - persistence.start);
        Style { persistence, slack, most_sites }
    }
}
