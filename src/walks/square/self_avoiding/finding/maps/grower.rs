//! The heuristic: grows a shortest walk, and reroutes it wherever that leaves room for more.

use super::{
    annealing::Annealing,
    path_problem::PathProblem,
    reroute::{Rerouter, Style, Subpath},
    track::Track,
};
use crate::{
    grid::Move,
    limits::{Lease, Meter, Result},
    numbers::Random,
};

const UNITS_A_LISTED_CELL: u64 = 10;
const UNITS_A_REROUTE: u64 = 200;
/// How long a sweep reroutes, for each cell of the track.
const UNITS_OF_REROUTING_A_CELL: u64 = 300;
/// Half of the subpaths are drawn from up to this length, a quarter from up to twice it, and so on.
const USUAL_SUBPATH: usize = 48;
const PLACES_TRIED: usize = 8;
const SHORTEST_DETOUR: u64 = 6;
const DETOURS_TRIED: usize = 4;

/// A track that works its way up to the problem's length, and never past it.
pub(super) struct Grower<'c> {
    problem: &'c PathProblem<'c>,
    track: Track,
    rerouter: Rerouter,
    annealing: Annealing,
    /// The track's cells in turn, when they were last listed.
    cells: Vec<u32>,
    /// The steps in the longest track so far.
    pub(super) longest: u64,
    work: u64,
    _memory: Lease,
}

