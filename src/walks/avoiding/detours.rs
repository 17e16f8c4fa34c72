//! Counts walks that are only a little longer than the shortest, on ground of any width.
//!
//! To come back to a cell that it left `n` steps ago, a walk must waste more than `n` steps. So with
//! few to spare, its future depends only on its last few moves, and walks that agree in those can
//! be counted together.

use dashu_int::{UBig, ops::BitTest};
use rustc_hash::FxHashMap;

use crate::{
    grid::{Jump, Move},
    limits::{Cost, Lease, Meter, Result},
    notation::Walk,
    numbers::Modulus,
    walks::{
        ground::{Distances, Graph, facts, ranks},
        method::{Bid, Draws, Method, Numbered, Offer, Walks},
        rules::{Demands, Rules},
    },
};

/// A [`DetourHead`] holds up to 31 moves.
const MOST_SPARE: u64 = 30;
const UNITS_A_STATE: u64 = 500;
/// The share of a hash table, with room for it to grow.
const BYTES_A_STATE: f64 = 100.0;
/// In a maze the table stays far smaller than its estimate. So where that is past the usual time limit,
/// it gets a second or so as a trial.
const MAZE_ESTIMATE: f64 = 6e10;
const TRIAL_IN_A_MAZE: f64 = 1e9;

pub(crate) struct Detours;

impl Method for Detours {
    fn count<'a>(&self, rules: &'a Rules, _: Option<Modulus>) -> Offer<'a, UBig> {
        bid(rules, false, |table, _| Ok(table.total))
    }

    fn nth<'a>(&self, rules: &'a Rules, number: &'a UBig) -> Offer<'a, Option<Walk>> {
        bid(rules, true, |table, meter| table.walk(number, meter))
    }

    fn number_of<'a>(&self, rules: &'a Rules, walk: &'a Walk) -> Offer<'a, UBig> {
        bid(rules, true, |table, _| Ok(table.number_of(walk)))
    }

    fn sample<'a>(&self, rules: &'a Rules, seed: u64) -> Offer<'a, Walks> {
        bid(rules, true, move |table, _| Ok(Draws::of(table, rules.steps(), seed)))
    }
}

/// A bid to fill the table and then `finish`. If `is_numbered`, walks can be asked for.
fn bid<'a, T: 'a>(
    rules: &'a Rules,
    is_numbered: bool,
    finish: impl Fn(DetourCounts, &Meter) -> Result<T> + Copy + 'a,
) -> Offer<'a, T> {
    let has_walls = rules.ask_for(Demands::WALLS);
    let fewest = facts::possible_lengths(&rules.with_lengths(0..=rules.steps()))?.least;
    let may_serve = !rules.may_loop() && (has_walls || rules.steps() - fewest <= MOST_SPARE);
    let prepare = move |meter: &Meter| {
        let Some(units) = DetourCounts::new(rules, meter)?.estimate(meter)? else {
            return Ok(None);
        };
        let fill = move |meter: &Meter| {
            finish(DetourCounts::new(rules, meter)?.filled(is_numbered, meter)?, meter)
        };
        let firm = Bid::firm(Cost::of_units(units), move |meter| {
            meter.plan(units).and_then(|()| fill(meter))
        });
        let trial = Bid {
            patience: TRIAL_IN_A_MAZE,
            ..Bid::trying(TRIAL_IN_A_MAZE, fill).share(1.0 / 2.0)
        };
        Ok(Some(if has_walls && units > MAZE_ESTIMATE { trial } else { firm }))
    };
    may_serve.then(|| Bid::preparing(4.0 * Graph::units_to_build(rules), prepare))
}

/// The end of a walk, back to the oldest cell that it could still run into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DetourHead {
    site: usize,
    /// Two bits a move, the latest lowest, below a leading 1.
    moves: u64,
}

type Layer = FxHashMap<DetourHead, UBig>;

struct DetourCounts {
    graph: Graph,
    to_end: Distances,
    total: UBig,
    /// For numbering: after each number of steps from 1, the endings of each head.
    endings: Vec<Layer>,
    leases: Vec<Lease>,
}

impl DetourCounts {
    fn new(rules: &Rules, meter: &Meter) -> Result<DetourCounts> {
        let graph = Graph::new(rules, meter)?;
        let to_end =
            Distances::to(&graph, (0..graph.area()).filter(|&site| graph.may_end(site)), meter)?;
        Ok(DetourCounts {
            graph,
            to_end,
            total: UBig::ZERO,
            endings: Vec::new(),
            leases: Vec::new(),
        })
    }

    /// The work of filling it, if it applies. Each spare step about doubles the states of a cell.
    fn estimate(&self, meter: &Meter) -> Result<Option<f64>> {
        let (graph, steps) = (&self.graph, self.graph.rules.steps());
        let from_start = Distances::to(graph, [graph.starts[0]], meter)?;
        let spare = |site| steps.checked_sub(from_start.fewest(site)? + self.to_end.fewest(site)?);
        if spare(graph.starts[0]) > Some(MOST_SPARE) {
            return Ok(None);
        }
        let states: f64 = (0..graph.area())
            .filter_map(spare)
            .map(|spare| (1u64 << spare.min(MOST_SPARE)) as f64)
            .sum();
        Ok(Some(states * (UNITS_A_STATE as f64 + steps as f64 / 64.0)))
    }

