//! Finds long walks that revisit no cell, by rerouting one stretch at a time. It proves nothing.
//!
//! A first [`track`] runs from a start through the waypoints to an end. The [`annealer`] then draws a
//! free site, cuts the track where it comes nearest, and has the [`router`] mend it by way of that
//! site. Early detours are wide and later ones small, so the track spreads over the board in near
//! linear time. A plain self-avoiding track then goes to the [`grower`], which fills nearly every cell by
//! [`growth`] and [`wandering`]. Growth alone finds most [`landings`].
//! `docs/algorithms/avoiding/rerouting.md` has the details.

mod annealer;
mod first_track;
mod grower;
mod growth;
mod itinerary;
mod landings;
mod margin;
mod mending;
mod proposals;
mod router;
mod track;
mod wandering;

use annealer::Annealer;
use grower::Grower;
use itinerary::Itinerary;
use router::Router;

use super::pacing;
use crate::{
    limits::{Cost, Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::{
        ground::Graph,
        method::{Bid, FIRST_TURN, Landings, Method, Offer, Turn, Wish},
        rules::{Demands, Rules, Verdict, check},
    },
};

/// What can be judged from a few cells on either side of a change. The annealer minds the rest.
const LOCAL: Demands = Demands::of(&[
    Demands::of_rule(crate::Rule::NoTouchingCorners),
    Demands::GAP,
    Demands::FIRST_ARRIVAL,
    Demands::STRAIGHT,
]);
/// No track is laid in less work than this for each step.
const LEAST_UNITS_A_STEP: f64 = 50.0;
const UNITS_AN_ATTEMPT: u64 = 1000;
/// Detours look less contrived than growth. So a varied track first tries this many, and one more for
/// every so many steps.
const DETOURS_FIRST: u64 = 100;
const STEPS_A_DETOUR: u64 = 64;

pub(crate) struct Rerouting;

impl Method for Rerouting {
    fn walk<'a>(&self, rules: &'a Rules, wish: &'a Wish) -> Offer<'a, Option<Walk>> {
        let has_room =
            !pacing::is_crowded(rules) || growth::suits(rules) && rules.waypoints.is_empty();
        let mut search =
            Attempts { rules, wish, random: wish.random(), begun: 0, annealer: None, grower: None };
        let first_turn = pacing::head_start(rules, wish)
            .min(FIRST_TURN)
            .max(rules.lengths.least as f64 * LEAST_UNITS_A_STEP);
        (has_room && wish.takes_any_length(rules))
            .then(|| Bid::resuming(first_turn, move |units, meter| search.run(units, meter)))
    }

    fn reach<'a>(&self, rules: &'a Rules) -> Offer<'a, Landings> {
        let is_plain = growth::suits(rules)
            && !rules
                .ask_for(Demands::STARTS | Demands::LENGTHS | Demands::WAYPOINTS | Demands::MARGIN);
        (is_plain && rules.steps() > 0).then(|| {
            Bid::firm(Cost::of_units(Graph::units_to_build(rules)), |meter| {
                landings::grown(rules, meter)
            })
            .last()
        })
    }
}

/// Whether a fresh attempt at growth could have another start, or more room.
fn may_do_better(rules: &Rules, annealer: &Annealer) -> bool {
    rules.starts.len() > 1 || annealer.router.graph.rect() != Graph::window(rules)
}

/// A search that starts afresh whenever it stops getting nearer.
struct Attempts<'a> {
    rules: &'a Rules,
    wish: &'a Wish,
    random: Random,
    begun: u64,
    annealer: Option<Annealer>,
    /// Once it has taken over the annealer's track.
    grower: Option<Grower>,
}

impl<'a> Attempts<'a> {
    fn run(&mut self, units: u64, meter: &Meter) -> Result<Turn<'a, Option<Walk>>> {
        let (pause, lengths) = (meter.spent().saturating_add(units), self.rules.lengths);
        let detours = self.wish.seed.map_or(0, |_| DETOURS_FIRST + lengths.least / STEPS_A_DETOUR);
        while meter.spent() < pause {
            let Some(annealer) = &mut self.annealer else {
                (self.annealer, self.grower) = (self.begin(meter)?, None);
                continue;
            };
            let steps = self.grower.as_ref().map_or(annealer.steps, |grower| grower.steps);
            let is_short = annealer.may_grow && (1..lengths.least).contains(&steps);
            self.wish.longest_met.set(self.wish.longest_met.get().max(is_short.then_some(steps)));
            // Growth adds two steps at a time.
            let can_grow =
                is_short && (lengths.exact().is_none() || steps % 2 == lengths.least % 2);

            match &mut self.grower {
                Some(grower)
                    if is_short
                        && !(grower.has_stalled(self.begun)
                            && may_do_better(self.rules, annealer)) =>
                {
                    let Router { graph, random, .. } = &mut annealer.router;
                    grower.sweep(graph, &mut annealer.track, random, meter)?;
                }
                None if can_grow && annealer.proposals >= detours => {
                    self.grower = Some(Grower::new(&annealer.router.graph, steps, lengths));
                }
                None if !annealer.is_done() && !annealer.has_stalled() => {
                    annealer.propose(meter)?
                }
                _ => {
                    let walk = lengths.contains(steps).then(|| annealer.walk());
                    if let Some(walk) = walk
                        && check(self.rules, &walk, meter)? == Verdict::Valid
                    {
                        return Ok(Turn::Done(Some(walk)));
                    }
                    self.annealer = None;
                }
            }
        }
        Ok(Turn::Paused)
    }

    fn begin(&mut self, meter: &Meter) -> Result<Option<Annealer>> {
        self.begun += 1;
        meter.spend(UNITS_AN_ATTEMPT + self.rules.goals.len() as u64)?;
        let Some(itinerary) = Itinerary::draw(self.rules, &mut self.random) else {
            return Ok(None);
        };
        let local = Rules { lengths: Span::ANY, allows_loops: false, ..self.rules.keeping(LOCAL) };
        let mut graph = Graph::within(&local, itinerary.window(self.rules, self.begun), meter)?;
        if graph.site(itinerary.start).is_none() {
            // A pin at step 0 is not on a start.
            return Ok(None);
        }
        if self.rules.margin > 0 {
            margin::wall_off(&mut graph, self.rules, &itinerary, &mut self.random);
        }
        let random = Random::new(self.random.bits());
        let mut annealer = Annealer::new(self.rules, &itinerary, graph, self.begun, random, meter)?;
        Ok(annealer.lay_first(self.rules, &itinerary, meter)?.then_some(annealer))
    }
}