impl<'c> Grower<'c> {
    /// Starts from a shortest walk to a random end.
    pub(super) fn new(
        problem: &'c PathProblem,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Grower<'c>> {
        let bytes_a_step = 28.0 + Track::BYTES_A_STEP;
        let _memory =
            meter.keep(problem.map.area() as f64 * 8.0 + problem.steps as f64 * bytes_a_step)?;
        let end = problem.ends[random.index(problem.ends.len())];
        let mut track = Track::new(problem.bounds.start, &problem.passable);
        track.lay(problem.map, &problem.bounds.route(end, random));
        track.keep();
        let (rerouter, longest) = (Rerouter::new(problem), track.steps);
        Ok(Grower {
            problem,
            track,
            rerouter,
            annealing: Annealing::cold(),
            cells: vec![],
            longest,
            work: 0,
            _memory,
        })
    }

    /// Spends most of the spare steps on detours, which look less contrived than growth. Each scale,
    /// from wide to narrow, spreads half of what is left evenly along the track.
    pub(super) fn wander(&mut self, random: &mut Random, meter: &Meter) -> Result<()> {
        let widest = 2 * SHORTEST_DETOUR + 2 * self.spare().isqrt();
        for scale in 0..=(widest / SHORTEST_DETOUR).ilog2() {
            self.list_cells(meter)?;
            let len = self.track.steps;
            let steps = len.min(widest >> scale);
            let extra = (self.spare() * steps).div_ceil(2 * len);
            for place in (0..len as usize).step_by(steps as usize) {
                let subpath = Subpath {
                    first: self.cells[place] as usize,
                    steps: steps as usize,
                    patience: 3 * (steps + extra) as usize,
                    ceiling: self.track.steps + self.spare().min(extra + random.below(2)),
                    style: Style::Rambling,
                };
                self.try_detour(subpath, random, meter)?;
            }
        }
        Ok(())
    }

    fn try_detour(&mut self, subpath: Subpath, random: &mut Random, meter: &Meter) -> Result<()> {
        let before = self.track.steps;
        for _ in 0..DETOURS_TRIED {
            let is_no_shorter = self.reroute(subpath, random, meter)? && self.track.steps >= before;
            self.settle(is_no_shorter);
            if is_no_shorter {
                break;
            }
        }
        Ok(())
    }

    /// Works on for about `units`, and gives the walk if it reaches the problem's length.
    pub(super) fn run(
        &mut self,
        units: u64,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>> {
        let pause = self.work.saturating_add(units);
        while self.spare() > 0 && self.work < pause {
            self.sweep(random, meter)?;
        }
        Ok((self.spare() == 0).then(|| self.track.moves(self.problem.map)))
    }

    fn spare(&self) -> u64 {
        self.problem.steps - self.track.steps
    }

    /// Grows the whole track, then tries to reroute it here and there.
    fn sweep(&mut self, random: &mut Random, meter: &Meter) -> Result<()> {
        self.track.wake_all(self.problem.map);
        let grown = self.grow(random, meter);
        self.settle(true);
        grown?;
        self.list_cells(meter)?;
        let pause = self.work + self.cells.len() as u64 * UNITS_OF_REROUTING_A_CELL;
        while self.spare() > 0 && self.work < pause {
            self.try_reroute(random, meter)?;
        }
        self.annealing.after_sweep(self.track.steps, random);
        Ok(())
    }

    /// Reroutes a random subpath and grows it again, and keeps that unless it loses too much.
    fn try_reroute(&mut self, random: &mut Random, meter: &Meter) -> Result<()> {
        let subpath = self.random_subpath(random);
        let before = self.track.steps;
        let is_joined = self.reroute(subpath, random, meter)?;
        if is_joined {
            self.track.wake_changes(self.problem.map);
            self.grow(random, meter)?;
        }
        let tolerance = self.annealing.tolerance(subpath.steps as u64, random);
        self.settle(is_joined && self.track.steps + tolerance >= before);
        Ok(())
    }

    /// Every scale of subpath, and of patience, gets a like share of the work.
    fn random_subpath(&self, random: &mut Random) -> Subpath {
        let len = self.cells.len() - 1;
        let longest = len.min(USUAL_SUBPATH * heavy_tailed(random));
        let steps = 1 + random.index(longest);
        let may_move_end = self.problem.ends.len() > 1 && random.below(8) == 0;
        let place = match may_move_end {
            true => len - steps,
            false => self.place_with_room(random).saturating_sub(random.index(steps)),
        };
        Subpath {
            first: self.cells[place] as usize,
            steps,
            patience: (4 * steps + 32).saturating_mul(heavy_tailed(random)),
            ceiling: self.problem.steps,
            style: if random.below(8) == 0 { Style::Rambling } else { Style::Hugging },
        }
    }

    /// A place in the list of cells, and one next to a free cell if that is soon found.
    fn place_with_room(&self, random: &mut Random) -> usize {
        let places = self.cells.len() - 1;
        let has_room = |&place: &usize| {
            let cell = self.cells[place] as usize;
            Move::ALL
                .iter()
                .any(|&step| self.track.free_beside(self.problem.map, cell, step).is_some())
        };
        let found = (0..PLACES_TRIED).map(|_| random.index(places)).find(has_room);
        found.unwrap_or_else(|| random.index(places))
    }

    fn reroute(&mut self, subpath: Subpath, random: &mut Random, meter: &Meter) -> Result<bool> {
        self.spend(UNITS_A_REROUTE, meter)?;
        if self.track.step_from(subpath.first).is_none() {
            return Ok(false);
        }
        let is_joined =
            self.rerouter.reroute(self.problem, &mut self.track, subpath, random, meter)?;
        self.work += self.rerouter.work();
        self.spend(subpath.steps as u64 * 2 * UNITS_A_LISTED_CELL, meter)?;
        Ok(is_joined)
    }

    fn grow(&mut self, random: &mut Random, meter: &Meter) -> Result<()> {
        self.work += self.track.grow(self.problem.map, self.problem.steps, random, meter)?;
        Ok(())
    }

    fn settle(&mut self, is_accepted: bool) {
        if is_accepted {
            self.track.keep();
            self.longest = self.longest.max(self.track.steps);
        } else {
            self.track.undo();
        }
    }

    fn list_cells(&mut self, meter: &Meter) -> Result<()> {
        self.cells.clear();
        self.cells.extend(self.track.cells(self.problem.map).map(|cell| cell as u32));
        self.spend(self.cells.len() as u64 * UNITS_A_LISTED_CELL, meter)
    }

    fn spend(&mut self, units: u64, meter: &Meter) -> Result<()> {
        self.work += units;
        meter.spend(units)
    }
}

/// A power of two, up to 2^20, that is half as likely as the one before.
fn heavy_tailed(random: &mut Random) -> usize {
    1 << random.bits().trailing_zeros().min(20)
}