    fn first_head(&self) -> DetourHead {
        DetourHead { site: self.graph.starts[0], moves: 1 }
    }

    /// The steps that are allowed from `head`, least first, with `left` more to go after them.
    fn onward(&self, head: DetourHead, left: u64) -> impl Iterator<Item = (Jump, DetourHead)> {
        let links =
            ranks(self.graph.exits(head.site)).map(move |rank| self.graph.link(head.site, rank));
        let fitting = links.filter(move |link| {
            self.to_end.allow(link.to, left) && (left == 0 || self.graph.may_pass(link.to))
        });
        fitting.filter_map(move |link| {
            Some((
                link.jump,
                self.head(link.to, head.moves << 2 | u64::from(link.direction), left)?,
            ))
        })
    }

    /// The head on `site` after `moves`, unless they have run into themselves.
    fn head(&self, site: usize, moves: u64, left: u64) -> Option<DetourHead> {
        let (mut behind, mut rows, mut cols, mut needed) = (site, 0, 0, 0);
        for age in 0..moves.ilog2() / 2 {
            let back = Move::ALL[(moves >> (2 * age) & 3) as usize].opposite();
            behind =
                self.graph.toward(behind, back.index() as u8).filter(|&behind| behind != site)?;
            (rows, cols) = (rows + back.row_change(), cols + back.col_change());
            if self.to_end.fewest(behind)? + (rows.abs() + cols.abs()) as u64 <= left {
                needed = age + 1;
            }
        }
        let lead = 1 << (2 * needed);
        Some(DetourHead { site, moves: lead | moves & (lead - 1) })
    }

    fn filled(mut self, is_numbered: bool, meter: &Meter) -> Result<DetourCounts> {
        let steps = self.graph.rules.steps();
        // A count is below 4^steps.
        let bytes = |layer: &Layer| (layer.len() + 2) as f64 * (BYTES_A_STATE + steps as f64 / 4.0);
        let mut layer = Layer::from_iter([(self.first_head(), UBig::ONE)]);
        for left in (0..steps).rev() {
            let mut next = Layer::default();
            for (&head, walks) in &layer {
                meter.spend(UNITS_A_STATE + walks.bit_len() as u64 / 32)?;
                meter.hold(bytes(&layer) + bytes(&next))?;
                self.onward(head, left)
                    .for_each(|(_, longer)| *next.entry(longer).or_default() += walks);
            }
            if is_numbered {
                self.leases.push(meter.keep(bytes(&next))?);
                self.endings.push(next.keys().map(|&head| (head, UBig::ONE)).collect());
            }
            layer = next;
        }
        self.total = layer.values().sum();
        // In the last layer, each head has its one ending already.
        for taken in (1..self.endings.len()).rev() {
            let mut earlier = std::mem::take(&mut self.endings[taken - 1]);
            for (&head, endings) in &mut earlier {
                meter.spend(UNITS_A_STATE)?;
                *endings = self.branches(head, taken).map(|(.., endings)| endings).sum();
            }
            self.endings[taken - 1] = earlier;
        }
        Ok(self)
    }

    /// Each step from a `head` that has `taken` so many, with the endings after it.
    fn branches(
        &self,
        head: DetourHead,
        taken: usize,
    ) -> impl Iterator<Item = (Jump, DetourHead, &UBig)> {
        let onward = self.onward(head, (self.endings.len() - taken - 1) as u64);
        onward.map(move |(jump, longer)| (jump, longer, &self.endings[taken][&longer]))
    }

    fn number_of(&self, walk: &Walk) -> UBig {
        let (mut head, mut before) = (self.first_head(), UBig::ZERO);
        for (taken, own) in walk.jumps().enumerate() {
            for (jump, longer, endings) in self.branches(head, taken) {
                if jump == own {
                    head = longer;
                    break;
                }
                before += endings;
            }
        }
        before
    }
}

/// The walks are numbered in order.
impl Numbered for DetourCounts {
    fn total(&self) -> UBig {
        self.total.clone()
    }

    fn walks(&self, numbers: Vec<UBig>, meter: &Meter) -> Result<Vec<Walk>> {
        let walk = |mut number: UBig| {
            meter.spend(UNITS_A_STATE * self.graph.rules.steps())?;
            let (mut head, mut walk) =
                (self.first_head(), self.graph.walk(self.graph.starts[0], []));
            for taken in 0..self.endings.len() {
                for (jump, longer, endings) in self.branches(head, taken) {
                    if number < *endings {
                        head = longer;
                        walk.push(jump);
                        break;
                    }
                    number -= endings;
                }
            }
            Ok(walk)
        };
        numbers.into_iter().map(walk).collect()
    }
}
