//! Finds long walks that revisit no cell, by rerouting one stretch at a time. It proves nothing.
//!
//! A first [`track`] runs from a start through the waypoints to an end. The [`annealer`] then draws a
//! free site, cuts the track where it comes nearest, and has the [`router`] mend it by way of that
//! site, guided by a [`flood`]. Early detours are wide and later ones small, so the track spreads over
//! the board in near linear time. A walk that nearly fills its board leaves no room for detours, and is
//! found by [`rotation`]. `docs/algorithms/rerouting.md` has the details.

mod annealer;
mod flood;
mod itinerary;
pub(crate) mod rotation;
mod router;
mod track;

use annealer::Annealer;
use itinerary::Itinerary;

use super::Graph;
use crate::{
    limits::{Meter, Result},
    notation::Walk,
    numbers::{Random, Span},
    walks::rules::{Rules, Verdict, check},
};

/// A search that can be taken up again. It starts afresh whenever it stops getting nearer.
pub(crate) struct Rerouting<'a> {
    rules: &'a Rules,
    random: Random,
    attempts: u64,
    annealer: Option<Annealer>,
}

impl<'a> Rerouting<'a> {
    pub(crate) fn new(rules: &'a Rules, random: Random) -> Self {
        Rerouting { rules, random, attempts: 0, annealer: None }
    }

    /// Works for about `units`, and gives a valid walk if it has come to one.
    pub(crate) fn run(&mut self, units: u64, meter: &Meter) -> Result<Option<Walk>> {
        let pause = meter.spent().saturating_add(units);
        while meter.spent() < pause {
            let Some(annealer) = &mut self.annealer else {
                self.annealer = self.attempt(meter)?;
                continue;
            };
            if annealer.is_done() {
                let walk = annealer.walk();
                if check(self.rules, &walk, meter)? == Verdict::Valid {
                    return Ok(Some(walk));
                }
                self.annealer = None;
            } else if annealer.has_stalled() {
                self.annealer = None;
            } else {
                annealer.propose(meter)?;
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, meter: &Meter) -> Result<Option<Annealer>> {
        self.attempts += 1;
        meter.spend(1000 + self.rules.goals.len() as u64)?;
        let itinerary = Itinerary::draw(self.rules, &mut self.random);
        // What is left of the rules can be judged from a few cells on either side of a change.
        let local = Rules {
            lengths: Span::ANY,
            turns: Span::ANY,
            allows_loops: false,
            ..self.rules.without_waypoints()
        };
        let graph = Graph::within(&local, itinerary.window(self.rules, self.attempts), meter)?;
        let random = Random::new(self.random.bits());
        Annealer::new(self.rules, &itinerary, graph, self.attempts, random, meter)
    }
}
