//! Clauses, and the solver that learns more of them.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::limits::{Lease, Meter, Result};

/// Measured on puzzles and fillings from 9x9 to 20x20.
const UNITS_A_CLAUSE: u64 = 200;
const UNITS_A_PROPAGATION: u64 = 150;
/// With its share of the learnt ones.
const BYTES_A_CLAUSE: u64 = 100;
/// The solver knows no meter, so it comes back to ours after this many conflicts.
const CONFLICTS_A_SPELL: u32 = 300;
/// Each spell begins by forgetting the learnt clauses past this many, or past a third of the given ones.
const FEWEST_LEARNT: i32 = 5000;
/// Up to this many literals exclude each other in pairs, and more by way of a ladder.
const MOST_IN_PAIRS: usize = 6;

pub(super) struct Clauses {
    solver: Solver<Spell>,
    /// A literal that is false.
    pub(super) never: Lit,
    scratch: Vec<Lit>,
    /// The work that has not been accounted for.
    units: u64,
    memory: Lease,
    clauses_held: u64,
}

/// The conflicts since the solver was last started.
struct Spell(u32);

impl Callbacks for Spell {
    fn on_start(&mut self) {
        self.0 = 0;
    }

    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.0 += 1;
    }

    fn stop(&self) -> bool {
        self.0 >= CONFLICTS_A_SPELL
    }
}

impl Clauses {
    /// The `seed` sets the order of the first decisions.
    pub(super) fn new(seed: u32, meter: &Meter) -> Result<Clauses> {
        let options = SolverOpts {
            rnd_init_act: true,
            random_seed: f64::from(seed % (1 << 30) + 1),
            min_learnts_lim: FEWEST_LEARNT,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, Spell(0));
        let never = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![!never]);
        let memory = meter.keep(0.0)?;
        Ok(Clauses { solver, never, scratch: Vec::new(), units: 0, memory, clauses_held: 0 })
    }

    pub(super) fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// At least one of the `literals` holds.
    pub(super) fn any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.scratch.clear();
        self.scratch.extend(literals);
        self.solver.add_clause_reuse(&mut self.scratch);
        self.units += UNITS_A_CLAUSE;
    }

    /// Exactly one of the `literals` holds.
    pub(super) fn one(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let literals = Vec::from_iter(literals.into_iter().filter(|&one| one != self.never));
        self.any(literals.iter().copied());
        let mut earlier = Vec::new();
        for literal in literals {
            if earlier.len() == MOST_IN_PAIRS {
                let rung = self.fresh();
                earlier.drain(..).for_each(|other: Lit| self.any([!other, rung]));
                earlier.push(rung);
            }
            earlier.iter().for_each(|&other| self.any([!other, !literal]));
            earlier.push(literal);
        }
    }

    /// From `least` to `most` of the `literals` hold. This is Sinz's counter (CP 2005), both ways.
    pub(super) fn between(&mut self, least: usize, most: usize, literals: &[Lit]) {
        let top = if most < literals.len() { most + 1 } else { least };
        let mut at_least = vec![self.never; top + 1];
        at_least[0] = !self.never;
        for (seen, &literal) in literals.iter().enumerate() {
            for count in (1..=top.min(seen + 1)).rev() {
                let (had, had_one_less, has) = (at_least[count], at_least[count - 1], self.fresh());
                self.any([!had, has]);
                self.any([!had_one_less, !literal, has]);
                self.any([!has, had, literal]);
                self.any([!has, had_one_less]);
                at_least[count] = has;
            }
        }
        self.any([at_least[least.min(top)]]);
        self.any([!*at_least.get(most + 1).unwrap_or(&self.never)]);
    }

    /// Puts the work and the memory so far on the meter.
    pub(super) fn account(&mut self, meter: &Meter) -> Result<()> {
        let held = self.solver.num_clauses().max(self.clauses_held);
        meter.grow(&mut self.memory, (held - self.clauses_held) * BYTES_A_CLAUSE)?;
        self.clauses_held = held;
        meter.spend(std::mem::take(&mut self.units))
    }

    /// Whether all the clauses can hold, if one spell settles that.
    pub(super) fn solve(&mut self, meter: &Meter) -> Result<Option<bool>> {
        let before = self.solver.num_propagations();
        let outcome = self.solver.solve_limited(&[]);
        self.units += (self.solver.num_propagations() - before) * UNITS_A_PROPAGATION;
        self.account(meter)?;
        Ok((outcome != lbool::UNDEF).then_some(outcome == lbool::TRUE))
    }

    /// Whether `literal` holds in the solution that was just found.
    pub(super) fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
